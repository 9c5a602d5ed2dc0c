import robotsParserModule from 'robots-parser';
import { PRODUCT_TOKEN } from './request-headers.js';

// The package is CommonJS, but its types declare an ES default export.
const robotsParser = robotsParserModule as unknown as (
  url: string,
  text: string,
) => { isAllowed(url: string): boolean | undefined };

/** RFC 9309, 2.5: at least this much must be parsed, and the rest may be ignored. */
const MAX_ROBOTS_BYTES = 500 * 1024;

/**
 * A robots.txt cut down to the rules that bind this product, as one group. That is all the caches need
 * to hold, and it keeps robots-parser from copying each rule for each User-agent line above it, which a
 * hostile file of 500 KB turns into gigabytes.
 */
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

/** Turns the result of `ownRulesOf` into a test for that origin's URLs. */
export function compileRules(origin: string, rules: string): (url: URL) => boolean {
  if (!/^disallow: ./im.test(rules)) return () => true;
  const robots = robotsParser(`${origin}/robots.txt`, rules);
  return (url) => robots.isAllowed(url.href) !== false;
}
