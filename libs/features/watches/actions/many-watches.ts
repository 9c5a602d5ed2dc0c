import { z } from 'zod';
import { type Change, type Listing, WATCH_SORTS } from '#store';
import { editWatch, pageOf, requestCheck } from '#watches';
import { forEditors } from '../../../../apps/api/access.js';
import type { Routes } from '../../../../apps/api/parts.js';
import { found } from '../../../../apps/api/problem.js';
import {
  answers,
  byId,
  flag,
  id,
  listOf,
  pageUrl,
  paging,
  search,
  sorting,
} from '../../../base/shapes/fields.js';
import { watchRequests, watchShape, watchStatus } from '../shapes.js';
import { addWatches } from './add-watches.js';
import { refuseBadLinks } from './product-links.js';

const tags = ['Watches'];
const BATCH_SIZE = 1000;

const filters = {
  q: search,
  status: z
    .enum([...watchStatus.options, 'failing'])
    .optional()
    .describe('`failing` is any but `ok` and `pending`.'),
  shop: z.string().max(300).optional(),
  productId: id.optional(),
};

const changesAt = (now: Date): Record<'pause' | 'resume' | 'check', Change> => ({
  pause: (watch, list) => editWatch(watch, { paused: true }, list, now),
  resume: (watch, list) => editWatch(watch, { paused: false }, list, now),
  check: (watch, list) => requestCheck(watch, list, now),
});

const bulkRequest = z
  .strictObject({
    action: z.enum(['pause', 'resume', 'check', 'delete']),
    ids: z.array(id).max(BATCH_SIZE).optional(),
    filter: z
      .strictObject({ ...filters, paused: z.boolean().optional() })
      .optional()
      .describe('Instead of `ids`: all that match. An empty one matches every watch of the list.'),
  })
  .refine(({ ids, filter }) => !ids !== !filter, { path: ['ids'], error: 'give either ids or filter' });

export const manyWatchesRoutes: Routes = async (app, { store, relay }) => {
  const watchlistOf = async (watchlistId: string) =>
    found(await store.watchlists.get(watchlistId), 'watchlist');

  async function act(action: z.infer<typeof bulkRequest>['action'], listings: Listing[]): Promise<number> {
    if (action === 'delete')
      await store.watches.remove(
        listings.map(({ watch }) => watch.id),
        relay,
      );
    else
      await Promise.all(
        listings.map((listing) => store.watches.modifyLoaded(listing, changesAt(store.now())[action])),
      );
    return listings.length;
  }

  app.post(
    '/watchlists/:id/watches/batch',
    {
      config: forEditors,
      schema: {
        tags,
        summary: 'Add many watches',
        params: byId,
        body: z.strictObject({ watches: watchRequests }),
        response: answers({
          200: z.object({
            watches: z.array(z.object({ id: z.string(), url: z.string(), created: z.boolean() })),
          }),
        }),
      },
    },
    async ({ params, body, role }) => {
      const watchlist = await watchlistOf(params.id);
      await refuseBadLinks(store, watchlist.id, body.watches, (index) => `watches[${index}].`);
      const added = await addWatches(store, watchlist, body.watches, role);
      return { watches: added.map(({ watch: { id, url }, created }) => ({ id, url, created })) };
    },
  );

  app.get(
    '/watchlists/:id/watches',
    {
      schema: {
        tags,
        summary: "List or search a watchlist's watches",
        params: byId,
        querystring: paging.extend({
          ...filters,
          url: pageUrl.optional().describe('The watch of this page, however its URL is spelt.'),
          paused: flag,
          sort: sorting(WATCH_SORTS),
        }),
        response: answers({ 200: listOf(watchShape) }),
      },
    },
    async ({ params, query: { limit, cursor, sort, url, ...filter } }) =>
      store.watches.list(
        { ...filter, pageKey: url && pageOf(url).pageKey, watchlistId: (await watchlistOf(params.id)).id },
        { limit, cursor },
        sort,
      ),
  );

  app.post(
    '/watchlists/:id/watches/bulk',
    {
      config: forEditors,
      schema: {
        tags,
        summary: 'Pause, resume, check or delete many watches',
        params: byId,
        body: bulkRequest,
        response: answers({ 200: z.object({ matched: z.number() }) }),
      },
    },
    async ({ params, body: { action, ids, filter } }) => {
      const which = { ...filter, ids, watchlistId: (await watchlistOf(params.id)).id };
      let matched = 0;
      for (let cursor: string | null = ''; cursor !== null; ) {
        const { items, next } = await store.watches.list(which, { limit: BATCH_SIZE, cursor });
        const watchlist = await watchlistOf(params.id);
        matched += await act(
          action,
          items.map((watch) => ({ watch, watchlist })),
        );
        cursor = next;
      }
      return { matched };
    },
  );
};
