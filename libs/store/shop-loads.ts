import { isDeepStrictEqual } from 'node:util';
import type { AnyBulkWriteOperation } from 'mongodb';
import type { ShopLoad } from '#features/shops';
import type { Collections } from './collections.js';
import { countIf, findAll, grouped, type Stored } from './documents.js';

const SECONDS_A_DAY = 86_400;
const SHOPS_AT_ONCE = 25;

export const BY_PAGE = { shop: 1, gapMs: 1, pageKey: 1 } as const;
export const BY_STATUS = { status: 1, gapMs: 1, failures: 1, shop: 1 } as const;
export const ACTIVE = { gapMs: { $gt: 0 } };

type Pages = Pick<ShopLoad, 'watches' | 'pages' | 'demand'> & { _id: string };

async function countPages({ watches }: Collections, shops: string[]): Promise<Pages[]> {
  const byPage = { _id: '$pageKey', shop: { $first: '$shop' }, gapMs: { $min: '$gapMs' }, n: { $sum: 1 } };
  const byShop = {
    _id: '$shop',
    watches: { $sum: '$n' },
    pages: countIf({ $ne: ['$gapMs', null] }),
    demand: { $sum: { $divide: [1000, '$gapMs'] } },
  };
  const counted: Pages[] = [];
  for (let at = 0; at < shops.length; at += SHOPS_AT_ONCE) {
    const $match = { shop: { $in: shops.slice(at, at + SHOPS_AT_ONCE) } };
    const pipeline = [{ $match }, { $group: byPage }, { $group: byShop }];
    counted.push(...(await grouped<Pages>(watches, pipeline, { hint: BY_PAGE })));
  }
  return counted;
}

async function countFailing({ watches }: Collections): Promise<Map<string, number>> {
  const $match = { status: { $gt: '' }, ...ACTIVE, failures: { $gt: 0 } };
  const pipeline = [{ $match }, { $group: { _id: '$shop', failing: { $sum: 1 } } }];
  const rows = await grouped<{ _id: string; failing: number }>(watches, pipeline, { hint: BY_STATUS });
  return new Map(rows.map(({ _id, failing }) => [_id, failing]));
}

/** Brings every shop's load up to date. Pages are counted anew only for the `changed` shops; without them, for all. */
export async function countShops(
  collections: Collections,
  changed: string[] | null,
  { now, shopRate }: { now: Date; shopRate: number },
): Promise<void> {
  const { watches, shops, shopLoads } = collections;
  const projection = { version: 1, broken: 1, 'profile.rate': 1, 'profile.dailyBudget': 1 };
  const [recounted, failing, stored, profiled] = await Promise.all([
    countPages(collections, changed ?? (await watches.distinct('shop'))),
    countFailing(collections),
    shopLoads.find({}, { projection: { countedAt: 0 } }).toArray(),
    findAll(shops, {}, { projection }),
  ]);
  const profiles = new Map(profiled.map((shop) => [shop.id, shop]));
  const left = new Map(stored.map((load) => [load._id, load]));
  const outdated = new Set(changed ?? left.keys());

  const writes: AnyBulkWriteOperation<Stored<ShopLoad>>[] = [];
  for (const { _id, watches, pages, demand } of [
    ...stored.filter(({ _id }) => !outdated.has(_id)),
    ...recounted,
  ]) {
    const { profile, broken = false, version = 0 } = profiles.get(_id) ?? {};
    const rate = Math.min(profile?.rate ?? shopRate, (profile?.dailyBudget ?? Infinity) / SECONDS_A_DAY);
    const load = {
      watches,
      pages,
      demand,
      failing: failing.get(_id) ?? 0,
      rate,
      broken,
      profileVersion: version,
    };
    if (!isDeepStrictEqual({ _id, ...load }, left.get(_id)))
      writes.push({
        replaceOne: { filter: { _id }, replacement: { ...load, countedAt: now }, upsert: true },
      });
    left.delete(_id);
  }
  for (const _id of left.keys()) writes.push({ deleteOne: { filter: { _id } } });
  if (writes.length > 0) await shopLoads.bulkWrite(writes, { ordered: false });
  await shopLoads.updateMany({}, { $set: { countedAt: now } });
}
