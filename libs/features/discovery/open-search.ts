import { recipeOf, revised } from '#features/shops';
import { type Market, marketFor } from '#features/watches';
import type { Pace } from '#reading/fetch';
import type { PageReader } from '#reading/lookup';
import { createShopSearch } from './shop-search.js';
import type { DiscoveryStore } from './store.js';

interface Visit {
  shop: string;
  address: string;
  market: Market | null;
  pace(): Pace;
  /** Whether a search that is learned on the way may be written to the shop's profile. */
  keepsLearned: boolean;
}

/** A shop's search, by its profile. */
export async function openShopSearch(
  store: Pick<DiscoveryStore, 'shops' | 'titles' | 'now'>,
  reader: PageReader,
  { shop, address, market, pace, keepsLearned }: Visit,
) {
  const held = await store.shops.profile(shop);
  return createShopSearch({
    reader,
    address,
    profile: held.profile,
    recipe: recipeOf(held, marketFor(market, shop)),
    pace,
    async onLearned(search) {
      if (!keepsLearned) return;
      await store.shops.modify(shop, (one) =>
        revised(one, { ...one.profile, search }, 'search', store.now()),
      );
      await store.titles.addShop(shop, address);
    },
  });
}
