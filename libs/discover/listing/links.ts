import { type Element, type Page, parseUrl } from '#extract';

const NOT_A_PAGE =
  /\.(?:jpe?g|png|webp|gif|pdf)$|add[-_]?to[-_]?(?:cart|basket|bag|compare|wish)|(?<![a-z])(?:cart|basket|checkout|wishlist|compare|login|sign-?in)(?:[/.?&=]|$)/i;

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

/** Returns the product page that an element links to, if it may be one. */
export function productLinkOf(page: Page): (element: Element) => URL | null {
  const resolve = resolverOf(page);
  return ({ tagName, attribs }) => {
    const written = tagName === 'a' ? attribs.href : (attribs['data-href'] ?? attribs['data-product-url']);
    const url = written?.startsWith('#') ? null : resolve(written);
    return url && withoutHash(url) !== withoutHash(page.url) && !NOT_A_PAGE.test(url.pathname + url.search)
      ? url
      : null;
  };
}
