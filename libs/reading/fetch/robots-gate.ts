import { LRUCache } from 'lru-cache';
import { Fault } from './fault.js';
import { type Answer, type Gates, type Progress, startProgress } from './paced-get.js';
import { compileRules, crawlDelayMsOf, ownRulesOf } from './robots-rules.js';

/** Shares robots.txt between processes. A cache that fails counts as an empty one. */
export type RobotsCache = {
  get(origin: string): Promise<string | null>;
  set(origin: string, text: string, ttlMs: number): Promise<void>;
};

type Way = Gates & { proxy?: string | null | undefined };

/** Why a URL may not be fetched, or else on what terms it may. */
type Verdict = Fault | { crawlDelayMs: number };

export type RobotsGate = (url: URL, way: Way, progress: Progress) => Promise<Verdict>;

type Download = (url: URL, way: Way, progress: Progress) => Promise<Answer | Fault>;
type Judge = (url: URL) => Verdict;

/** In the shared cache, then as long again in a process: well within RFC 9309's 24 hours. */
const RULES_TTL_MS = 6 * 3_600_000;
/** Spares a struggling shop one request for each of its pages, yet finds it back at the next check. */
const TROUBLE_TTL_MS = 10_000;
const MAX_CACHED_ORIGINS = 20_000;
/** Of rule text; a usual shop has a few thousand. */
const MAX_CACHED_CHARACTERS = 4_000_000;

/** Trouble may be one proxy's, so it says nothing about another way to the shop. */
const troubleKeyOf = (origin: string, { proxy }: Way) => `${origin} ${proxy ?? ''}`;

export function createRobotsGate(download: Download, shared: RobotsCache | undefined): RobotsGate {
  const judges = new LRUCache<string, Judge>({
    max: MAX_CACHED_ORIGINS,
    maxSize: MAX_CACHED_CHARACTERS,
    ttl: RULES_TTL_MS,
  });
  const flights = new Map<string, Promise<unknown>>();

  function remember(key: string, rules: string | Fault, ttl: number): Judge {
    const judge = rules instanceof Fault ? () => rules : judgeBy(rules);
    judges.set(key, judge, { ttl, size: key.length + (rules instanceof Fault ? 0 : rules.length) });
    return judge;
  }

  async function load(origin: string, way: Way, pageProgress: Progress): Promise<Judge> {
    const cached = await shared?.get(origin).catch(() => null);
    if (typeof cached === 'string') return remember(origin, ownRulesOf(Buffer.from(cached)), RULES_TTL_MS);

    // The result serves other pages too, so it gets a whole deadline, whatever this page has left.
    const progress = startProgress(pageProgress.lastStartedAt);
    const { rules, isSettled } = interpret(await download(new URL('/robots.txt', origin), way, progress));
    pageProgress.spentMs += progress.spentMs;
    if (isSettled && typeof rules === 'string')
      await shared?.set(origin, rules, RULES_TTL_MS).catch(() => null);
    return isSettled
      ? remember(origin, rules, RULES_TTL_MS)
      : remember(troubleKeyOf(origin, way), rules, TROUBLE_TTL_MS);
  }

  return async function check(url, way, progress) {
    const { origin } = url;
    for (;;) {
      const judge = judges.get(origin) ?? judges.get(troubleKeyOf(origin, way));
      if (judge) return judge(url);
      const flight = flights.get(origin);
      if (!flight) break;
      // If that caller's pace throws, the error is theirs alone; this one then asks for its own turn.
      await Promise.allSettled([flight]);
    }
    const flight = load(origin, way, progress).finally(() => flights.delete(origin));
    flights.set(origin, flight);
    return (await flight)(url);
  };
}

function judgeBy(rules: string): Judge {
  const allows = compileRules(rules);
  const terms = { crawlDelayMs: crawlDelayMsOf(rules) };
  return (url) =>
    allows(url) ? terms : new Fault('refused', `The robots.txt of ${url.host} disallows this page.`);
}

/** RFC 9309, 2.3.1: a file that is not there allows everything; one that cannot be reached, nothing. */
function interpret(answer: Answer | Fault): { rules: string | Fault; isSettled: boolean } {
  const unreadable = (cause: string) => ({
    rules: new Fault('lasting', `${cause} No page is fetched until robots.txt can be read.`),
    isSettled: false,
  });
  if (answer instanceof Fault) {
    if (answer.kind === 'redirects') return { rules: '', isSettled: true };
    return answer.kind === 'refused' ? { rules: answer, isSettled: false } : unreadable(answer.message);
  }
  const { status } = answer.head;
  if (status >= 500) return unreadable(`The shop answered HTTP ${status} for robots.txt.`);
  // A 429 says "not now" rather than "there is no such file".
  return { rules: status < 300 ? ownRulesOf(answer.body) : '', isSettled: status !== 429 };
}
