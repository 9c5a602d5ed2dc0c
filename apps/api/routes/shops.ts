import { z } from 'zod';
import { answers, listOf, paging } from '../fields.js';
import type { Routes } from '../parts.js';

const shopShape = z
  .object({
    shop: z.string(),
    watches: z.number(),
    failing: z.number(),
    pages: z.number().describe('Distinct pages with an unpaused watch.'),
    rate: z.number().describe('The requests a second that the shop may get.'),
    neededRate: z.number().describe("The requests a second that its watches' intervals need."),
    overloaded: z.boolean(),
    reachableIntervalSeconds: z
      .number()
      .describe('The shortest interval at which all its pages can be read.'),
    countedAt: z.date(),
  })
  .meta({ id: 'Shop' });

export const shopRoutes: Routes = async (app, { store, shopRate }) => {
  app.get(
    '/shops',
    {
      schema: {
        tags: ['Shops'],
        summary: "List shops, and whether each one's rate keeps up with its watches",
        querystring: paging.extend({ overloaded: z.enum(['true']).optional() }),
        response: answers({ 200: listOf(shopShape) }),
      },
    },
    async ({ query }) => {
      const { items, next } = await store.census.shops(query, query.overloaded && shopRate);
      const shops = items.map(({ id, demand, ...counts }) => ({
        ...counts,
        shop: id,
        rate: shopRate,
        neededRate: demand,
        overloaded: demand > shopRate,
        reachableIntervalSeconds: counts.pages / shopRate,
      }));
      return { items: shops, next };
    },
  );
};
