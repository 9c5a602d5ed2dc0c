import { z } from 'zod';
import { mapListed } from '#base/paging';
import { listOf, paging } from '#base/shapes';
import { action } from '#features/access';
import { STATUSES, TIERS } from '#reading/model';
import { byShop } from '../profile/shapes.js';
import type { ShopStore } from '../store.js';
import { shopHealthShape, shopShape } from './shapes.js';

export const createShopActions = ({ store }: { store: ShopStore }) => ({
  listShops: action(
    {
      role: 'read',
      input: paging.extend({ overloaded: z.enum(['true']).optional() }),
      output: listOf(shopShape),
    },
    async (_, { overloaded, ...paging }) =>
      mapListed(await store.census.shops(paging, !!overloaded), ({ id, demand, ...load }) => ({
        ...load,
        shop: id,
        neededRate: demand,
        overloaded: demand > load.rate,
        reachableIntervalSeconds: load.pages / load.rate,
      })),
  ),

  getShop: action({ role: 'read', of: byShop, output: shopHealthShape }, async (_, { shop }) => {
    const [{ broken, repairs, version, profile }, tally, spentToday] = await Promise.all([
      store.shops.get(shop),
      store.shopWatches.tally(shop),
      store.shops.spent(shop, store.now()),
    ]);
    const count = (counts: (row: (typeof tally)[number]) => boolean) =>
      tally.filter(counts).reduce((sum, { watches }) => sum + watches, 0);
    const by = (field: 'status' | 'tier', values: readonly string[]) =>
      Object.fromEntries(values.map((value) => [value, count((row) => row[field] === value)]));
    return {
      shop,
      broken,
      watches: count(() => true),
      statuses: by('status', ['pending', ...STATUSES]),
      tiers: by('tier', TIERS),
      located: count(({ locating }) => locating === 'found'),
      lost: count(({ locating }) => locating === 'lost'),
      dailyBudget: profile.dailyBudget,
      spentToday,
      profileVersion: version,
      repairs,
    };
  }),
});
