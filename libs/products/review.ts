import { compareAmounts } from '#money';
import { eventId, type Watch, type WatchEvent, type Watchlist } from '#watches';
import { editProduct, isSameAmount } from './edit.js';
import { competitorOf, marketCurrencyOf, type Position, type Priced, positionOf } from './position.js';
import type { Product } from './product.js';

interface News {
  type: 'product.undercut' | 'product.map_violated';
  by: Priced;
  details: object;
}

const isNewLow = (price: string, announced: string | null | undefined) =>
  !announced || compareAmounts(price, announced) < 0;

/** The product with the price that its own page shows, if that reading can be trusted. */
function withOwnPrice(product: Product, watches: Watch[], watchlist: Watchlist, now: Date): Product {
  const own = watches.find((watch) => watch.own);
  if (!own) return product;
  const market = { currency: marketCurrencyOf(watches, watchlist), map: null };
  const { price, leftOut } = competitorOf(own, market, watchlist, now);
  if (leftOut && leftOut.code !== 'out-of-stock') return product;
  return editProduct(product, { price }, watchlist, now) ?? product;
}

/** An undercut or a violation is news when it begins, and at each new low while it lasts. */
function judge(
  { announced, map }: Product,
  { undercut, cheapest, competitors, gap, gapPercent, rank }: Position,
) {
  const news: News[] = [];
  const lows: Product['announced'] = { undercut: undercut ? announced.undercut : null, violations: [] };
  if (undercut && cheapest && isNewLow(cheapest.price, announced.undercut)) {
    news.push({ type: 'product.undercut', by: cheapest, details: { gap, gapPercent, rank } });
    lows.undercut = cheapest.price;
  }
  for (const by of competitors.filter((competitor): competitor is Priced => competitor.belowMap)) {
    const known = announced.violations.find(({ watchId }) => watchId === by.watchId);
    const isNews = isNewLow(by.price, known?.price);
    if (isNews) news.push({ type: 'product.map_violated', by, details: { map } });
    lows.violations.push(known && !isNews ? known : { watchId: by.watchId, price: by.price });
  }
  return { news, lows };
}

function eventsOf(product: Product, news: News[], now: Date): WatchEvent[] {
  const { id: productId, watchlistId, sku, name, price: ownPrice } = product;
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
    };
  });
}

/** The product with its standing worked out again, and with the events that this causes in its outbox. */
export function reviewProduct(before: Product, watches: Watch[], watchlist: Watchlist, now: Date): Product {
  const product = withOwnPrice(before, watches, watchlist, now);
  const position = positionOf(product, watches, watchlist, now);
  const { news, lows } = judge(product, position);
  const events = eventsOf(
    product,
    news.filter(({ type }) => watchlist.events.includes(type)),
    now,
  );

  const standing = {
    isUndercut: position.undercut,
    competitor: position.cheapest?.shop ?? null,
    cheapest: position.cheapest?.price ?? null,
    gapPercent: position.gapPercent,
    index: position.index,
    mapViolations: lows.violations.length,
  };
  const isAsItWas =
    standing.competitor === before.standing.competitor &&
    isSameAmount(standing.cheapest, before.standing.cheapest);
  const staleAtMs = Math.min(...position.competitors.map(({ staleAt }) => staleAt?.getTime() ?? Infinity));
  const [first] = events;
  return {
    ...product,
    standing,
    announced: lows,
    snoozed: product.snoozed && standing.isUndercut && isAsItWas,
    // Unchanged readings do not touch the product, so it looks for itself when one could have grown stale.
    reviewAt: staleAtMs === Infinity ? null : new Date(staleAtMs),
    sequence: product.sequence + events.length,
    outbox: first ? [...product.outbox, { id: first.id, at: now, history: [], events }] : product.outbox,
  };
}
