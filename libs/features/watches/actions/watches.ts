import { z } from 'zod';
import { found } from '#base/refusal';
import { byId, listOf, paging } from '#base/shapes';
import { action } from '#features/access';
import type { PageReader } from '#reading/lookup';
import { currentRecipe, type Profiles, storedRecipe } from '../checks/recipes.js';
import { editWatch, requestCheck } from '../edit.js';
import { nameShops } from '../market/edit.js';
import { amountInQuestion, loggedCheck, pricePoint, watchRequest, watchShape } from '../shapes.js';
import { type WatchStore, watchlistOf } from '../store.js';
import type { WatchChange } from '../watch.js';
import { addWatches, refuseBadLinks } from './add-watches.js';

const historyRow = pricePoint.extend({
  misread: z.literal(true).optional().describe('A correction has shown it to be wrong.'),
});

const decision = {
  verdict: z.enum(['chosen', 'agrees', 'outranked', 'discarded']),
  rule: z.string(),
  reason: z.string(),
};
const explanation = z.object({
  observedAt: z.date(),
  reason: z.string(),
  candidates: z.array(amountInQuestion.extend(decision)).describe('For the price.'),
  fields: z
    .array(z.object({ field: z.string(), value: z.string(), text: z.string(), ...decision }))
    .describe('The candidates for every other field.'),
});

export function createWatchActions(parts: {
  store: WatchStore;
  profiles: Profiles;
  reader: Pick<PageReader, 'explanationOf'>;
}) {
  const { store, profiles, reader } = parts;
  const load = async (id: string) => found(await store.watches.load(id), 'watch');
  const watchOf = async (id: string) => (await load(id)).watch;
  const modify = async (id: string, change: WatchChange) =>
    found(await store.watches.modify(id, change), 'watch');

  return {
    addWatch: action(
      { role: 'editor', of: byId, input: watchRequest, output: watchShape },
      async (actor, { id, ...request }) => {
        const watchlist = await watchlistOf(store, id);
        await refuseBadLinks(store, id, [request]);
        const { watch, created } = found((await addWatches(store, actor, watchlist, [request]))[0], 'watch');
        return { ...watch, created };
      },
    ),

    getWatch: action({ role: 'read', of: byId, output: watchShape }, (_, { id }) => watchOf(id)),

    editWatch: action(
      { role: 'editor', of: byId, input: watchRequest.partial(), output: watchShape, isConditional: true },
      async (actor, { id, ...edit }, _, unchanged) => {
        const { watchlistId, productId, url, revision } = await watchOf(id);
        unchanged(revision);
        await refuseBadLinks(store, watchlistId, [edit.own ? { productId, ...edit } : edit]);
        if (edit.url && edit.url !== url) await nameShops(store, actor, watchlistId, [edit.url]);
        return modify(id, (watch, watchlist, now) => {
          unchanged(watch.revision);
          return editWatch(watch, edit, watchlist, now);
        });
      },
    ),

    deleteWatch: action(
      { role: 'editor', of: byId, isConditional: true },
      async (_, { id }, __, unchanged) => {
        unchanged((await watchOf(id)).revision);
        await store.watches.remove([id]);
      },
    ),

    checkWatch: action({ role: 'editor', of: byId, output: watchShape }, (_, { id }) =>
      modify(id, requestCheck),
    ),

    listWatchHistory: action(
      { role: 'read', of: byId, input: paging, output: listOf(historyRow) },
      async (_, { id, ...paging }) => store.watches.history(await watchOf(id), paging),
    ),

    listChecks: action(
      { role: 'read', of: byId, input: paging, output: listOf(loggedCheck) },
      async (_, { id, ...paging }) => store.checkLog.list(await watchOf(id), paging),
    ),

    explainWatch: action({ role: 'read', of: byId, output: explanation }, async (_, { id }) => {
      const loaded = await load(id);
      // An edited way has no reading until the next check, so the one before is tried too.
      const ways = [
        currentRecipe(loaded, await profiles.current(loaded.watch.shop)),
        await storedRecipe(parts, loaded),
      ];
      const kept = await Promise.all(ways.map((one) => one && reader.explanationOf(one.way.url, one.recipe)));
      return found(kept.find(Boolean), 'reading');
    }),
  };
}
