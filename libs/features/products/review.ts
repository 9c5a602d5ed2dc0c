import { compareAmounts, type Money } from '#base/money';
import type { Compared } from '#features/comparison';
import type { DataOf } from '#features/events';
import type { WatchInBrief } from '#features/watches';
import { follow, type Sighting } from './announced.js';
import type { Competitor } from './competitor.js';
import { withDuePrice } from './edit.js';
import { announcing, type ProductNews } from './outbox.js';
import { withOwnPrice } from './own-page.js';
import { type Position, positionOf, standingOf } from './position.js';
import { type Product, UNCOMPARED } from './product.js';
import { type Scene, usesDailyRates } from './setting.js';
import { isOver } from './snooze.js';
import { withViolations } from './violations.js';

type Details<Type extends 'product.undercut' | 'product.map_violated'> = {
  type: Type;
  details: Partial<DataOf<Type>>;
};
type News = { by: Competitor } & (Details<'product.undercut'> | Details<'product.map_violated'>);

/** The page says that no rival has the product to sell. */
const AWAY = ['out-of-stock', 'not-new', 'ours'];

function sightingOf(
  competitor: Competitor,
  compared: Pick<Compared, 'price' | 'asked'> | null,
  limit: Money | null,
): Sighting {
  const { price = null, asked = null } = compared ?? {};
  if (competitor.isUnconfirmed) return { competitor, asked, is: 'unknown' };
  if (!price || !asked)
    return { competitor, asked, is: AWAY.includes(competitor.leftOut?.code ?? '') ? 'away' : 'unknown' };
  const is = limit && compareAmounts(price, limit.amount) < 0 ? 'under' : 'over';
  return { competitor, asked, is, level: { price, asked } };
}

/** The competitors share one undercut, while each violates the minimum on its own. */
function judge({ announced }: Product, position: Position) {
  const { competitors, comparablePrice, currency, map, gap, gapPercent, rank } = position;
  const price = comparablePrice === null ? null : { amount: comparablePrice, currency };
  const sightings = competitors.map((one) =>
    sightingOf(one, { price: one.comparablePrice, asked: one.asked }, price),
  );
  const undercut = follow(announced.undercuts, sightings, price);
  const violations = competitors.map((one) => {
    const own = announced.violations.filter(({ watchId }) => watchId === one.watchId);
    return follow(own, [sightingOf(one, one.advertised, map)], map);
  });

  const news: News[] = violations.flatMap(({ news: by }) => {
    const { price, steps, seller } = by?.advertised ?? {};
    const adjustments = steps?.();
    const details = {
      comparablePrice: price ?? undefined,
      comparableCurrency: map?.currency,
      adjustments,
      seller,
      map: map?.amount,
    };
    return by ? { type: 'product.map_violated', by, details } : [];
  });
  if (undercut.news) {
    const { comparablePrice: theirs, steps, seller } = undercut.news;
    const adjustments = steps();
    const details = {
      comparablePrice: theirs ?? undefined,
      comparableCurrency: currency,
      adjustments,
      seller,
      ownComparablePrice: comparablePrice,
      gap,
      gapPercent,
      rank,
    };
    news.unshift({ type: 'product.undercut', by: undercut.news, details });
  }
  return {
    news,
    announced: { undercuts: undercut.marks, violations: violations.flatMap(({ marks }) => marks) },
  };
}

function eventsOf(product: Product, news: News[], watches: WatchInBrief[]): ProductNews[] {
  const { price: ownPrice, priceCurrency: ownCurrency } = product;
  return news.map(({ type, by, details }) => {
    const { watchId, shop, url, label, price, currency, availability } = by;
    const competitor = { watchId, shop, url, label, price, currency, availability };
    return {
      type,
      details: { ownPrice, ownCurrency, ...competitor, ...details, observedAt: by.observedAt?.toISOString() },
      since: watches.find(({ id }) => id === watchId)?.lastChange?.since,
    } as ProductNews;
  });
}

/** What follows from a product's new standing, and is stored by the same write. */
export type Sequel = (product: Product, scene: Scene) => Product;

/** The product with its standing worked out again, and with the events that this causes in its outbox. */
export function reviewProduct(
  before: Product,
  watches: WatchInBrief[],
  scene: Scene,
  sequel: Sequel = (product) => product,
): Product {
  const { watchlist, rates, now } = scene;
  const product = withOwnPrice(withDuePrice(before, watchlist, now), watches, watchlist, now);
  const finish = (reviewed: Product, position: Position | null) =>
    sequel(withViolations(reviewed, position, now), scene);
  // What has been told is forgotten, so a product that returns undercut is announced.
  const announced = { undercuts: [], violations: [] };
  if (product.archived)
    return finish({ ...product, standing: UNCOMPARED, announced, snooze: null, reviewAt: null }, null);
  const position = positionOf(product, watches, scene);
  const judged = judge(product, position);
  const wanted = judged.news.filter(({ type }) => watchlist.events.includes(type));

  const nextMs = Math.min(
    product.comingPrices?.[0]?.[0] ?? Infinity,
    ...position.competitors.map(({ staleAt }) => staleAt?.getTime() ?? Infinity),
  );
  const reviewed = {
    ...product,
    standing: {
      ...standingOf(position),
      ...(usesDailyRates(product, watches, watchlist) && { ratesKey: rates.key }),
    },
    announced: judged.announced,
    snooze: product.snooze && !isOver(product.snooze, before.standing, position) ? product.snooze : null,
    // Unchanged readings do not touch the product, so it looks for itself when one could have grown stale.
    reviewAt: nextMs === Infinity ? null : new Date(nextMs),
  };
  return finish(announcing(reviewed, eventsOf(product, wanted, watches), now), position);
}
