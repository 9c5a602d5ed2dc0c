import { z } from 'zod';
import { recipeOf } from '#profiles';
import { canonicalUrl, shopOf } from '#urls';
import { answers, id, pageUrl, status, text, tier } from '../fields.js';
import type { Routes } from '../parts.js';
import { found, unavailable } from '../problem.js';
import { offerFields } from '../watch-shapes.js';

const PATIENCE_MS = 30_000;

export const priceRoutes: Routes = async (app, { store, reader, queues }) => {
  app.get(
    '/price',
    {
      schema: {
        tags: ['Prices'],
        summary: "Read a page's price once",
        description: "503 with `Retry-After` if the shop's turn does not come in 30 seconds.",
        querystring: z.strictObject({
          url: pageUrl,
          watchlistId: id.optional().describe("Requests the page as that watchlist's market does."),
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
    async ({ query: { url, watchlistId, maxAge = Infinity } }) => {
      const list = watchlistId ? found(await store.watchlists.get(watchlistId), 'watchlist') : null;
      const recipe = recipeOf(await store.shops.profile(shopOf(url)), list?.market);
      const nowMs = Date.now();
      const signal = AbortSignal.timeout(PATIENCE_MS);
      return reader
        .readPage({
          recipe,
          canonicalUrl: canonicalUrl(url),
          observedAfter: maxAge === 0 ? null : new Date(Math.max(0, nowMs - maxAge * 1000)),
          knownPrices: [],
          pace: queues.paceFor({ urgent: true, patienceMs: PATIENCE_MS, deadlineMs: nowMs + PATIENCE_MS }),
          signal,
        })
        .catch((error) => {
          throw error === signal.reason
            ? unavailable('Another request for this page is still under way.')
            : error;
        });
    },
  );
};
