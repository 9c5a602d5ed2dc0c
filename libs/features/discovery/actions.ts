import { z } from 'zod';
import { type Discovery, type Errand, estimateOf, newLane, statusOf } from '#discoveries';
import { requestUrl, shopOf } from '#urls';
import { forEditors } from '../../../apps/api/access.js';
import type { Routes } from '../../../apps/api/parts.js';
import { fieldProblem, found } from '../../../apps/api/problem.js';
import { answers, byId, flag, id, listOf, paging } from '../../base/shapes/fields.js';
import { refuseIfGuarded } from '../notify/shapes.js';
import { addWatches } from '../watches/actions/add-watches.js';
import { discoveryRequest, discoveryShape, findingShape, MAX_SHOPS } from './shapes.js';

const tags = ['Discovery'];
const KEPT_MS = 30 * 86_400_000;
const USUAL_BUDGET = 50;
// A search for the GTIN, the model and the name, and a look at a page after each.
const BUDGET_FOR_A_PRODUCT = 6;

type Asked = z.infer<typeof discoveryRequest>;

const shown = ({ errand, lanes, ...discovery }: Discovery) => ({
  ...discovery,
  kind: errand.kind,
  query: errand.kind === 'search' ? errand.query : null,
  status: statusOf({ lanes }),
  shops: lanes,
});

function errandOf(asked: Asked): Errand {
  if (asked.kind === 'search') return { kind: 'search', query: asked.query };
  return asked.kind === 'match'
    ? { kind: 'match', productIds: asked.productIds ?? null }
    : { kind: 'category' };
}

export const discoveryRoutes: Routes = async (app, { store, guard }) => {
  const watchlistOf = async (watchlistId: string) =>
    found(await store.watchlists.get(watchlistId), 'watchlist');
  const discoveryOf = async (discoveryId: string) =>
    found(await store.discoveries.get(discoveryId), 'discovery');

  async function addressesOf(watchlistId: string, asked: Asked): Promise<string[]> {
    const given = asked.kind === 'category' ? [asked.url] : asked.shops;
    await Promise.all(
      (given ?? []).map((url, at) =>
        refuseIfGuarded(guard, url, asked.kind === 'category' ? 'url' : `shops[${at}]`),
      ),
    );
    const addresses = given ?? (await store.shopWatches.competitorsOf(watchlistId, MAX_SHOPS));
    if (addresses.length === 0)
      throw fieldProblem(422, {
        field: 'shops',
        message: 'is required while the watchlist has no competitors',
      });
    return [...new Set(addresses.map(requestUrl))];
  }

  async function productsIn(watchlistId: string, errand: Errand): Promise<number> {
    if (errand.kind !== 'match') return 0;
    const count = await store.products.countOf(watchlistId, errand.productIds);
    if (count < new Set(errand.productIds).size)
      throw fieldProblem(422, { field: 'productIds', message: 'must be products of this watchlist' });
    if (count === 0)
      throw fieldProblem(422, {
        field: 'productIds',
        message: 'the watchlist has no products to match; import some first',
      });
    return count;
  }

  app.post(
    '/watchlists/:id/discoveries',
    {
      config: forEditors,
      schema: {
        tags,
        summary: 'Search shops, find matches for products, or read a category',
        description: "It runs as a job, behind each shop's checks. With `dryRun` it is only estimated.",
        params: byId,
        querystring: z.strictObject({ dryRun: flag }),
        body: discoveryRequest,
        response: answers({ 200: discoveryShape, 202: discoveryShape }),
      },
    },
    async ({ params, query, body, attempt }, reply) => {
      const { id: watchlistId } = await watchlistOf(params.id);
      const errand = errandOf(body);
      const products = await productsIn(watchlistId, errand);
      const lanes = (await addressesOf(watchlistId, body)).map(async (url) => {
        const { profile } = await store.shops.profile(shopOf(url));
        const settled =
          errand.kind === 'match'
            ? await store.discoveries.settledAt(watchlistId, shopOf(url), errand.productIds)
            : 0;
        return newLane(shopOf(url), url, estimateOf(errand, profile, url, { products, settled }));
      });
      const createdAt = attempt.startedAt;
      const discovery: Discovery = {
        id: attempt.nextId(),
        watchlistId,
        errand,
        budget: body.budget ?? USUAL_BUDGET + BUDGET_FOR_A_PRODUCT * products,
        lanes: await Promise.all(lanes),
        createdAt,
        expiresAt: new Date(createdAt.getTime() + KEPT_MS),
      };
      if (!query.dryRun) await store.discoveries.insert(discovery);
      return reply.code(query.dryRun ? 200 : 202).send(shown(discovery));
    },
  );

  app.get(
    '/watchlists/:id/discoveries',
    {
      schema: {
        tags,
        summary: 'List the discoveries of the last 30 days, newest first',
        params: byId,
        querystring: paging,
        response: answers({ 200: listOf(discoveryShape) }),
      },
    },
    async ({ params, query }) => {
      const { items, next } = await store.discoveries.list((await watchlistOf(params.id)).id, query);
      return { items: items.map(shown), next };
    },
  );

  app.get(
    '/discoveries/:id',
    {
      schema: {
        tags,
        summary: "Get a discovery's progress",
        params: byId,
        response: answers({ 200: discoveryShape }),
      },
    },
    async ({ params }) => shown(await discoveryOf(params.id)),
  );

  app.post(
    '/discoveries/:id/cancel',
    {
      config: forEditors,
      schema: { tags, summary: 'Stop a discovery', params: byId, response: answers({ 200: discoveryShape }) },
    },
    async ({ params }) => {
      await store.discoveries.cancel(params.id);
      return shown(await discoveryOf(params.id));
    },
  );

  app.get(
    '/discoveries/:id/findings',
    {
      schema: {
        tags,
        summary: 'List the results of a search, or the products of a category',
        description: "A shop's appear when it is done.",
        params: byId,
        querystring: paging,
        response: answers({ 200: listOf(findingShape) }),
      },
    },
    async ({ params, query }) => store.discoveries.findings((await discoveryOf(params.id)).id, query),
  );

  app.post(
    '/discoveries/:id/watches',
    {
      config: forEditors,
      schema: {
        tags,
        summary: 'Watch its findings',
        params: byId,
        body: z.strictObject({ ids: z.array(id).max(1000).optional().describe('By default, all.') }),
        response: answers({ 200: z.object({ created: z.number(), unchanged: z.number() }) }),
      },
    },
    async ({ params, body, role }) => {
      const watchlist = await watchlistOf((await discoveryOf(params.id)).watchlistId);
      const counts = { created: 0, unchanged: 0 };
      for (let cursor: string | null = ''; cursor !== null; ) {
        const { items, next } = await store.discoveries.findings(
          params.id,
          { limit: 1000, cursor },
          body.ids,
        );
        const added = await addWatches(
          store,
          watchlist,
          items.map(({ url }) => ({ url })),
          role,
        );
        for (const { created } of added) counts[created ? 'created' : 'unchanged'] += 1;
        cursor = next;
      }
      return counts;
    },
  );
};
