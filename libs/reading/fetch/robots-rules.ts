// The robots-parser package is not used: on a hostile file within the size limit, its wildcard matching
// stalls a worker for seconds for each URL.
import { PRODUCT_TOKEN } from './request-headers.js';

/** RFC 9309, 2.5: at least this much must be parsed, and the rest may be ignored. */
const MAX_ROBOTS_BYTES = 500 * 1024;
/** Each such rule scans the whole URL: this many stay under 0.1 s on the longest one. */
const MAX_WILDCARD_RULES = 2000;
/** A longer delay would leave a shop's prices unwatched, and is mostly meant as a ban, which Disallow is for. */
const MAX_CRAWL_DELAY_MS = 60_000;

/** A robots.txt cut down to the rules that bind this product, as one group: all that a cache need hold. */
export function ownRulesOf(file: Buffer): string {
  const lines = file.toString('utf8', 0, MAX_ROBOTS_BYTES).split(/\r\n?|\n/);
  // Half a rule would match more than the whole one.
  if (file.length > MAX_ROBOTS_BYTES) lines.pop();

  const rulesByAgent = new Map<string, string[]>();
  const groupAgents = new Set<string>();
  let isInAgentLines = false;
  for (const line of lines) {
    const [, field = '', rest = ''] =
      /^(user-agent|allow|disallow|crawl-delay)\s*:([^#]*)/i.exec(line.trim()) ?? [];
    if (field === '') continue;
    const value = rest.trim();
    const isAgentLine = field.toLowerCase() === 'user-agent';
    if (isAgentLine) {
      if (!isInAgentLines) groupAgents.clear();
      const agent = value.toLowerCase().split(/[\s/]/, 1)[0];
      if (agent === PRODUCT_TOKEN || agent === '*') {
        groupAgents.add(agent);
        rulesByAgent.set(agent, rulesByAgent.get(agent) ?? []);
      }
    } else {
      for (const agent of groupAgents) rulesByAgent.get(agent)?.push(`${field}: ${value}`);
    }
    isInAgentLines = isAgentLine;
  }
  const rules = rulesByAgent.get(PRODUCT_TOKEN) ?? rulesByAgent.get('*') ?? [];
  return ['User-agent: *', ...rules].join('\n');
}

/** The longest Crawl-delay in the result of `ownRulesOf`, or 0. What is no number of seconds is ignored. */
export function crawlDelayMsOf(ownRules: string): number {
  let seconds = 0;
  for (const [, value] of ownRules.matchAll(/^crawl-delay: (\d+(?:\.\d*)?|\.\d+)$/gim))
    seconds = Math.max(seconds, Number(value));
  return Math.min(Math.ceil(seconds * 1000), MAX_CRAWL_DELAY_MS);
}

/** Turns the result of `ownRulesOf` into a test of URLs. The longest rule decides; in a tie, Allow. */
export function compileRules(ownRules: string): (url: URL) => boolean {
  let wildcardRules = 0;
  const rules = [...ownRules.matchAll(/^(allow|disallow): (.+)$/gim)]
    .map(([, field = '', pattern = '']) => ruleOf(field.toLowerCase() === 'allow', normalise(pattern)))
    .filter(({ middle }) => middle.length === 0 || ++wildcardRules <= MAX_WILDCARD_RULES)
    .sort((a, b) => b.length - a.length || Number(b.allows) - Number(a.allows));
  return (url) => {
    // RFC 9309, 2.2.3: a rule spells these two as %2A and %24 where it means the characters themselves.
    const path = normalise(url.pathname + url.search)
      .replaceAll('*', '%2A')
      .replaceAll('$', '%24');
    return rules.find((rule) => matches(rule, path))?.allows ?? true;
  };
}

type Rule = { allows: boolean; length: number; start: string; middle: string[]; end: string | null };

/** `end` is what must close the path, after the last wildcard; null where `start` is the whole path. */
function ruleOf(allows: boolean, pattern: string): Rule {
  const [start = '', ...middle] = (pattern.endsWith('$') ? pattern.slice(0, -1) : `${pattern}*`)
    .replaceAll('$', '%24')
    .split('*');
  const end = middle.pop() ?? null;
  return { allows, length: pattern.length, start, middle, end };
}

// Taking each piece at its first place leaves the most room for the rest, so nothing is tried twice.
function matches({ start, middle, end }: Rule, path: string): boolean {
  if (end === null) return path === start;
  if (!path.startsWith(start) || !path.endsWith(end)) return false;
  let position = start.length;
  for (const piece of middle) {
    const index = path.indexOf(piece, position);
    if (index < 0) return false;
    position = index + piece.length;
  }
  return position + end.length <= path.length;
}

/** RFC 9309, 2.2.2: one spelling for both sides. Unreserved characters stand bare, non-ASCII ones escaped. */
function normalise(text: string): string {
  return text.replace(/%([0-9a-f]{2})|[^!-~]+|["'<>`{}]/gi, (match, hex?: string) => {
    if (!hex) return Buffer.from(match).toString('hex').toUpperCase().replace(/../g, '%$&');
    const character = String.fromCharCode(Number.parseInt(hex, 16));
    return /[\w.~-]/.test(character) ? character : match.toUpperCase();
  });
}
