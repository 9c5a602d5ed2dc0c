import { createHash } from 'node:crypto';
import type { FetchOptions } from '#fetch';
import { type Guide, type Rules, UNGUIDED } from '#teach';
import type { Market, Named, Profile, ProfileVersion } from './profile.js';

/** How one watch's page is requested and read. Readings are shared only within one `key`. */
export interface Recipe {
  key: string;
  /** Stands for all that can make the shop send another page. */
  requestKey: string;
  guide: Guide;
  ignoreParams: string[];
  request: Omit<FetchOptions, 'pace' | 'validators'>;
}

export const PLAIN_RECIPE: Recipe = {
  key: '',
  requestKey: '',
  guide: UNGUIDED,
  ignoreParams: [],
  request: {},
};

const hashOf = (value: unknown) =>
  createHash('sha256').update(JSON.stringify(value)).digest('base64url').slice(0, 16);
const byName = (all: Named[]) => new Map(all.map(({ name, value }) => [name, value]));

/** Names what a market sends. */
export const marketIdOf = (market: Market | null) =>
  market && hashOf([[...byName(market.headers)], [...byName(market.cookies)], market.proxy ?? null]);

function guideOf(profile: Profile, own: Rules | null): Guide {
  const { selectors, taught, avoid, automatic, currency, locale, clues, discardWords } = profile;
  const tuning = { currency: currency ?? undefined, locale: locale ?? undefined, clues, discardWords };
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
  const { renderer, ignoreParams, ignoreRobots } = profile;
  const proxy = market?.proxy ?? profile.proxy;
  const shaping = [...headers, proxy, renderer, ...ignoreParams];
  const requestKey = shaping.some(Boolean) ? hashOf(shaping) : '';
  return {
    key: version === 0 && !requestKey && !own ? '' : hashOf([version, requestKey, own]),
    requestKey,
    guide: guideOf(profile, own),
    ignoreParams,
    request: { headers: Object.fromEntries(headers), proxy, renderer, ignoreRobots },
  };
}
