import { z } from 'zod';
import { mapListed } from '#base/paging';
import { listOf, paging } from '#base/shapes';
import { action } from '#features/access';
import { longestWaitSeconds } from '#features/watches';
import { STATUSES, TIERS } from '#reading/model';
import { byShop } from '../profile/shapes.js';
import { shopsReachedBy } from '../reach.js';
import type { ShopLoad, ShopSigns, ShopStore } from '../store.js';
import { shopHealthShape, shopShape } from './shapes.js';

const shownLoad = ({ id, demand, ...load }: ShopLoad, signs: ShopSigns | null = null) => ({
  ...load,
  shop: id,
  neededRate: demand,
  overloaded: demand > load.rate,
  reachableIntervalSeconds: load.pages / load.rate,
  longestWaitSeconds: Math.ceil(longestWaitSeconds(load.pages, load.rate * (1 - (signs?.share ?? 0)))),
  signs,
});

export const createShopActions = ({ store }: { store: ShopStore }) => ({
  listShops: action(
    {
      role: 'read',
      input: paging.extend({ overloaded: z.enum(['true']).optional() }),
      output: listOf(shopShape),
    },
    async (actor, { overloaded, ...paging }) => {
      const listed = await store.census.shops(paging, !!overloaded, await shopsReachedBy(store, actor));
      const signs = await store.signsOf(listed.items.map(({ id }) => id));
      return mapListed(listed, (load) => shownLoad(load, signs.get(load.id)));
    },
  ),

  getShop: action({ role: 'read', of: byShop, output: shopHealthShape }, async (_, { shop }) => {
    const [{ broken, repairs, version, profile }, tally, spentToday, load, signs] = await Promise.all([
      store.shops.get(shop),
      store.shopWatches.tally(shop),
      store.shops.spent(shop, store.now()),
      store.loadOf(shop),
      store.signsOf([shop]),
    ]);
    const count = (counts: (row: (typeof tally)[number]) => boolean) =>
      tally.filter(counts).reduce((sum, { watches }) => sum + watches, 0);
    const by = (field: 'status' | 'tier', values: readonly string[]) =>
      Object.fromEntries(values.map((value) => [value, count((row) => row[field] === value)]));
    return {
      shop,
      broken,
      watches: count(() => true),
      load: load && shownLoad(load, signs.get(shop)),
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
