import { z } from 'zod';
import { currentRecipe, storedRecipe } from '#checks';
import { recordKey } from '#lookup';
import { editWatch, requestCheck } from '#watches';
import { forEditors } from '../../../../apps/api/access.js';
import type { Routes } from '../../../../apps/api/parts.js';
import { found } from '../../../../apps/api/problem.js';
import { answers, byId, listOf, nothing, paging, status, text, tier } from '../../../base/shapes/fields.js';
import { nameShops } from '../market/edit.js';
import { watchRequest, watchShape } from '../shapes.js';
import { addWatches } from './add-watches.js';
import { refuseBadLinks } from './product-links.js';

const tags = ['Watches'];

const historyRow = z.object({
  price: z.string(),
  currency: text,
  availability: text,
  observedAt: z.date(),
  misread: z.literal(true).optional().describe('A correction has shown it to be wrong.'),
});
const loggedCheck = z.object({
  checkedAt: z.date(),
  status,
  reason: text,
  tier: tier.nullable(),
  price: text,
  currency: text,
});

const explanation = z.object({
  observedAt: z.date(),
  reason: z.string(),
  candidates: z.array(
    z.object({
      amount: z.string(),
      currency: text,
      source: z.string(),
      text: z.string(),
      verdict: z.enum(['chosen', 'agrees', 'outranked', 'discarded']),
      rule: z.string(),
      reason: z.string(),
    }),
  ),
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
    async ({ params, body, role }, reply) => {
      const watchlist = await watchlistOf(params.id);
      await refuseBadLinks(store, watchlist.id, [body]);
      const { watch, created } = found((await addWatches(store, watchlist, [body], role))[0], 'watch');
      return reply.code(created ? 201 : 200).send(watch);
    },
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
    async ({ params, body, role }) => {
      const { watchlistId, productId, url } = await watchOf(params.id);
      await refuseBadLinks(store, watchlistId, [body.own ? { productId, ...body } : body]);
      if (body.url && body.url !== url) await nameShops(store, watchlistId, [body.url], role);
      const watch = found(
        await store.watches.modify(params.id, (one, list) => editWatch(one, body, list, store.now())),
        'watch',
      );
      await relay(watch);
      return watch;
    },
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
      await store.watches.remove([(await watchOf(params.id)).id], relay);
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
        description:
          'The page is fetched and read from scratch, also if the watch is paused. It is done when `checkedAt` changes. ' +
          'A new price is then `unconfirmed`, until a second check has shown it too.',
        params: byId,
        response: answers({ 202: watchShape }),
      },
    },
    async ({ params }, reply) => {
      const watch = await store.watches.modify(params.id, (one, watchlist) =>
        requestCheck(one, watchlist, store.now()),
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
    async ({ params, query }) => store.checkLog.list(await watchOf(params.id), query),
  );

  app.get(
    '/watches/:id/explanation',
    {
      schema: {
        tags,
        summary:
          'Why this price: the candidates of the last reading from scratch, and the rule that decided each',
        description:
          'Later checks by pattern found the same. 404 if the page has had no such reading lately.',
        params: byId,
        response: answers({ 200: explanation }),
      },
    },
    async ({ params }) => {
      const listing = found(await store.watches.load(params.id), 'watch');
      // An edited way has no reading until the next check, so the one before is tried too.
      const ways = [
        currentRecipe(listing, await store.shops.profile(listing.watch.shop)),
        await storedRecipe(store, listing),
      ];
      const keys = ways.flatMap((one) => (one ? recordKey(one.way.url, one.recipe) : []));
      return found((await Promise.all(keys.map(store.pages.getExplanation))).find(Boolean), 'reading');
    },
  );
};
