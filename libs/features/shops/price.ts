import { z } from 'zod';
import { noSuch, Refusal } from '#base/refusal';
import { id, pageUrl, text } from '#base/shapes';
import { requestUrl, shopOf } from '#base/urls';
import { action, reaches } from '#features/access';
import { marketFor, offerFields, readingStatus, tier, watchlistOf } from '#features/watches';
import type { PaceFor } from '#reading/fetch';
import type { PageReader, Recipe } from '#reading/lookup';
import { recipeOf } from './profile/recipe.js';
import type { ShopStore } from './store.js';

const PATIENCE_MS = 30_000;

export interface OneOffParts {
  store: Pick<ShopStore, 'now'>;
  queues: { paceFor: PaceFor };
  reader: PageReader;
}

/** The reads of one request whose caller is waiting. Together they wait 30 seconds for their turns. */
export function createOneOff({ store, queues, reader }: OneOffParts) {
  const startedMs = Date.now();
  const askedMs = store.now().getTime();
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const pace = ({ urgent = true } = {}) =>
    queues.paceFor({ urgent, patienceMs: PATIENCE_MS, deadlineMs: startedMs + PATIENCE_MS });
  return {
    pace,
    read: (url: string, recipe: Recipe, maxAgeSeconds = Infinity) =>
      reader
        .readPage({
          recipe,
          url: requestUrl(url),
          observedAfter: maxAgeSeconds === 0 ? null : new Date(Math.max(0, askedMs - maxAgeSeconds * 1000)),
          pace: pace(),
          signal,
        })
        .catch((error) => {
          throw error === signal.reason
            ? new Refusal('unavailable', 'Another request for this page is still under way.')
            : error;
        }),
  };
}

export const createPriceActions = ({ store, ...parts }: OneOffParts & { store: ShopStore }) => ({
  readPrice: action(
    {
      role: 'read',
      input: z.strictObject({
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
      output: z.object({
        status: readingStatus,
        reason: text,
        ...offerFields,
        tier: tier.nullable(),
        observedAt: z.date(),
      }),
    },
    async (actor, { url, watchlistId, maxAge }) => {
      if (watchlistId && !reaches(actor, watchlistId)) throw noSuch('watchlist');
      const market = watchlistId ? (await watchlistOf(store, watchlistId)).market : null;
      const shop = shopOf(url);
      const recipe = recipeOf(await store.shops.profile(shop), marketFor(market, shop));
      return createOneOff({ store, ...parts }).read(url, recipe, maxAge);
    },
  ),
});
