import { byName, hashOf, type Market, type Profiles, type ShopRecipes } from '#features/watches';
import { PLAIN_RECIPE, type Recipe } from '#reading/lookup';
import type { Guide, Rules } from '#reading/rules';
import type { ShopStore } from '../store.js';
import type { Profile, ProfileVersion } from './profile.js';

function guideOf(profile: Profile, own: Rules | null): Guide {
  const { selectors, taught, avoid, automatic, currency, locale, clues, discardWords, settled } = profile;
  const tuning = {
    currency: currency ?? undefined,
    locale: locale ?? undefined,
    clues,
    discardWords,
    settled,
  };
  return { own, shop: { selectors, taught, avoid }, tuning, automatic };
}

export function recipeOf(
  { version, profile }: Pick<ProfileVersion, 'version' | 'profile'>,
  market: Market | null = null,
  own: Rules | null = null,
): Recipe {
  if (version === 0 && !market && !own) return PLAIN_RECIPE;
  const lowered = [...profile.headers, ...(market?.headers ?? [])].map((one) => ({
    ...one,
    name: one.name.toLowerCase(),
  }));
  const headers = byName(lowered);
  const cookies = [...byName([...profile.cookies, ...(market?.cookies ?? [])])];
  if (cookies.length > 0) headers.set('cookie', cookies.map((pair) => pair.join('=')).join('; '));
  const { renderer, browser, ignoreParams, ignoreRobots } = profile;
  const proxy = market?.proxy ?? profile.proxy;
  const shaping = [
    ...headers,
    proxy,
    renderer,
    ...ignoreParams,
    ...(browser === 'auto' ? [] : [{ browser }]),
  ];
  const requestKey = shaping.some(Boolean) ? hashOf(shaping) : '';
  return {
    key: version === 0 && !requestKey && !own ? '' : hashOf([version, requestKey, own]),
    requestKey,
    guide: guideOf(profile, own),
    ignoreParams,
    browser,
    request: { headers: Object.fromEntries(headers), proxy, renderer, ignoreRobots },
  };
}

export const recipesOf = (held: ProfileVersion): ShopRecipes => ({
  version: held.version,
  recipeFor: (market, own) => recipeOf(held, market, own),
});

export const createProfiles = ({ shops }: Pick<ShopStore, 'shops'>): Profiles => ({
  current: async (shop) => recipesOf(await shops.profile(shop)),
  async earlier(shop, version) {
    const held = await shops.version(shop, version);
    return held && recipesOf(held);
  },
});
