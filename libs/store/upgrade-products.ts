import type { Collection } from 'mongodb';
import { compareAmounts } from '#base/money';
import type { Product } from '#features/products';
import type { Watch } from '#features/watches';
import type { Collections } from './collections.js';
import { idsUnder, type Stored } from './documents.js';

const BATCH_SIZE = 500;

/** A product of schema 1. */
type Former = Pick<Stored<Product>, '_id' | 'price' | 'cost' | 'map' | 'outbox'> & {
  announced: { undercut: string | null; violations: { watchId: string; price: string }[] };
};
type Watched = Pick<Stored<Watch>, '_id' | 'productId' | 'own' | 'latest' | 'basis'>;

function marksOf({ price, announced }: Former, pages: Watched[]) {
  const readings = pages
    .flatMap(({ _id: watchId, own, latest, basis }) =>
      latest && !own
        ? { watchId, since: basis?.since ?? null, seen: latest.price, currency: latest.currency }
        : [],
    )
    .sort((a, b) => compareAmounts(a.seen, b.seen));
  const covered = (some: typeof readings, low: string) =>
    some.map((reading, index) => ({
      ...reading,
      told: index === 0 ? low : null,
      low: { watchId: some[0]?.watchId ?? '', price: low },
      spell: 'running',
    }));
  const under = readings.filter(({ seen }) => price !== null && compareAmounts(seen, price) < 0);
  return {
    undercuts: announced.undercut ? covered(under, announced.undercut) : [],
    violations: announced.violations.flatMap((told) =>
      covered(
        readings.filter(({ watchId }) => watchId === told.watchId),
        told.price,
      ),
    ),
  };
}

/** For each product, the list's currency at the time of its last price. */
async function enteredIn({ history }: Collections, batch: Former[]) {
  const rows = await history
    .aggregate<{ _id: string; currency: string | null }>([
      { $match: { $or: batch.map(({ _id }) => idsUnder(_id)) } },
      { $sort: { _id: 1 } },
      { $group: { _id: '$watchId', currency: { $last: '$currency' } } },
    ])
    .toArray();
  const currencies = new Map(rows.map(({ _id, currency }) => [_id, currency]));
  for (const { _id, outbox } of batch)
    for (const { currency } of outbox.flatMap((item) => item.history)) currencies.set(_id, currency);
  return currencies;
}

/**
 * Gives each product's amounts their currency, and each announced undercut or violation its competitors. In a
 * list without a currency, schema 1 had them in that of the pages: this holds only if all its pages show one.
 */
export async function upgradeProducts(collections: Collections): Promise<void> {
  const { watchlists, watches, products } = collections;
  const former = { priceCurrency: { $exists: false } };

  for (const { _id: watchlistId, currency: listed } of await watchlists.find().toArray()) {
    const shown = listed
      ? [listed]
      : (await watches.distinct('latest.currency', { watchlistId })).filter(Boolean);
    const usual: string | null = shown.length === 1 ? shown[0] : null;
    for (let sku = ''; ; ) {
      const batch = await products
        .find<Former & { sku: string }>(
          { watchlistId, sku: { $gt: sku }, ...former },
          { sort: { sku: 1 }, limit: BATCH_SIZE },
        )
        .toArray();
      if (batch.length === 0) break;
      sku = batch.at(-1)?.sku ?? '';
      const pages = await watches
        .find<Watched>(
          { productId: { $in: batch.map(({ _id }) => _id) } },
          { projection: { productId: 1, own: 1, latest: 1, basis: 1 } },
        )
        .toArray();
      const entered = await enteredIn(collections, batch);
      const updates = batch.map((product) => {
        const { _id, price, cost, map } = product;
        const currency = entered.get(_id) ?? usual;
        const fields = {
          priceCurrency: price && currency,
          costCurrency: cost && currency,
          mapCurrency: map && currency,
          announced: marksOf(
            product,
            pages.filter(({ productId }) => productId === _id),
          ),
          // Its standing may rest on a currency that was only assumed.
          ...((!listed || currency !== listed) && { reviewAt: new Date(0) }),
        };
        return { updateOne: { filter: { _id, ...former }, update: { $set: fields, $inc: { version: 1 } } } };
      });
      await (products as unknown as Collection<Pick<Former, '_id'>>).bulkWrite(updates, { ordered: false });
    }
  }
}
