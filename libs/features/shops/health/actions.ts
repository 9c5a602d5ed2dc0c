import { z } from 'zod';
import { STATUSES, TIERS } from '#lookup';
import type { Routes } from '../../../../apps/api/parts.js';
import { answers, listOf, paging } from '../../../base/shapes/fields.js';
import { byShop } from '../profile/shapes.js';
import { shopHealthShape, shopShape } from './shapes.js';

const tags = ['Shops'];

export const shopRoutes: Routes = async (app, { store }) => {
  app.get(
    '/shops',
    {
      schema: {
        tags,
        summary: "List shops, and whether each one's rate keeps up with its watches",
        querystring: paging.extend({ overloaded: z.enum(['true']).optional() }),
        response: answers({ 200: listOf(shopShape) }),
      },
    },
    async ({ query }) => {
      const { items, next } = await store.census.shops(query, !!query.overloaded);
      const shops = items.map(({ id, demand, ...load }) => ({
        ...load,
        shop: id,
        neededRate: demand,
        overloaded: demand > load.rate,
        reachableIntervalSeconds: load.pages / load.rate,
      }));
      return { items: shops, next };
    },
  );

  app.get(
    '/shops/:shop',
    {
      schema: {
        tags,
        summary: "Get a shop's health, tier mix and repairs",
        params: byShop,
        response: answers({ 200: shopHealthShape }),
      },
    },
    async ({ params: { shop } }) => {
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
    },
  );
};
