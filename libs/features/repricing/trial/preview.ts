import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import { DAY_MS } from '#base/schedule';
import type { Viewer } from '#features/access';
import { loadRates } from '#features/comparison';
import { loadTimelines, momentsOf } from '#features/products';
import type { Watchlist } from '#features/watches';
import { advise, groundsOf } from '../advise.js';
import { statusOf } from '../review.js';
import { choosingFrom, type Rule } from '../rules.js';
import { suggestionShape } from '../shapes.js';
import { suggestionsOf } from '../show.js';
import type { Repriced } from '../state.js';
import type { RepricingStore } from '../store.js';
import { afresh } from '../verdicts.js';
import { noScore, replay, type Score } from './replay.js';

/** So many products take a few seconds. */
const MAX_TRIED = 500;
const TRIED_AT_ONCE = 50;
const MAX_SHOWN = 100;

const NOTE =
  'The replay knows nothing of demand: it does not say how much would have been sold, or how competitors would have answered. It takes the costs and terms of today, and one approved decision a day.';

const count = z.number();
const scoreShape = z.object({
  daysCheapest: count.describe('Of `days`. A tie counts.'),
  meanMarginPercent: count.nullable(),
  changes: count.describe('Days on which a price was another than the day before.'),
});

export const previewShape = z.object({
  rules: z.array(
    z.object({
      name: z.string(),
      products: count.describe('Those that it is the first to fit.'),
      unwatchedShops: z.array(z.string()).describe('Those of its `shops` at which nothing is watched.'),
    }),
  ),
  compared: count.describe('Products that a rule fits, with a price and a competitor that counts.'),
  tried: count.describe(`All of those, or a sample of ${MAX_TRIED} that has some of each rule's.`),
  today: z.object({
    cuts: count,
    rises: count,
    held: count,
    unchanged: count,
    items: z.array(suggestionShape),
  }),
  replay: z.object({
    days: count.describe('Summed over the products: those with a price of ours and a competitor.'),
    rules: scoreShape,
    actual: scoreShape,
    note: z.string(),
  }),
});

/** Evenly spaced, and from each group in proportion, but at least one. */
function sampleOf(groups: string[][]): string[] {
  const share = Math.min(1, MAX_TRIED / groups.flat().length);
  return groups.flatMap((ids) => {
    const length = Math.min(ids.length, Math.max(1, Math.round(ids.length * share)));
    return Array.from({ length }, (_, at) => ids[Math.floor((at * ids.length) / length)] ?? '');
  });
}

const summed = ({ daysCheapest, changes, marginSum, marginDays }: Score) => ({
  daysCheapest,
  changes,
  meanMarginPercent: marginDays === 0 ? null : Math.round((marginSum / marginDays) * 10) / 10,
});

/** What rules would suggest today, and would have done over the last days. Nothing is stored. */
export async function tryRules(
  store: RepricingStore,
  viewer: Viewer,
  watchlist: Watchlist,
  rules: Rule[],
  days: number,
) {
  const ruleFor = choosingFrom(rules);
  const pricing = { ...(await store.pricings.of(watchlist.id)), currency: watchlist.currency };
  const fitted = new Map(rules.map((rule) => [rule, { products: 0, ids: [] as string[] }]));
  for await (const product of store.suggestions.classes(watchlist.id)) {
    const group = fitted.get(ruleFor(product) as Rule);
    if (group) group.products += 1;
    if (product.isCompared) group?.ids.push(product.id);
  }
  const groups = [...fitted.values()].map(({ ids }) => ids);
  const [sample, now] = [sampleOf(groups), store.now()];
  const timesMs = Array.from({ length: days }, (_, day) => now.getTime() - (days - 1 - day) * DAY_MS);
  const since = new Date(timesMs[0] ?? now);
  const scene = { watchlist, now, rates: await loadRates(store.rates, since, now) };

  const [scores, advised] = [{ actual: noScore(), rules: noScore() }, [] as Repriced[]];
  for (let at = 0; at < sample.length; at += TRIED_AT_ONCE) {
    const products = await store.products.getMany(sample.slice(at, at + TRIED_AT_ONCE));
    for (const timeline of await loadTimelines(store, products, scene, since, now)) {
      await setImmediate();
      const [rule, { watches }] = [ruleFor(timeline.product), timeline];
      const { product, state: stored } = afresh(timeline.product, { rule, watches, scene });
      const state = { ...stored, declined: null, approval: null };
      const grounds = rule && groundsOf(product, rule, watchlist, state);
      if (!rule || !grounds) continue;
      replay(scores, rule, grounds, momentsOf(timeline, timesMs));
      const advice = advise(product, rule, { pricing, watchlist, state });
      advised.push({
        ...product,
        repricing: { ...state, advice, status: advice && statusOf(advice, state) },
      });
    }
  }

  const having = (status: string | null, direction?: string) =>
    advised.filter(
      ({ repricing: one }) => one?.status === status && (!direction || one.advice?.direction === direction),
    );
  const shown = [...having('open'), ...having('held')].slice(0, MAX_SHOWN);
  const watched = await store.watchlists.watchedShops(watchlist.id);
  return {
    rules: [...fitted].map(([{ name, shops = [] }, { products }]) => ({
      name,
      products,
      unwatchedShops: shops.filter((shop) => !watched.includes(shop)),
    })),
    compared: groups.flat().length,
    tried: sample.length,
    today: {
      cuts: having('open', 'cut').length,
      rises: having('open', 'rise').length,
      held: having('held').length,
      unchanged: having(null).length,
      items: await suggestionsOf(store, viewer, shown, watchlist),
    },
    replay: {
      days: scores.actual.days,
      rules: summed(scores.rules),
      actual: summed(scores.actual),
      note: NOTE,
    },
  };
}
