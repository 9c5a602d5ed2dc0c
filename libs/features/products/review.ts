import { compareAmounts, type Money } from '#base/money';
import { type DataOf, type Draft, eventId } from '#features/events';
import type { Watch, Watchlist } from '#features/watches';
import { follow, type Sighting, stillTrue } from './announced.js';
import { editProduct } from './edit.js';
import {
  type Competitor,
  limitOf,
  type Position,
  type Priced,
  positionOf,
  standingOf,
  unreadOf,
} from './position.js';
import type { Product } from './product.js';
import { isOver } from './snooze.js';

type News = { by: Priced } & (
  | { type: 'product.undercut'; details: Pick<DataOf<'product.undercut'>, 'gap' | 'gapPercent' | 'rank'> }
  | { type: 'product.map_violated'; details: Pick<DataOf<'product.map_violated'>, 'map'> }
);

/** The product with the price that its own page shows, if that reading can be trusted, and without one that was marked as wrong. */
function withOwnPrice(product: Product, watches: Watch[], watchlist: Watchlist, now: Date): Product {
  const own = watches.find((watch) => watch.own);
  const isDisowned = product.isPagePrice && own?.latest === null && own.spells.length > 0;
  if (isDisowned) return editProduct(product, { price: null }, watchlist, now) ?? product;
  const shown = own && !unreadOf(own, watchlist, now) && own.latest;
  if (!shown || (watchlist.currency ?? shown.currency) !== shown.currency) return product;
  const edit = { price: shown.price, priceCurrency: shown.currency };
  return { ...(editProduct(product, edit, watchlist, now) ?? product), isPagePrice: true };
}

function againstPrice(competitor: Competitor, price: Money | null): Sighting {
  const { leftOut } = competitor;
  if (leftOut) return { competitor, is: leftOut.code === 'out-of-stock' ? 'clear' : 'unknown' };
  const counted = competitor as Priced;
  return price && compareAmounts(counted.price, price.amount) < 0
    ? { competitor: counted, is: 'under' }
    : { competitor, is: 'clear' };
}

function againstMap(competitor: Competitor): Sighting {
  if (competitor.belowMap) return { competitor: competitor as Priced, is: 'under' };
  return { competitor, is: competitor.isHeldToMap ? 'clear' : 'unknown' };
}

/** The competitors share one undercut, while each violates the minimum on its own. */
function judge(product: Product, position: Position, watches: Watch[], watchlist: Watchlist) {
  const { competitors, gap, gapPercent, rank } = position;
  const [price, map] = [limitOf(product, 'price', watchlist), limitOf(product, 'map', watchlist)];
  const undercut = follow(
    stillTrue(product.announced.undercuts, watches),
    competitors.map((one) => againstPrice(one, price)),
    price,
  );
  const violated = stillTrue(product.announced.violations, watches);
  const violations = competitors.map((one) => {
    const own = violated.filter(({ watchId }) => watchId === one.watchId);
    return follow(own, [againstMap(one)], map);
  });
  const news: News[] = violations.flatMap(({ news: by }) =>
    by ? { type: 'product.map_violated', by, details: { map: product.map } } : [],
  );
  if (undercut.news)
    news.unshift({ type: 'product.undercut', by: undercut.news, details: { gap, gapPercent, rank } });
  return {
    news,
    announced: { undercuts: undercut.marks, violations: violations.flatMap(({ marks }) => marks) },
  };
}

function eventsOf(product: Product, news: News[], watches: Watch[], now: Date): Draft[] {
  const { id: productId, watchlistId, sku, name, price: ownPrice, priceCurrency: ownCurrency } = product;
  return news.map(({ type, by, details }, index) => {
    const sequence = product.sequence + index + 1;
    const { watchId, shop, url, label, price, currency, availability } = by;
    const competitor = { watchId, shop, url, label, price, currency, availability };
    const observedAt = by.observedAt.toISOString();
    const data = {
      productId,
      watchlistId,
      sku,
      name,
      ownPrice,
      ownCurrency,
      ...competitor,
      ...details,
      observedAt,
      sequence,
    };
    return {
      id: eventId(now, productId, sequence),
      type,
      timestamp: now,
      watchlistId,
      watchId: null,
      productId,
      data,
      since: watches.find(({ id }) => id === watchId)?.lastChange?.since ?? now,
    } as Draft;
  });
}

/** The product with its standing worked out again, and with the events that this causes in its outbox. */
export function reviewProduct(before: Product, watches: Watch[], watchlist: Watchlist, now: Date): Product {
  const product = withOwnPrice(before, watches, watchlist, now);
  const position = positionOf(product, watches, watchlist, now);
  const { news, announced } = judge(product, position, watches, watchlist);
  const events = eventsOf(
    product,
    news.filter(({ type }) => watchlist.events.includes(type)),
    watches,
    now,
  );

  const staleAtMs = Math.min(...position.competitors.map(({ staleAt }) => staleAt?.getTime() ?? Infinity));
  const [first] = events;
  return {
    ...product,
    standing: standingOf(position, product.price),
    announced,
    snooze:
      product.snooze && !isOver(product.snooze, before.standing, position.cheapest, watches)
        ? product.snooze
        : null,
    // Unchanged readings do not touch the product, so it looks for itself when one could have grown stale.
    reviewAt: staleAtMs === Infinity ? null : new Date(staleAtMs),
    sequence: product.sequence + events.length,
    outbox: first ? [...product.outbox, { id: first.id, at: now, history: [], events }] : product.outbox,
  };
}
