import { z } from 'zod';
import { forEditors } from '../../../apps/api/access.js';
import type { Routes } from '../../../apps/api/parts.js';
import { found } from '../../../apps/api/problem.js';
import { answers, byId, id, text } from '../../base/shapes/fields.js';

const tags = ['Products'];
const MAX_GROUPS = 100;

const count = z.number();
const group = z.string().max(300).nullable().optional();

export const overviewRoutes: Routes = async (app, { store }) => {
  const watchlistIdOf = async (given: string) => found(await store.watchlists.get(given), 'watchlist').id;

  app.get(
    '/watchlists/:id/overview',
    {
      schema: {
        tags,
        summary: 'Sum up where we stand in a market',
        params: byId,
        response: answers({
          200: z.object({
            products: count,
            compared: count.describe('Products with a price of ours and a competitor that counts.'),
            undercut: count,
            snoozed: count.describe('Of the undercut.'),
            mapViolated: count.describe(
              'Products that a competitor offers under their minimum advertised price.',
            ),
            priceIndex: z
              .number()
              .nullable()
              .describe("The mean of the products' `index`: over 100, we are dearer."),
            watches: count,
            failingWatches: count,
          }),
        }),
      },
    },
    async ({ params }) => {
      const watchlistId = await watchlistIdOf(params.id);
      const [{ index, ...summary }, watches, failingWatches] = await Promise.all([
        store.products.summary(watchlistId),
        store.watches.count({ watchlistId }),
        store.watches.count({ watchlistId, status: 'failing' }),
      ]);
      return { ...summary, priceIndex: index && Math.round(index * 10) / 10, watches, failingWatches };
    },
  );

  app.get(
    '/watchlists/:id/undercuts',
    {
      schema: {
        tags,
        summary: 'Count the undercut products by brand, category or cheapest competitor',
        description: `The ${MAX_GROUPS} groups with most that are not snoozed. A null \`key\` is no brand, or no category.`,
        params: byId,
        querystring: z.strictObject({ by: z.enum(['brand', 'category', 'competitor']) }),
        response: answers({
          200: z.object({
            groups: z.array(
              z.object({
                key: text,
                products: count,
                snoozed: count,
                meanGapPercent: count,
                worstGapPercent: count,
              }),
            ),
          }),
        }),
      },
    },
    async ({ params, query }) => ({
      groups: await store.products.undercutGroups(await watchlistIdOf(params.id), query.by, MAX_GROUPS),
    }),
  );

  app.post(
    '/watchlists/:id/snooze',
    {
      config: forEditors,
      schema: {
        tags,
        summary: 'Snooze or wake the undercut products that match',
        description: "Each wakes by itself when our price or the cheapest competitor's changes.",
        params: byId,
        body: z.strictObject({
          brand: group,
          category: group,
          competitor: z.string().max(300).optional(),
          productId: id.optional(),
          snoozed: z.boolean().default(true),
        }),
        response: answers({ 200: z.object({ changed: count }) }),
      },
    },
    async ({ params, body: { snoozed, productId, ...filter } }) => {
      const watchlistId = await watchlistIdOf(params.id);
      return { changed: await store.products.snooze({ ...filter, watchlistId, _id: productId }, snoozed) };
    },
  );
};
