import { z } from 'zod';
import { marketFor, recipeOf } from '#profiles';
import { shopOf } from '#urls';
import type { Routes } from '../../../apps/api/parts.js';
import { found } from '../../../apps/api/problem.js';
import { answers, id, pageUrl, status, text, tier } from '../../base/shapes/fields.js';
import { offerFields } from '../watches/shapes.js';
import { createOneOff } from './one-off.js';

export const priceRoutes: Routes = async (app, parts) => {
  const { store } = parts;
  app.get(
    '/price',
    {
      schema: {
        tags: ['Prices'],
        summary: "Read a page's price once",
        description: "503 with `Retry-After` if the shop's turn does not come in 30 seconds.",
        querystring: z.strictObject({
          url: pageUrl,
          watchlistId: id
            .optional()
            .describe(
              "Requests the page as that watchlist does: with its market's secrets only at the market's shops.",
            ),
          maxAge: z.coerce
            .number()
            .min(0)
            .optional()
            .describe('The oldest shared reading to accept, in seconds; 0 forces a fetch.'),
        }),
        response: answers({
          200: z.object({
            status,
            reason: text,
            ...offerFields,
            tier: tier.nullable(),
            observedAt: z.date(),
          }),
        }),
      },
    },
    async ({ query: { url, watchlistId, maxAge } }) => {
      const list = watchlistId ? found(await store.watchlists.get(watchlistId), 'watchlist') : null;
      const shop = shopOf(url);
      const recipe = recipeOf(await store.shops.profile(shop), marketFor(list?.market ?? null, shop));
      return createOneOff(parts).read(url, recipe, maxAge);
    },
  );
};
