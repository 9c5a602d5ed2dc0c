import { z } from 'zod';
import { batchesOf, eachOf, MAX_LIMIT, mapListed } from '#base/paging';
import { found, unusableField } from '#base/refusal';
import { byId, flag, id, listOf, paging } from '#base/shapes';
import { requestUrl, shopOf } from '#base/urls';
import { type Actor, action } from '#features/access';
import { addWatches, refuseBadLinks, type Watchlist, watchlistOf } from '#features/watches';
import { type AddressGuard, refuseIfGuarded } from '#reading/fetch';
import { type Discovery, type Errand, estimateOf, newLane, statusOfLanes } from './discovery.js';
import { discoveryRequest, discoveryShape, findingShape, MAX_SHOPS } from './shapes.js';
import type { DiscoveryStore } from './store.js';
import { watchFor } from './watch-for.js';

const KEPT_MS = 30 * 86_400_000;
const USUAL_BUDGET = 50;
// A search for the GTIN, the model and the name, and a look at a page after each.
const BUDGET_FOR_A_PRODUCT = 6;

type Asked = z.infer<typeof discoveryRequest>;

const shown = ({ errand, lanes, ...discovery }: Discovery) => ({
  ...discovery,
  kind: errand.kind,
  query: errand.kind === 'search' ? errand.query : null,
  status: statusOfLanes({ lanes }),
  shops: lanes,
});

function errandOf(asked: Asked): Errand {
  if (asked.kind === 'search') return { kind: 'search', query: asked.query };
  return asked.kind === 'match'
    ? { kind: 'match', productIds: asked.productIds ?? null }
    : { kind: 'category' };
}

export function createDiscoveryActions({ store, guard }: { store: DiscoveryStore; guard: AddressGuard }) {
  const discoveryOf = async (id: string) => found(await store.discoveries.get(id), 'discovery');

  async function addressesOf(watchlistId: string, asked: Asked): Promise<string[]> {
    const given = asked.kind === 'category' ? [asked.url] : asked.shops;
    await Promise.all(
      (given ?? []).map((url, at) =>
        refuseIfGuarded(guard, url, asked.kind === 'category' ? 'url' : `shops[${at}]`),
      ),
    );
    const addresses = given ?? (await store.shopWatches.competitorsOf(watchlistId, MAX_SHOPS));
    if (addresses.length === 0)
      throw unusableField('shops', 'must be named while the watchlist has no competitors');
    return [...new Set(addresses.map(requestUrl))];
  }

  async function productsIn(watchlistId: string, errand: Errand): Promise<number> {
    if (errand.kind !== 'match') return 0;
    const count = await store.products.countOf(watchlistId, errand.productIds);
    if (count < new Set(errand.productIds).size)
      throw unusableField('productIds', 'must be products of this watchlist');
    if (count === 0)
      throw unusableField('productIds', 'the watchlist has no products to match; import some first');
    return count;
  }

  async function watchForProduct(
    actor: Actor,
    watchlist: Watchlist,
    productId: string,
    id: string,
    ids?: string[],
  ) {
    if (!ids)
      throw unusableField(
        'ids',
        "is required, since not all that a search finds is the product's competitor",
      );
    found((await store.products.getMany([productId]))[0], 'product');
    const counts = { created: 0, unchanged: 0, conflicts: 0 };
    for await (const { url } of eachOf((paging) => store.discoveries.findings(id, paging, ids))) {
      const watched = await watchFor(store, actor, watchlist, { url, productId });
      counts[!watched ? 'conflicts' : watched.took === 'new-watch' ? 'created' : 'unchanged'] += 1;
    }
    return counts;
  }

  return {
    startDiscovery: action(
      {
        role: 'editor',
        of: byId,
        input: discoveryRequest,
        options: z.strictObject({ dryRun: flag }),
        output: discoveryShape,
      },
      async (_, asked, once) => {
        const { id: watchlistId } = await watchlistOf(store, asked.id);
        const errand = errandOf(asked);
        const productId = (asked.kind !== 'match' && asked.productId) || null;
        await refuseBadLinks(store, watchlistId, [{ productId }]);
        const products = await productsIn(watchlistId, errand);
        const lanes = (await addressesOf(watchlistId, asked)).map(async (url) => {
          const { profile } = await store.shops.profile(shopOf(url));
          const settled =
            errand.kind === 'match'
              ? await store.discoveries.settledAt(watchlistId, shopOf(url), errand.productIds)
              : 0;
          return newLane(shopOf(url), url, estimateOf(errand, profile, url, { products, settled }));
        });
        const createdAt = once.startedAt ?? store.now();
        const discovery: Discovery = {
          id: once.nextId(),
          watchlistId,
          errand,
          productId,
          budget: asked.budget ?? USUAL_BUDGET + BUDGET_FOR_A_PRODUCT * products,
          lanes: await Promise.all(lanes),
          createdAt,
          expiresAt: new Date(createdAt.getTime() + KEPT_MS),
        };
        if (!asked.dryRun) await store.discoveries.insert(discovery);
        return { ...shown(discovery), created: !asked.dryRun };
      },
    ),

    listDiscoveries: action(
      { role: 'read', of: byId, input: paging, output: listOf(discoveryShape) },
      async (_, { id, ...paging }) =>
        mapListed(await store.discoveries.list((await watchlistOf(store, id)).id, paging), shown),
    ),

    getDiscovery: action({ role: 'read', of: byId, output: discoveryShape }, async (_, { id }) =>
      shown(await discoveryOf(id)),
    ),

    cancelDiscovery: action({ role: 'editor', of: byId, output: discoveryShape }, async (_, { id }) => {
      await store.discoveries.cancel(id, store.now());
      return shown(await discoveryOf(id));
    }),

    listFindings: action(
      { role: 'read', of: byId, input: paging, output: listOf(findingShape) },
      async (_, { id, ...paging }) => store.discoveries.findings((await discoveryOf(id)).id, paging),
    ),

    watchFindings: action(
      {
        role: 'editor',
        of: byId,
        input: z.strictObject({ ids: z.array(id).max(MAX_LIMIT).optional().describe('By default, all.') }),
        output: z.object({
          created: z.number(),
          unchanged: z.number(),
          conflicts: z
            .number()
            .optional()
            .describe(
              "For a discovery with a `productId`, whose competitors they become: pages that are another product's.",
            ),
        }),
      },
      async (actor, { id, ids }) => {
        const { watchlistId, productId } = await discoveryOf(id);
        const watchlist = await watchlistOf(store, watchlistId);
        if (productId) return watchForProduct(actor, watchlist, productId, id, ids);
        const counts = { created: 0, unchanged: 0 };
        for await (const findings of batchesOf((paging) => store.discoveries.findings(id, paging, ids))) {
          const added = await addWatches(
            store,
            actor,
            watchlist,
            findings.map(({ url }) => ({ url })),
          );
          for (const { created } of added) counts[created ? 'created' : 'unchanged'] += 1;
        }
        return counts;
      },
    ),
  };
}
