import { PATTERN_USES } from '#reading/lookup';
import type { Tier } from '#reading/model';
import { createLookup } from '../../libs/reading/lookup/lookup.js';
import type { Validity } from '../../libs/reading/lookup/validity.js';
import { createPageTable, type PageTable, renewOnHit } from './page-tables.js';
import { createShopPage, readers } from './shop.js';
import { drawWorkload, type Workload, withHandMadePatterns } from './workload.js';

/** One request arrives each tick, and a tick is one millisecond of the fake clock. */
export const VALIDITY: Validity = { socialMs: 10, patternMs: 20, patternUses: PATTERN_USES };

export interface Outcome {
  answeredPercent: number;
  /** The top page's prices by tier; null when that page is unreadable. */
  topPage: Record<Tier, number> | null;
  /** The longest time from a page's last fetch to an answer with its price. */
  oldestPriceTicks: number;
}

const awaitOther = () => Promise.reject(new Error('Requests run in turn, so none waits for another.'));

async function replay({ readable, requests }: Workload, pages: PageTable): Promise<Outcome> {
  let tick = 0;
  const now = () => new Date(tick);
  const shop = readable.map((isReadable, page) => createShopPage(page, isReadable, now));
  const flights = { begin: async () => ({ end: () => Promise.resolve() }) };
  const lookUp = createLookup({ pages, flights, readers, validity: VALIDITY, now });

  const topPage = { scratch: 0, pattern: 0, social: 0 };
  let answered = 0;
  let oldestPriceTicks = 0;

  for (const page of requests) {
    tick += 1;
    const { url, fetchPage, sinceFetchMs } = shop[page] as (typeof shop)[number];
    const { status, tier } = await lookUp({
      url,
      fetchPage,
      // Before the first tick: the asker takes any reading that the social tier will share.
      observedAfter: new Date(0),
      awaitOther,
    });
    if (status !== 'ok' || tier === null) continue;

    answered += 1;
    if (page === 0) topPage[tier] += 1;
    oldestPriceTicks = Math.max(oldestPriceTicks, sinceFetchMs());
    await pages.onHit(now());
  }

  return {
    answeredPercent: (100 * answered) / requests.length,
    topPage: readable[0] ? topPage : null,
    oldestPriceTicks,
  };
}

/** For one seed, the three variants see the same pages and requests. */
export const runProduct = (seed: number) => replay(drawWorkload(seed), createPageTable());
export const runRenewing = (seed: number) => replay(drawWorkload(seed), renewOnHit(createPageTable()));
export const runHandMade = (seed: number) =>
  replay(withHandMadePatterns(drawWorkload(seed)), createPageTable());
