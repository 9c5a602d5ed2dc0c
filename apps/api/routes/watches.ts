import { z } from 'zod';
import { editWatch, requestCheck } from '#watches';
import { forEditors } from '../access.js';
import { addWatches } from '../add-watches.js';
import { answers, byId, listOf, nothing, paging, status, text, tier } from '../fields.js';
import type { Routes } from '../parts.js';
import { found } from '../problem.js';
import { watchRequest, watchRequests, watchShape, watchStatus } from '../watch-shapes.js';

const tags = ['Watches'];

const historyRow = z.object({ price: z.string(), currency: text, availability: text, observedAt: z.date() });
const loggedCheck = z.object({
  checkedAt: z.date(),
  status,
  reason: text,
  tier: tier.nullable(),
  price: text,
  currency: text,
});

export const watchRoutes: Routes = async (app, { store, relay }) => {
  const watchlistOf = async (id: string) => found(await store.watchlists.get(id), 'watchlist');
  const watchOf = async (id: string) => found(await store.watches.load(id), 'watch').watch;

  app.post(
    '/watchlists/:id/watches',
    {
      config: forEditors,
      schema: {
        tags,
        summary: 'Add a watch',
        description: 'If the watchlist has the page already, the answer is 200 with that watch, unchanged.',
        params: byId,
        body: watchRequest,
        response: answers({ 200: watchShape, 201: watchShape }),
      },
    },
    async ({ params, body }, reply) => {
      const { watch, created } = found(
        (await addWatches(store, await watchlistOf(params.id), [body]))[0],
        'watch',
      );
      return reply.code(created ? 201 : 200).send(watch);
    },
  );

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
    async ({ params, body }) => {
      const added = await addWatches(store, await watchlistOf(params.id), body.watches);
      return { watches: added.map(({ watch: { id, url }, created }) => ({ id, url, created })) };
    },
  );

  app.get(
    '/watchlists/:id/watches',
    {
      schema: {
        tags,
        summary: "List a watchlist's watches",
        params: byId,
        querystring: paging.extend({ status: watchStatus.optional() }),
        response: answers({ 200: listOf(watchShape) }),
      },
    },
    async ({ params, query }) =>
      store.watches.list({ watchlistId: (await watchlistOf(params.id)).id, status: query.status }, query),
  );

  app.get(
    '/watches/:id',
    { schema: { tags, summary: 'Get a watch', params: byId, response: answers({ 200: watchShape }) } },
    ({ params }) => watchOf(params.id),
  );

  app.patch(
    '/watches/:id',
    {
      config: forEditors,
      schema: {
        tags,
        summary: 'Change, pause or resume a watch',
        description: 'A new `url` keeps the history, and is checked at once.',
        params: byId,
        body: watchRequest.partial(),
        response: answers({ 200: watchShape }),
      },
    },
    async ({ params, body }) =>
      found(
        await store.watches.modify(params.id, (watch, watchlist) => editWatch(watch, body, watchlist)),
        'watch',
      ),
  );

  app.delete(
    '/watches/:id',
    {
      config: forEditors,
      schema: {
        tags,
        summary: 'Delete a watch and its history',
        description: 'Its events stay, and are still delivered.',
        params: byId,
        response: answers({ 204: nothing }),
      },
    },
    async ({ params }, reply) => {
      while (!(await store.watches.remove(params.id))) await relay(await watchOf(params.id));
      return reply.code(204).send(null);
    },
  );

  app.post(
    '/watches/:id/check',
    {
      config: forEditors,
      schema: {
        tags,
        summary: 'Check now',
        description: 'The page is fetched, also if the watch is paused. It is done when `checkedAt` changes.',
        params: byId,
        response: answers({ 202: watchShape }),
      },
    },
    async ({ params }, reply) => {
      const watch = await store.watches.modify(params.id, (one, watchlist) =>
        requestCheck(one, watchlist, new Date()),
      );
      return reply.code(202).send(found(watch, 'watch'));
    },
  );

  app.get(
    '/watches/:id/history',
    {
      schema: {
        tags,
        summary: 'List the changes of price and stock, newest first',
        params: byId,
        querystring: paging,
        response: answers({ 200: listOf(historyRow) }),
      },
    },
    async ({ params, query }) => {
      // What the watch already shows must be in its history too.
      await relay(await watchOf(params.id));
      return store.watches.history(params.id, query);
    },
  );

  app.get(
    '/watches/:id/checks',
    {
      schema: {
        tags,
        summary: "List the recent checks of a watch's page, newest first",
        params: byId,
        querystring: paging,
        response: answers({ 200: listOf(loggedCheck) }),
      },
    },
    async ({ params, query }) => store.checkLog.list((await watchOf(params.id)).pageKey, query),
  );
};
