import { loadRates, NO_RATES } from '#features/comparison';
import type { Watchlist } from '#features/watches';
import type { Competitor } from './competitor.js';
import { costingOf, marginOf } from './margin.js';
import { ownPageOf } from './own-page.js';
import { type Position, positionOf } from './position.js';
import type { Product } from './product.js';
import { usesDailyRates } from './setting.js';
import type { ProductStore } from './store.js';

const explained = <One extends Competitor>(competitor: One) => ({
  ...competitor,
  adjustments: competitor.steps(),
});

const withSteps = (position: Position) => ({
  ...position,
  competitors: position.competitors.map(explained),
  cheapest: position.cheapest && explained(position.cheapest),
});

/** One list's products with their positions, worked out from their watches as they are now. */
export async function withPositions(
  store: Pick<ProductStore, 'watches' | 'rates' | 'now'>,
  products: Product[],
  watchlist: Watchlist,
) {
  const byProduct = await store.watches.ofProducts(products.map(({ id }) => id));
  const watchesOf = ({ id }: Product) => byProduct.get(id) ?? [];
  const now = store.now();
  const needsRates = products.some((product) => usesDailyRates(product, watchesOf(product), watchlist));
  const scene = { watchlist, now, rates: needsRates ? await loadRates(store.rates, now) : NO_RATES };
  return products.map((product) => ({
    ...product,
    marginPercent: marginOf(product.price, costingOf(product, watchlist)),
    snoozed: product.snooze !== null,
    ownPage: ownPageOf(product, watchesOf(product), watchlist, now),
    position: withSteps(positionOf(product, watchesOf(product), scene)),
  }));
}
