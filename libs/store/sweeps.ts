import type { ShopStore } from '#features/shops';
import type { SignStore, Watched } from '#features/signs';
import type { Collections } from './collections.js';
import { duplicatesOf, findAll, findOne, fromStored, idsUnder, toStored } from './documents.js';

const AT_ONCE = 5000;
const WATCHED = Object.fromEntries(
  'watchlistId url pageKey rules dueAt gapMs productId isContender latest.sku latest.gtin'
    .split(' ')
    .map((field) => [field, 1]),
);

async function inSlices<Value, Result>(values: Value[], act: (slice: Value[]) => Promise<Result>) {
  const results: Result[] = [];
  for (let at = 0; at < values.length; at += AT_ONCE) results.push(await act(values.slice(at, at + AT_ONCE)));
  return results;
}

export function createSignStore(
  collections: Collections,
): Pick<SignStore, 'sweeps' | 'marks' | 'loadOf'> & Pick<ShopStore, 'signsOf'> {
  const { sweeps, marks, assortments, watches, pages, products, shopLoads } = collections;
  const clear = async (owner: string) => void (await marks.deleteMany(idsUnder(owner)));

  return {
    loadOf: (shop) => findOne(shopLoads, { _id: shop }),

    async signsOf($in) {
      const found = await findAll(sweeps, { _id: { $in } }, { projection: { shown: 1 } });
      return new Map(found.map(({ id, shown }) => [id, shown]));
    },

    marks: {
      clear,
      of: (owner) => findAll(marks, idsUnder(owner)),
      async put(all) {
        const writes = all.map((mark) => ({
          replaceOne: { filter: { _id: mark.id }, replacement: toStored(mark), upsert: true },
        }));
        await inSlices(writes, (some) => duplicatesOf(marks.bulkWrite(some, { ordered: false })));
      },
      remove: async (ids) => void (await inSlices(ids, ($in) => marks.deleteMany({ _id: { $in } }))),
    },

    sweeps: {
      async ranges(shop) {
        const filter = { paused: false, ...(shop && { shop }) };
        const found = await findAll(assortments, filter, {
          projection: { shop: 1, url: 1 },
          sort: { _id: 1 },
        });
        const byShop = new Map<string, string[]>();
        for (const one of found) byShop.set(one.shop, [...new Set(byShop.get(one.shop)).add(one.url)]);
        return byShop;
      },

      async grounds() {
        const found = await findAll(sweeps, {}, { projection: { grounds: 1 } });
        return new Map(found.map(({ id, grounds }) => [id, grounds]));
      },

      async wake({ id, grounds, dueAt, ...blank }) {
        await sweeps.updateOne(
          { _id: id },
          { $set: { grounds, dueAt }, $setOnInsert: blank },
          { upsert: true },
        );
      },

      dueIds: (now) => sweeps.distinct('_id', { dueAt: { $lte: now } }),

      async claim(shop, runner, now) {
        const due = { _id: shop, dueAt: { $lte: now } };
        const claimed = await sweeps.findOneAndUpdate(due, { $set: { runner } }, { returnDocument: 'after' });
        return claimed && fromStored(claimed);
      },

      async save({ id: _id, runner, grounds }, { dueAt, ...fields }) {
        const { matchedCount } = await sweeps.updateOne({ _id, runner }, { $set: { ...fields, runner } });
        if (dueAt) await sweeps.updateOne({ _id, runner, grounds }, { $set: { dueAt } });
        return matchedCount === 1;
      },

      async remove(shop) {
        await clear(shop);
        await sweeps.deleteOne({ _id: shop });
      },

      watched: (shop) =>
        findAll(watches, { shop, gapMs: { $ne: null } }, { projection: WATCHED }) as Promise<Watched[]>,

      async landings(keys) {
        const options = { projection: { 'learned.url': 1 } };
        const found = await inSlices(keys, ($in) => findAll(pages, { _id: { $in } }, options));
        return new Map(
          found.flat().flatMap(({ id, learned }) => (learned ? [[id, learned.url] as const] : [])),
        );
      },

      async rivalries(ids) {
        const options = { projection: { 'standing.cheapestId': 1, 'standing.against': 1 } };
        const found = await inSlices(ids, ($in) => findAll(products, { _id: { $in } }, options));
        return new Map(found.flat().map(({ id, standing }) => [id, standing]));
      },
    },
  };
}
