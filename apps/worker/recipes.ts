import { guideOf, type Recipe, recipeOf, type ShopProfile } from '#profiles';
import type { Listing, Store } from '#store';
import type { Guide } from '#teach';
import { isEdited } from '#watches';

export interface Recipes {
  recipe: Recipe;
  /** How the watch's last price was read, if a user has edited that since. */
  formerGuide: Guide | undefined;
}

export async function recipesOf(
  shops: Store['shops'],
  { watch, watchlist }: Listing,
  shop: ShopProfile,
): Promise<Recipes> {
  const before = isEdited(watch, shop) ? await shops.version(watch.shop, watch.profileVersion) : null;
  return {
    recipe: recipeOf(shop, watchlist.market, watch.rules),
    formerGuide: before ? guideOf(before.profile, (watch.former ?? watch).rules) : undefined,
  };
}

/** A page's watches, in groups that one lookup can serve. */
export async function groupByRecipe(shops: Store['shops'], listings: Listing[], shop: ShopProfile) {
  const groups = new Map<string, Listing[]>();
  for (const listing of listings) {
    const { watch, watchlist } = listing;
    const before = isEdited(watch, shop) && [watch.profileVersion, watch.former];
    const key = JSON.stringify([watchlist.market, watch.rules, before]);
    groups.set(key, groups.get(key) ?? []);
    groups.get(key)?.push(listing);
  }
  return Promise.all(
    [...groups.values()].map(async (due) => ({ due, ...(await recipesOf(shops, due[0] as Listing, shop)) })),
  );
}
