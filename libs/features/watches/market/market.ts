import { createHash } from 'node:crypto';
import { isPublic } from './masks.js';
import type { Market, Named } from './shapes.js';

/** The headers and cookies that only a market's `shops` get. The proxy's password reaches no shop. */
export function secretsOf(market: Omit<Market, 'shops'> | null) {
  return market ? [...market.headers.filter((header) => !isPublic(header)), ...market.cookies] : [];
}

/** What of a watchlist's market goes to one shop. Naming another shop does not change it. */
export function marketFor(market: Market | null, shop: string): Market | null {
  if (!market) return null;
  const { headers, cookies, proxy } = market.shops.includes(shop)
    ? market
    : { ...market, headers: market.headers.filter(isPublic), cookies: [] };
  return headers.length + cookies.length > 0 || proxy ? { headers, cookies, proxy, shops: [shop] } : null;
}

/** Whether an edit brings a secret that the stored market does not hold. */
export function hasNewSecrets(edited: Omit<Market, 'shops'>, stored: Market | null): boolean {
  const held = secretsOf(stored);
  return secretsOf(edited).some(
    ({ name, value }) => !held.some((one) => one.name === name && one.value === value),
  );
}

export const hashOf = (value: unknown) =>
  createHash('sha256').update(JSON.stringify(value)).digest('base64url').slice(0, 16);
export const byName = (all: Named[]) => new Map(all.map(({ name, value }) => [name, value]));

/** Names what a market sends. */
export const marketIdOf = (market: Market | null) =>
  market && hashOf([[...byName(market.headers)], [...byName(market.cookies)], market.proxy ?? null]);
