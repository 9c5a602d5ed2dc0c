import type { ShopTerms } from '#reading/fetch';
import type { ShopStore } from '../store.js';

/** Each shop's rate and budget, as its profile or else the settings have them. */
export function termsOf({ shops, now }: Pick<ShopStore, 'shops' | 'now'>, defaultRate: number): ShopTerms {
  return {
    rateOf: async (shop) => (await shops.recentProfile(shop)).profile.rate ?? defaultRate,
    async spend(shop) {
      const { dailyBudget } = (await shops.recentProfile(shop)).profile;
      return dailyBudget === null ? 0 : shops.spend(shop, dailyBudget, now());
    },
  };
}
