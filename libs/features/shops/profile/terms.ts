import type { Store } from '#store';

/** Each shop's rate and budget, as its profile or else the settings have them. */
export function termsOf({ shops, now }: Pick<Store, 'shops' | 'now'>, defaultRate: number) {
  return {
    rateOf: async (shop: string) => (await shops.recentProfile(shop)).profile.rate ?? defaultRate,
    async spend(shop: string) {
      const { dailyBudget } = (await shops.recentProfile(shop)).profile;
      return dailyBudget === null ? 0 : shops.spend(shop, dailyBudget, now());
    },
  };
}
