import { z } from 'zod';
import { batchesOf, MAX_LIMIT } from '#base/paging';
import { conflict } from '#base/refusal';
import { byId, flag, id, listOf, pageUrl, paging } from '#base/shapes';
import { action } from '#features/access';
import { addressOf, editing, requestCheck } from '../edit.js';
import { watchFilter, watchRequests, watchShape, watchSort } from '../shapes.js';
import { type WatchStore, watchlistOf } from '../store.js';
import { addWatches, refuseBadLinks } from './add-watches.js';

const CHANGES = { pause: editing({ paused: true }), resume: editing({ paused: false }), check: requestCheck };

const bulkRequest = z
  .strictObject({
    action: z.enum(['pause', 'resume', 'check', 'delete']),
    ids: z.array(id).max(MAX_LIMIT).optional(),
    filter: watchFilter
      .optional()
      .describe('Instead of `ids`: all that match. An empty one matches every watch of the list.'),
    expected: z
      .number()
      .int()
      .optional()
      .describe('409, and nothing is done, if another number of watches match.'),
  })
  .refine(({ ids, filter }) => !ids !== !filter, { path: ['ids'], error: 'give either ids or filter' });

export const createManyWatchesActions = ({ store }: { store: WatchStore }) => ({
  addWatches: action(
    {
      role: 'editor',
      of: byId,
      input: z.strictObject({ watches: watchRequests }),
      output: z.object({
        watches: z.array(z.object({ id: z.string(), url: z.string(), created: z.boolean() })),
      }),
    },
    async (actor, { id, watches }) => {
      const watchlist = await watchlistOf(store, id);
      await refuseBadLinks(store, id, watches, (index) => `watches[${index}].`);
      const added = await addWatches(store, actor, watchlist, watches);
      return { watches: added.map(({ watch: { id, url }, created }) => ({ id, url, created })) };
    },
  ),

  listWatches: action(
    {
      role: 'read',
      of: byId,
      input: paging.extend({
        ...watchFilter.shape,
        url: pageUrl.optional().describe('The watch of this page, however its URL is spelt.'),
        paused: flag,
        doubtful: flag.describe('Those that need a look.'),
        sort: watchSort,
      }),
      output: listOf(watchShape),
    },
    async (_, { id, limit, cursor, count, sort, url, ...filter }) => {
      const which = {
        ...filter,
        pageKey: url && addressOf(url).pageKey,
        watchlistId: (await watchlistOf(store, id)).id,
      };
      return store.watches.list(which, { limit, cursor, count }, sort);
    },
  ),

  changeWatches: action(
    { role: 'editor', of: byId, input: bulkRequest, output: z.object({ matched: z.number() }) },
    async (_, { id, action, ids, filter, expected }) => {
      const which = { ...filter, ids, watchlistId: (await watchlistOf(store, id)).id };
      const count = expected === undefined ? expected : await store.watches.count(which);
      if (count !== expected)
        throw conflict(`${count} watches match now, not ${expected}, so nothing was done.`);
      let matched = 0;
      for await (const watches of batchesOf((paging) => store.watches.list(which, paging))) {
        const watchlist = await watchlistOf(store, id);
        matched += watches.length;
        if (action === 'delete') await store.watches.remove(watches.map((watch) => watch.id));
        else
          await Promise.all(
            watches.map((watch) => store.watches.modifyLoaded({ watch, watchlist }, CHANGES[action])),
          );
      }
      return { matched };
    },
  ),
});
