import { type Element, type Page, parseUrl } from '#reading/page';

const NOT_A_PAGE =
  /\.(?:jpe?g|png|webp|gif|pdf)$|add[-_]?to[-_]?(?:cart|basket|bag|compare|wish)|=buy_?now|[/=?&](?:(?:shopping|my)[-_]?)?(?:cart|basket|checkout|wishlist|compare|login|sign-?in)(?:[/.?&=]|$)/i;
const VARIANT_PARAMETER = /^(?:variant|colou?r|size|dwvar_|attribute_)/i;

/** Returns the http(s) address that a page means by a link. */
export function resolverOf(page: Page): (written: string | null | undefined) => URL | null {
  const base =
    parseUrl(page.elements.find(({ tagName }) => tagName === 'base')?.attribs.href, page.url) ?? page.url;
  return (written) => {
    const url = parseUrl(written?.trim(), base);
    return url && /^https?:$/.test(url.protocol) ? url : null;
  };
}

export const withoutHash = (url: URL | null) => url && url.origin + url.pathname + url.search;

/** One key for the links to all of a product's variants. */
export function productOf(url: URL | null): string | null {
  if (!url) return null;
  const query = url.search.slice(1).split('&');
  return `${url.origin}${url.pathname}?${query.filter((pair) => !VARIANT_PARAMETER.test(pair)).join('&')}`;
}

/** Returns the product page that an element links to, if it may be one. */
export function productLinkOf(page: Page): (element: Element) => URL | null {
  const resolve = resolverOf(page);
  const known = new Map<string, URL | null>();
  return ({ tagName, attribs }) => {
    const written = tagName === 'a' ? attribs.href : (attribs['data-href'] ?? attribs['data-product-url']);
    if (!written || written.startsWith('#')) return null;
    if (!known.has(written)) {
      const url = resolve(written);
      const isOther = url && withoutHash(url) !== withoutHash(page.url);
      known.set(written, isOther && !NOT_A_PAGE.test(url.pathname + url.search) ? url : null);
    }
    return known.get(written) ?? null;
  };
}
