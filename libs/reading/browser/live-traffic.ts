import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { shopOf } from '#base/urls';
import { type Pace, ShopBusy } from '#reading/fetch';
import {
  type Entry,
  type Failure,
  type FirstPage,
  isLasting,
  isNeeded,
  isServed,
  keyOf,
  type Network,
  type Served,
  type Traffic,
  unserved,
  type Way,
} from './traffic.js';
import { isTestOfBrowser, WALL } from './wall.js';
import type { Asked, Kind } from './wanted.js';

const LIMITS = { requests: 400, paced: 40, bytes: 60_000_000 };
/** As browsers keep to one host. */
const ASSETS_AT_ONCE = 6;
const CACHE = { maxSize: 32 * 2 ** 20, ttl: 3_600_000 };

export type AssetCache = LRUCache<string, Served>;
export const createAssetCache = (): AssetCache =>
  new LRUCache({ ...CACHE, sizeCalculation: ({ body }) => body.length + 1000 });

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

  /** A request that has no turn ends the rendering, unless it is of no account and for another site. */
  function failureOf(error: unknown, isWanted: boolean): Failure {
    if (!isOver && (isWanted || !(error instanceof ShopBusy) || error.shop === shopOf(pageUrl)))
      fault ??= error;
    return unserved((error as Error).message);
  }

  async function answer(asked: Asked, kind: Kind): Promise<Served | Failure> {
    if (entries.length === 1 && first.headers)
      return { status: first.httpStatus, headers: first.headers, body: first.body };
    if (kind === 'page' && isTestOfBrowser(asked, entries)) return WALL;
    const answering = kind === 'asset' ? fetchAsset(asked) : fetch(asked, kind);
    return answering.catch((error) => failureOf(error, isNeeded({ asked, kind }, url)));
  }

  return {
    entries,
    async serve(asked, kind) {
      // A failure now would change what the page shows.
      if (isOver) return new Promise(() => null);
      // A page that polls is not answered anew. A retry with other headers or cookies is.
      const key = keyOf(asked) + JSON.stringify(asked.headers);
      const before = kind === 'page' ? null : made.get(key);
      if (before) return before;
      if (entries.length > LIMITS.requests) return unserved('The page asks for more than one page may.');
      const entry: Entry = { asked, kind, askedAtMs: performance.now(), outcome: null };
      entries.push(entry);
      const outcome = answer(asked, kind);
      made.set(key, outcome);
      const answered = await outcome;
      if (isOver) return new Promise(() => null);
      entry.outcome = answered;
      entry.answeredAtMs = Date.now();
      if (!isServed(entry.outcome) || entry.outcome.status >= 400) made.delete(key);
      return entry.outcome;
    },
    async openSocket(address, protocols, cookie) {
      if (isOver || isOverLimit('data')) return null;
      const headers = { origin: new URL(first.url).origin, ...(cookie && { cookie }) };
      return network
        .openSocket(address, protocols, { ...way, pace, script: { pageUrl, headers } })
        .catch((error) => {
          if (error instanceof ShopBusy) failureOf(error, false);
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
