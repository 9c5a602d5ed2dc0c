import { VERSION } from '#base/package';
import { shopOf } from '#base/urls';

export const PRODUCT_TOKEN = 'pricewatch';

export function defaultUserAgent(): string {
  return `${PRODUCT_TOKEN}/${VERSION} (self-hosted price monitor)`;
}

// With one of these a caller could reach another virtual host, or get a part of a page, an encoding that
// cannot be read, or a 304 that nobody asked for.
const RESERVED =
  /^(host|accept-encoding|range|if-.*|content-length|transfer-encoding|connection|keep-alive|expect|upgrade)$/;

export const isReservedHeader = (name: string) => RESERVED.test(name.toLowerCase());

/** Those of the caller's headers, meant for `requested`, that may go to the hop `url`; names in lower case. */
export function callerHeadersFor(
  url: URL,
  requested: URL,
  headers: Record<string, string> | undefined,
): Record<string, string> {
  if (!headers || (url !== requested && shopOf(url) !== shopOf(requested))) return {};
  const isDowngrade = requested.protocol === 'https:' && url.protocol === 'http:';
  return Object.fromEntries(
    Object.entries(headers)
      .map(([name, value]) => [name.toLowerCase(), value] as const)
      .filter(([name]) => !RESERVED.test(name) && !(isDowngrade && name === 'authorization')),
  );
}

/** The caller's cookies choose a country or a currency, so they win over a shop's of the same name. */
export function mergeCookies(callers: string | undefined, shops: string): string {
  if (!callers) return shops;
  const nameOf = (cookie: string) => cookie.split('=', 1)[0]?.trim();
  const taken = new Set(callers.split(';').map(nameOf));
  return [callers, ...shops.split('; ').filter((cookie) => !taken.has(nameOf(cookie)))].join('; ');
}

/** A script says what it sends and accepts. In all else the caller has the last word. */
export function withScriptHeaders(callers: Record<string, string>, scripts: Record<string, string>) {
  const { accept, 'content-type': contentType, ...decisive } = callers;
  const { 'user-agent': userAgent, cookie, ...own } = scripts;
  return { ...own, ...decisive, ...(cookie && { cookie: mergeCookies(callers.cookie, cookie) }) };
}
