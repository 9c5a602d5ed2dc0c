import type { Store } from '#store';
import type { WatchEdit } from '#watches';
import { fieldProblem } from '../../../../apps/api/problem.js';

type Link = Pick<WatchEdit, 'productId' | 'own'>;

/** A watch can belong only to a product of its own list, and only such a watch can be our own page. */
export async function refuseBadLinks(
  store: Pick<Store, 'products'>,
  watchlistId: string | null,
  links: Link[],
  prefixOf: (index: number) => string = () => '',
): Promise<void> {
  const ids = links.flatMap(({ productId }) => productId ?? []);
  const products = ids.length === 0 ? [] : await store.products.getMany(ids);
  const known = new Set(
    products.filter((product) => product.watchlistId === watchlistId).map(({ id }) => id),
  );
  const errors = links.flatMap(({ productId, own }, index) => {
    if (productId && !known.has(productId))
      return { field: `${prefixOf(index)}productId`, message: 'is no product of this watchlist' };
    return own && !productId ? { field: `${prefixOf(index)}own`, message: 'needs a productId' } : [];
  });
  if (errors.length > 0) throw fieldProblem(422, ...errors);
}
