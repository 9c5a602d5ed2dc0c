import type { Reading } from '#reading/model';
import type { WatchStore } from '../store.js';
import type { WatchOnList } from '../watch.js';
import { type Known, needsMarket, needsWitnesses, WITNESSES } from './doubts.js';
import { withoutReview } from './review.js';

type Store = Pick<WatchStore, 'watches' | 'products'>;

async function marketOf(
  store: Store,
  { watch, watchlist }: WatchOnList,
  productId: string,
): Promise<Known['market']> {
  const [[product], watches] = await Promise.all([
    store.products.getMany([productId]),
    store.watches.ofProducts([productId]),
  ]);
  const rivals = (watches.get(productId) ?? [])
    .filter(({ id, own, excluded }) => id !== watch.id && !own && !excluded)
    .filter(({ status }) => status === 'ok' || status === 'pending')
    .map(({ latest, status }) =>
      status === 'ok' && latest ? { amount: latest.price, currency: latest.currency } : null,
    );
  const ours = product?.price
    ? { amount: product.price, currency: product.priceCurrency ?? watchlist.currency }
    : null;
  return { ours, rivals, product };
}

/** Looks up what can bear on a reading. For an unchanged sure one, that is nothing. */
export async function knownOf(
  store: Store,
  onList: WatchOnList,
  { price, currency, doubts, footing }: Reading,
): Promise<Known> {
  const { shop, pageKey, productId, latest } = withoutReview(onList.watch);
  const witnesses =
    footing && needsWitnesses(doubts, footing)
      ? await store.watches.countWitnesses({ shop, pageKey, form: footing.form }, WITNESSES)
      : 0;
  const isNew = productId !== null && price !== null && needsMarket(latest, { price, currency });
  return { witnesses, market: isNew ? await marketOf(store, onList, productId) : null };
}
