import { z } from 'zod';
import { canonicalUrl } from '#urls';
import { answers, pageUrl, status, text, tier } from '../fields.js';
import type { Routes } from '../parts.js';
import { unavailable } from '../problem.js';
import { offerFields } from '../watch-shapes.js';

const PATIENCE_MS = 30_000;

export const priceRoutes: Routes = async (app, { readPage, queues }) => {
  app.get(
    '/price',
    {
      schema: {
        tags: ['Prices'],
        summary: "Read a page's price once",
        description: "503 with `Retry-After` if the shop's turn does not come in 30 seconds.",
        querystring: z.strictObject({
          url: pageUrl,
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
    async ({ query: { url, maxAge = Infinity } }) => {
      const nowMs = Date.now();
      const signal = AbortSignal.timeout(PATIENCE_MS);
      return readPage({
        canonicalUrl: canonicalUrl(url),
        observedAfter: maxAge === 0 ? null : new Date(Math.max(0, nowMs - maxAge * 1000)),
        knownPrices: [],
        pace: queues.paceFor({ urgent: true, patienceMs: PATIENCE_MS, deadlineMs: nowMs + PATIENCE_MS }),
        signal,
      }).catch((error) => {
        throw error === signal.reason
          ? unavailable('Another request for this page is still under way.')
          : error;
      });
    },
  );
};
