import { filterItems } from '#discover';
import {
  type FoundItem,
  findProduct,
  type Lane,
  type Progress,
  proposalId,
  type ShopSearch,
  Unsearchable,
} from '#discoveries';
import type { Pace } from '#fetch';
import { type PageReader, UnreadablePage } from '#lookup';
import type { Product } from '#products';
import { recipeOf } from '#profiles';
import { type Queues, RedisAway } from '#queue';
import { isStoreAway, type Store } from '#store';
import { pageOf, type Watchlist } from '#watches';
import { createDiscoveryPace, OverBudget } from './discovery-pace.js';
import { openShopSearch } from './shop-search.js';

const PRODUCTS_AT_ONCE = 100;

/** The lane was cancelled or taken over, or this worker is stopping. */
class Interrupted extends Error {}

type Claim = NonNullable<Awaited<ReturnType<Store['discoveries']['claim']>>>;

interface Run extends Pick<Claim, 'discovery' | 'lane' | 'keep'> {
  watchlist: Watchlist;
  shop: ShopSearch;
  pace(): Pace;
  update(fields: Partial<Lane>): Promise<void>;
}

/** Runs one shop's lane of a discovery. If it is interrupted, it is run again from its last finished search. */
export function createDiscover(
  { store, queues, reader }: { store: Store; queues: Queues; reader: PageReader },
  stopping: AbortSignal,
) {
  async function list({ discovery: { errand }, lane, shop, keep, update }: Run): Promise<void> {
    const found = new Map<string, FoundItem>();
    let progress: Progress | undefined;
    async function onPlan(latest: Progress) {
      progress = latest;
      await update({ total: latest.count, done: latest.done, found: found.size, reason: latest.obstacle });
    }
    try {
      if (errand.kind === 'search') await shop.search(errand.query, found, { onPlan });
      else await shop.follow({ url: lane.url, body: null }, found).then(() => update({ done: 1 }));
    } finally {
      // What was found before the budget ran out is kept too.
      const keywords = errand.kind === 'search' ? errand.query.keywords : '';
      const { items, unsaid } = filterItems(
        [...found.values()],
        keywords,
        progress?.wishes ?? [],
        progress ?? { expressed: [], takesKeywords: true },
      );
      await update({ found: items.length, unsaid });
      await keep(
        items.map(({ title, price, currency, url, image, unverified }) => ({
          title,
          price,
          currency,
          url,
          image,
          unverified,
        })),
      );
    }
  }

  /** Returns the number of new proposals. */
  async function propose({ lane, watchlist, shop, pace }: Run, product: Product): Promise<number> {
    const [watches, earlier] = await Promise.all([
      store.watches.ofProducts([product.id]),
      store.proposals.ofProduct(product.id),
    ]);
    const open = earlier.filter(({ status }) => status === 'proposed');
    if ([...(watches.get(product.id) ?? []), ...open].some((one) => one.shop === lane.shop)) return 0;

    const recipe = recipeOf(await store.shops.profile(lane.shop), watchlist.market);
    const matches = await findProduct(product, {
      search: shop.search,
      readPage: (canonicalUrl) =>
        reader.readPage({ canonicalUrl, recipe, observedAfter: new Date(0), knownPrices: [], pace: pace() }),
      isRejected: (url) =>
        earlier.some(({ id, status }) => status === 'rejected' && id === proposalId(product.id, url)),
    });
    const proposals = matches.map(({ title, price, currency, url, image, score, basis, reason }) => ({
      ...{ title, price, currency, url, image, score, basis, reason },
      id: proposalId(product.id, url),
      watchlistId: watchlist.id,
      productId: product.id,
      shop: pageOf(url).shop,
      status: 'proposed' as const,
      watchId: null,
      createdAt: new Date(),
    }));
    return (await store.proposals.add(proposals)).length;
  }

  async function match(run: Run, ids: string[] | null): Promise<void> {
    let { cursor, done, found } = run.lane;
    for (;;) {
      const products = await store.products.after(run.watchlist.id, ids, cursor, PRODUCTS_AT_ONCE);
      if (products.length === 0) return;
      for (const product of products) {
        found += await propose(run, product);
        [cursor, done] = [product.id, done + 1];
        await run.update({ cursor, done, found });
      }
    }
  }

  return async function discover({ id, index }: { id: string; index: number }): Promise<void> {
    const claim = await store.discoveries.claim(id, index);
    if (!claim) return;
    const { discovery, lane } = claim;
    const { errand, budget } = discovery;
    async function update(fields: Partial<Lane>) {
      if (stopping.aborted || !(await claim?.update(fields))) throw new Interrupted();
    }
    try {
      const watchlist = await store.watchlists.get(discovery.watchlistId);
      if (!watchlist) throw new Unsearchable('The watchlist is gone.');
      const pace = createDiscoveryPace(queues.paceFor, {
        budget,
        spent: lane.requests,
        record: (requests) => update({ requests }),
      });
      const shop = await openShopSearch(store, reader, {
        shop: lane.shop,
        address: lane.url,
        market: watchlist.market,
        pace,
        keepsLearned: true,
      });
      const run = { ...claim, watchlist, shop, pace, update };
      await (errand.kind === 'match' ? match(run, errand.productIds) : list(run));
      await claim.update({ status: 'done' });
    } catch (error) {
      if (error instanceof OverBudget)
        await claim.update({
          status: 'over-budget',
          reason: `It stopped at its budget of ${budget} requests.`,
        });
      else if (error instanceof Unsearchable || error instanceof UnreadablePage)
        await claim.update({ status: 'failed', reason: error.message });
      else if (error instanceof RedisAway || isStoreAway(error)) throw error;
      else if (!(error instanceof Interrupted)) {
        // Left running, it would be queued again and again.
        await claim.update({
          status: 'failed',
          reason: "Something went wrong; the worker's log has the cause.",
        });
        throw error;
      }
    }
  };
}
