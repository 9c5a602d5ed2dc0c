import type { Db } from 'mongodb';
import type { RateFetch, RateStore } from '#features/comparison';
import type { Collections } from './collections.js';

/** Matches the products that take a daily rate. An index holds only these. */
export const USES_RATES = { 'standing.ratesKey': { $gt: '' } };

export function createRates(db: Db, { rates, products }: Collections): RateStore['rates'] {
  const meta = db.collection<RateFetch & { _id: 'rates' }>('meta');
  const find = (filter: object, options = {}) =>
    rates
      .find(filter, options)
      .map(({ _id: day, perEuro }) => ({ day, perEuro }))
      .toArray();
  return {
    between: (first, last) => find({ _id: { $gte: first, $lte: last } }),
    newest: async () => (await find({}, { sort: { _id: -1 }, limit: 1 }))[0] ?? null,

    async put(days) {
      const writes = days.map(({ day: _id, perEuro }) => ({
        replaceOne: { filter: { _id }, replacement: { perEuro }, upsert: true },
      }));
      if (writes.length > 0) await rates.bulkWrite(writes, { ordered: false });
    },

    lastFetch: () => meta.findOne({ _id: 'rates' }),
    async recordFetch(fetch) {
      await meta.replaceOne({ _id: 'rates' }, fetch, { upsert: true });
    },
    areNeeded: async () => (await products.findOne(USES_RATES, { projection: { _id: 1 } })) !== null,
  };
}
