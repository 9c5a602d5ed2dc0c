import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { shopOf } from '#base/urls';
import { type FetchOptions, type FetchResult, type Pace, type PageFetcher, ShopBusy } from '#reading/fetch';
import type { Status } from '#reading/model';
import type { DataAnswer, DataRequest } from '#reading/replay';
import type { Asked, Kind } from './wanted.js';

export type Network = Pick<PageFetcher, 'fetchPage' | 'openSocket'>;
/** How a page and all that it asks for are requested. */
export type Way = Omit<FetchOptions, 'script' | 'form' | 'validators'>;
export type FirstPage = Extract<FetchResult, { kind: 'page' }>;

export interface Served {
  status: number;
  headers: NonNullable<FirstPage['headers']>;
  body: Buffer;
}
export interface Failure {
  status: Status;
  reason: string;
}

/** A request of the browser, and what has come of it. */
export interface Entry {
  asked: Asked;
  kind: Kind;
  askedAtMs: number;
  outcome: Served | Failure | null;
}

/** A page's whole network. */
export interface Traffic {
  entries: Entry[];
  serve(asked: Asked, kind: Kind): Promise<Served | Failure>;
  openSocket(url: string, protocols: string[], cookie: string): ReturnType<Network['openSocket']>;
  /** Whether a request is waiting for its shop's turn, which no deadline counts. */
  isQueued(): boolean;
  /** What the shop's pace has thrown, which ends the rendering. */
  fault(): unknown;
  /** Sends nothing more. */
  end(): void;
}

const LIMITS = { requests: 400, paced: 40, bytes: 60_000_000 };
/** As browsers keep to one host. */
const ASSETS_AT_ONCE = 6;
const CACHE = { maxSize: 32 * 2 ** 20, ttl: 3_600_000 };
/** A file that may be kept for less could hold prices. */
const LASTING_SECONDS = 86_400;

/** A page that loads itself again has tested the browser. To go on would be to get around a bot wall. */
const WALL: Failure = {
  status: 'blocked',
  reason: 'The shop shows it only to a browser that has passed its check.',
};

export const isServed = (outcome: Entry['outcome']): outcome is Served => !!outcome && 'body' in outcome;
const unserved = (reason: string): Failure => ({ status: 'unreachable', reason });
const keyOf = ({ method, url, body }: Asked) => `${method} ${url} ${body}`;

function isLasting({ status, headers }: Served): boolean {
  const control = String(headers['cache-control']);
  const seconds = Number(/(?<!s-)max-age=(\d+)/.exec(control)?.[1]);
  return (
    status === 200 && !/no-|private/.test(control) && seconds >= LASTING_SECONDS && !headers['set-cookie']
  );
}

export type AssetCache = LRUCache<string, Served>;
export const createAssetCache = (): AssetCache =>
  new LRUCache({ ...CACHE, sizeCalculation: ({ body }) => body.length + 1000 });

/** Makes one of a page's data requests without the page. */
export async function askFor(
  fetchPage: Network['fetchPage'],
  request: DataRequest,
  pageUrl: string,
  way: Way,
): Promise<DataAnswer & { startedAt: Date }> {
  // A time in a query keeps caches from answering, but only for as long as it is new.
  const url = request.url.replace(
    /(?<=[?&](?:_|t|ts|time|timestamp|cb|nocache)=)1\d{9}(\d{3})?(?=&|$)/i,
    (old) => String(Date.now()).slice(0, old.length),
  );
  const script = { pageUrl: new URL(pageUrl), headers: request.headers };
  const result = await fetchPage(url, { ...way, script, form: request.body });
  const isPage = result.kind === 'page';
  const { startedAt } = result;
  return {
    request,
    status: isPage ? result.httpStatus : null,
    text: isPage ? result.body.toString() : '',
    startedAt,
  };
}

/** Makes a browser's requests for it, so that each passes the guard as any other does. */
export function liveTraffic(
  network: Network,
  assets: AssetCache,
  url: string,
  first: FirstPage,
  way: Way,
): Traffic {
  const pageUrl = new URL(url);
  const entries: Entry[] = [];
  const made = new Map<string, Promise<Served | Failure>>();
  const [inTurn, amongAssets] = [new Map<string, ReturnType<typeof pLimit>>(), pLimit(ASSETS_AT_ONCE)];
  const used = { requests: 0, paced: 0, bytes: 0, queued: 0 };
  let fault: unknown;
  let isOver = false;

  // One at a time, since each has only so much patience.
  const pace: Pace = {
    ...way.pace,
    turn(shop) {
      const line = inTurn.get(shop) ?? pLimit(1);
      inTurn.set(shop, line);
      used.queued += 1;
      const turn = () => (isOver ? Promise.reject(new Error('The page is closed.')) : way.pace.turn(shop));
      return line(turn).finally(() => used.queued--);
    },
  };
  const unpaced: Pace = {
    turn: async () => undefined,
    sent: () => undefined,
    report: async (shop, outcome) => (outcome.kind === 'throttled' ? pace.report(shop, outcome) : undefined),
  };

  function isOverLimit(kind: Kind): boolean {
    used.requests += 1;
    if (kind !== 'asset') used.paced += 1;
    return (
      used.requests > LIMITS.requests ||
      used.bytes > LIMITS.bytes ||
      (kind !== 'asset' && used.paced > LIMITS.paced)
    );
  }

  async function fetch({ url, method, headers, body }: Asked, kind: Kind): Promise<Served | Failure> {
    if (isOver || isOverLimit(kind)) return unserved('The page asks for more than one page may.');
    const isAsset = kind === 'asset';
    const result = await network.fetchPage(url, {
      ...way,
      pace: isAsset ? unpaced : pace,
      form: method === 'POST' ? (body ?? '') : undefined,
      script: { pageUrl, headers, takesRedirect: true, isAsset },
    });
    if (result.kind !== 'page') return result.kind === 'failed' ? result : unserved('It was not modified.');
    used.bytes += result.body.length;
    return { status: result.httpStatus, headers: result.headers ?? {}, body: result.body };
  }

  async function fetchAsset(asked: Asked): Promise<Served | Failure> {
    const key = JSON.stringify([asked.url, pageUrl.origin, way.proxy, way.headers]);
    const outcome = assets.get(key) ?? (await amongAssets(fetch, asked, 'asset'));
    if (isServed(outcome) && isLasting(outcome) && !assets.has(key)) assets.set(key, outcome);
    return outcome;
  }

  /** Another site that has no turn fails one request. The shop's own ends the rendering. */
  function failureOf(error: unknown): Failure {
    if (!(error instanceof ShopBusy) || error.shop === shopOf(pageUrl)) fault ??= error;
    return unserved((error as Error).message);
  }

  const isReload = ({ url }: Asked) =>
    entries.some(
      ({ kind, asked, outcome }) =>
        kind === 'page' && asked.url === url && isServed(outcome) && !outcome.headers.location,
    );

  async function answer(asked: Asked, kind: Kind): Promise<Served | Failure> {
    if (entries.length === 1 && first.headers)
      return { status: first.httpStatus, headers: first.headers, body: first.body };
    if (kind === 'page' && isReload(asked)) return WALL;
    return (kind === 'asset' ? fetchAsset(asked) : fetch(asked, kind)).catch(failureOf);
  }

  return {
    entries,
    async serve(asked, kind) {
      // A page that polls is not answered anew. A retry with other headers or cookies is.
      const key = keyOf(asked) + JSON.stringify(asked.headers);
      const before = kind === 'page' ? null : made.get(key);
      if (before) return before;
      if (entries.length > LIMITS.requests) return unserved('The page asks for more than one page may.');
      const entry: Entry = { asked, kind, askedAtMs: performance.now(), outcome: null };
      entries.push(entry);
      const outcome = answer(asked, kind);
      made.set(key, outcome);
      entry.outcome = await outcome;
      if (!isServed(entry.outcome) || entry.outcome.status >= 400) made.delete(key);
      return entry.outcome;
    },
    async openSocket(address, protocols, cookie) {
      if (isOver || isOverLimit('data')) return null;
      const headers = { origin: new URL(first.url).origin, ...(cookie && { cookie }) };
      return network
        .openSocket(address, protocols, { ...way, pace, script: { pageUrl, headers } })
        .catch((error) => {
          if (error instanceof ShopBusy) failureOf(error);
          return null;
        });
    },
    isQueued: () => used.queued > 0,
    fault: () => fault,
    end() {
      isOver = true;
    },
  };
}

/** Answers a page from what it was answered before, and asks no shop. */
export function recordedTraffic(recorded: Entry[]): Traffic {
  const entries: Entry[] = [];
  const pathOf = ({ method, url }: Asked) => `${method} ${url.replace(/\?.*/, '')}`;
  const unused = new Set(recorded);
  return {
    entries,
    async serve(asked, kind) {
      // A query may hold a random number.
      const found =
        [...unused, ...recorded].find((one) => keyOf(one.asked) === keyOf(asked)) ??
        [...unused].find((one) => pathOf(one.asked) === pathOf(asked));
      const outcome = found?.outcome ?? unserved('It was not asked for before.');
      if (found && unused.delete(found)) entries.push({ asked, kind, askedAtMs: performance.now(), outcome });
      return outcome;
    },
    openSocket: async () => null,
    isQueued: () => false,
    fault: () => undefined,
    end: () => undefined,
  };
}
