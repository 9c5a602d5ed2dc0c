import { shopOf } from '#base/urls';
import type { DataAnswer, DataRequest } from '#reading/replay';
import type { Loaded } from './load.js';
import { type Entry, type Failure, isLasting, isNeeded, isServed, keyOf } from './traffic.js';
import type { Asked } from './wanted.js';

/** A page as a browser shows it. */
export interface Rendering extends Loaded {
  httpStatus: number;
  /** Its data requests. */
  answers: DataAnswer[];
  /** Set if it lacks something that its offer may depend on, so that no price in it can be trusted. */
  flaw: Failure | null;
  /** What would explain it if it has no price. */
  lack: Failure | null;
  /** The same page, had its data requests been answered with these texts. No shop is asked. */
  with(texts: string[]): Promise<Loaded | Failure>;
}

/** What the browser says of itself, and what the fetcher sets. */
const OF_BROWSER = /^(?:sec-|user-agent$|accept-encoding$|content-length$)/;

const isRedirect = ({ outcome }: Entry) =>
  isServed(outcome) && !!outcome.headers.location && outcome.status >= 300 && outcome.status < 400;

export const dataEntries = (entries: Entry[]) =>
  entries.filter((one) => one.kind === 'data' && !isRedirect(one));

function requestOf({ first, ...last }: Asked): DataRequest {
  const { url, method, headers, body = '' } = first ?? last;
  const own = Object.entries(headers).filter(([name]) => !OF_BROWSER.test(name));
  return { url, headers: Object.fromEntries(own), ...(method === 'POST' && { body }) };
}

export const answerOf = ({ asked, outcome, answeredAtMs }: Entry): DataAnswer => ({
  request: requestOf(asked),
  status: isServed(outcome) ? outcome.status : null,
  text: isServed(outcome) ? outcome.body.toString() : '',
  atMs: answeredAtMs ?? 0,
  isLasting: isServed(outcome) && isLasting(outcome),
});

/** `isUsual` is for what every visitor without an account may get. */
function failureOf({ asked, outcome }: Entry): (Failure & { isUsual?: boolean }) | null {
  const { host, pathname } = new URL(asked.url);
  const lead = `The page needs ${host}${pathname.slice(0, 100)}`;
  if (!outcome) return { status: 'unreachable', reason: `${lead}, which did not answer in time.` };
  if (!isServed(outcome)) return { status: outcome.status, reason: `${lead}. ${outcome.reason}` };
  const { status } = outcome;
  const reason = `${lead}, which answered HTTP ${status}.`;
  if ([401, 403, 429, 451].includes(status)) return { status: 'blocked', reason, isUsual: status !== 429 };
  return status >= 500 ? { status: 'unreachable', reason } : null;
}

/** What a page's traffic says about its rendering. */
export function judgeTraffic(entries: Entry[], url: string): Pick<Rendering, 'httpStatus' | 'flaw' | 'lack'> {
  const last = entries.findLast((one) => one.kind === 'page' && !isRedirect(one))?.outcome ?? null;
  const httpStatus = isServed(last) ? last.status : 200;
  const answered = new Set(
    entries.flatMap(({ asked, outcome }) => (isServed(outcome) && outcome.status < 300 ? keyOf(asked) : [])),
  );
  const isMadeGood = ({ asked, kind }: Entry) => kind !== 'page' && answered.has(keyOf(asked));
  const isOwn = ({ asked }: Entry) => shopOf(asked.url) === shopOf(url);
  const failed = entries.flatMap((entry) => {
    const failure = failureOf(entry);
    return failure && !isMadeGood(entry) ? { entry, failure } : [];
  });
  const needed = failed.filter(
    ({ entry }) => isNeeded(entry, url) && !(entry.kind === 'page' && isServed(entry.outcome)),
  );
  const flaw = needed.find(({ failure }) => !failure.isUsual);
  const other = failed.find(
    ({ entry, failure }) => !failure.isUsual && (isOwn(entry) || entry.asked.type === 'Script'),
  );
  const lack = needed[0]?.failure ?? (other && { status: 'no-price' as const, reason: other.failure.reason });
  return { httpStatus, flaw: flaw?.failure ?? null, lack: lack ?? null };
}
