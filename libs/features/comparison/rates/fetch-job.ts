import { createHash } from 'node:crypto';
import type { RunOnce } from '#base/schedule';
import type { Logger } from '#base/telemetry';
import { type PaceFor, type PageFetcher, ShopBusy } from '#reading/fetch';
import { readRateDays } from './ecb.js';
import { dayOf, MAX_AGE_DAYS, type RateDay } from './rate.js';
import type { RateFetch, RateStore } from './store.js';

/** The bank publishes once on a working day, at about 16:00 in Frankfurt. */
const ASK_AGAIN_MS = 3_600_000;
const FIRST_RETRY_MS = 5000;
const PATIENCE_MS = 10_000;
/** As far back as a product's history is shown. */
const KEPT_DAYS = 3660;
const RECENT = { name: /-hist-90d\.xml$/, days: 85 };

interface Parts {
  store: RateStore;
  queues: { paceFor: PaceFor };
  fetchPage: PageFetcher['fetchPage'];
  log: Logger;
}

export function isFetchDue(
  last: RateFetch | null,
  source: string,
  newestDay: string | undefined,
  now: Date,
): boolean {
  if (last?.source !== source) return true;
  if (newestDay === dayOf(now) && !last.error) return false;
  const waitMs = last.failures > 0 ? FIRST_RETRY_MS * 2 ** (last.failures - 1) : Infinity;
  return Math.abs(now.getTime() - last.at.getTime()) >= Math.min(waitMs, ASK_AGAIN_MS);
}

/** Keeps the daily rates up to date for as long as a product needs them. */
export function createRateFetch({ store, queues, fetchPage, log }: Parts, url: string): RunOnce {
  const source = createHash('sha256').update(url).digest('hex');

  async function download(address: string): Promise<RateDay[] | string> {
    const pace = queues.paceFor({ urgent: true, patienceMs: PATIENCE_MS });
    // It is a file for programs, which the operator has named.
    const result = await fetchPage(address, { pace, ignoreRobots: true }).catch((error) => {
      if (error instanceof ShopBusy) return { kind: 'failed', reason: error.message } as const;
      throw error;
    });
    if (result.kind !== 'page') return result.kind === 'failed' ? result.reason : [];
    if (result.httpStatus !== 200) return `It answered HTTP ${result.httpStatus}.`;
    const [first, last] = [dayOf(store.now(), KEPT_DAYS), dayOf(store.now())];
    const days = readRateDays(result.body.toString()).filter(({ day }) => day >= first && day <= last);
    return days.length > 0 ? days : "Its answer holds no rates in the European Central Bank's XML.";
  }

  return async function fetchRates() {
    if (!(await store.rates.areNeeded())) return;
    const [last, newest] = await Promise.all([store.rates.lastFetch(), store.rates.newest()]);
    if (!isFetchDue(last, source, newest?.day, store.now())) return;

    const days = await download(url);
    if (typeof days !== 'string') await store.rates.put(days);
    const isOld = typeof days !== 'string' && days.every(({ day }) => day < dayOf(store.now(), MAX_AGE_DAYS));
    const error =
      typeof days === 'string' ? days : isOld ? `Its newest rates are over ${MAX_AGE_DAYS} days old.` : null;
    const failures = typeof days === 'string' ? (last?.failures ?? 0) + 1 : 0;
    if (error) log.warn({ cause: error }, 'PRICEWATCH_RATES_URL gives no exchange rates.');

    // The bank keeps all earlier days in a file beside that of the last 90.
    const hasGap = !newest || newest.day < dayOf(store.now(), RECENT.days);
    const past =
      !error && hasGap && RECENT.name.test(url) ? await download(url.replace(RECENT.name, '-hist.xml')) : [];
    if (typeof past === 'string')
      log.warn({ cause: past }, 'The exchange rates of earlier days cannot be had.');
    else await store.rates.put(past);
    await store.rates.recordFetch({ source, at: store.now(), failures, error });
  };
}
