import { createHash } from 'node:crypto';
import type { Offer } from '#reading/model';

/** Edits a page's bytes, held as Latin-1, knowing its offer. An edit that finds nothing to change is not counted. */
export type Change = (html: string, offer: Offer & { price: string }) => string;

const utf8 = (text: string) => Buffer.from(text).toString('latin1');
const UNSEEN = /(<script\b.*?<\/script>|<style\b.*?<\/style>|<[^>]*>)/is;

export function inText(html: string, edit: (text: string) => string): string {
  return html
    .split(UNSEEN)
    .map((part, at) => (at % 2 ? part : edit(part)))
    .join('');
}

function inMarkup(html: string, edit: (markup: string) => string): string {
  return html
    .split(UNSEEN)
    .map((part, at) => (at % 2 ? edit(part) : part))
    .join('');
}

/** The whole part of a price, however it is grouped, where its cents or no other digits follow. */
function wholePart(price: string): RegExp {
  const [whole = '', cents = ''] = price.split('.');
  const grouped = whole.replace(/\B(?=(?:\d{3})+$)/g, "(?:[., ']|\xc2\xa0)?");
  const ending =
    Number(cents) > 0 ? `(?=[.,]${cents.replace(/0+$/, '')}|[.,]?$)` : '(?![\\w%]|[.,]\\d*[1-9])';
  return new RegExp(`(?<![\\w.,#/-])${grouped}${ending}`, 'g');
}

const scaled = (price: string, factor: number) => String(Math.max(1, Math.floor(Number(price) * factor)));
const reprice =
  (factor: number) =>
  (text: string, { price }: { price: string }) =>
    text.replace(wholePart(price), scaled(price, factor));

function startSale(
  html: string,
  offer: { price: string },
  wrap: (old: string, sale: string) => string,
  only?: number,
): string {
  let seen = 0;
  return inText(html, (text) => {
    const sale = reprice(0.7)(text, offer);
    return sale !== text && text.trim().length < 30 && (only === undefined || seen++ === only)
      ? wrap(text, sale)
      : text;
  });
}

const struck = (old: string, sale: string) => `<del>${old}</del> <ins>${sale}</ins>`;
const afterTitle = (html: string, added: string) => html.replace(/<\/h1>/i, (tag) => tag + added);

/** Changes after which a pattern must step aside, unless scratch too reads the same offer. */
export const CHANGES: Record<string, Change> = {
  'price falls': reprice(0.8),
  'price rises by a digit': reprice(11),
  'price falls by a digit': reprice(0.09),
  'only the shown price falls': (html, offer) => inText(html, (text) => reprice(0.8)(text, offer)),
  'only the declared price falls': (html, offer) => inMarkup(html, (markup) => reprice(0.8)(markup, offer)),
  'sale starts, markup stays': (html, offer) => startSale(html, offer, struck),
  'sale starts, markup follows': (html, offer) =>
    inMarkup(startSale(html, offer, struck), (markup) => reprice(0.7)(markup, offer)),
  'sale starts in the first place only': (html, offer) => startSale(html, offer, struck, 0),
  'sale starts in the second place only': (html, offer) => startSale(html, offer, struck, 1),
  'sale price is added': (html, offer) =>
    startSale(html, offer, (old, sale) => `${old}<b class="sale">${sale}</b>`),
  'sale price under the title': (html, { price, currency }) =>
    afterTitle(html, `<p class="sale-price">Now ${currency} ${scaled(price, 0.7)}</p>`),
  'sold out in the markup': (html) =>
    html
      .replace(/InStock|\bin ?stock(?=")/g, 'OutOfStock')
      .replaceAll('"available":true', '"available":false'),
  'sold out under the title': (html) => afterTitle(html, '<p>Sold out</p>'),
  'sold out on the button': (html) =>
    inText(html, (text) =>
      text.replace(
        /add to (?:cart|bag|basket)|in den (?:warenkorb|einkaufswagen)|ajouter au panier/i,
        'Sold out',
      ),
    ),
  'buttons are disabled': (html) => html.replace(/<(button|input)\b/gi, '<$1 disabled'),
  'another currency sign': (html) =>
    inText(html, (text) => text.replace(new RegExp(`\\$|${utf8('€|£')}`, 'g'), 'CHF ')),
  'another currency code': (html, { currency }) =>
    html.replaceAll(currency ?? 'USD', currency === 'CAD' ? 'AUD' : 'CAD'),
  'another language': (html) => html.replace(/(<html[^>]*\slang=")[^"]*/i, '$1en-NZ'),
  'another SKU': (html, { sku }) =>
    sku ? html.replaceAll(sku, `${sku.slice(0, -1)}${sku.endsWith('7') ? 8 : 7}`) : html,
  'another name': (html, { title }) => html.replaceAll(utf8(title?.split(' ')[0] ?? '\0'), 'Other'),
  'new JSON-LD': (html, { title }) =>
    `${html}<script type="application/ld+json">${utf8(JSON.stringify({ '@type': 'Product', name: title, sku: 'N1', offers: { price: 3, availability: 'OutOfStock' } }))}</script>`,
  'a redesign': (html) => html.replaceAll('class="', 'class="v2 ').replace(/<(\/?)span/g, '<$1div'),
  'a bot wall': () => '<html><title>Just a moment...</title><body>Checking your browser</body></html>',
};

/** Other hexadecimal digits of the same length and kinds, the same for the same token. */
function reroll(token: string): string {
  const random = createHash('sha512').update(token).digest();
  return token.replace(
    /[\da-f]/g,
    (digit, at) => (/\d/.test(digit) ? '0123456789' : 'abcdefabcd')[(random[at % 64] ?? 0) % 10] ?? digit,
  );
}

/** Replaces tokens, but not those that are a part of the offer, such as the hash in its image's address. */
const renew =
  (token: RegExp, next: (old: string) => string): Change =>
  (html, offer) => {
    const own = Object.values(offer).join(' ');
    return html.replace(token, (old) => (own.includes(old) ? old : next(old)));
  };

export const TOKEN_IN_TAG = /((?:\snonce|(?:csrf|token|form_key)[^<>]{0,40}\s(?:value|content))=")[^"]+/gi;
export const TOKEN_IN_SCRIPT =
  /((?:nonce|token|csrf|(?:request|session|trace)_?id)["']?\s?[:=]\s?["'])[\w+/=.-]{8,}(?=["'])/gi;

/** What differs between two requests for one page. A pattern should go on answering. */
export const REQUEST_NOISE: Record<string, Change> = {
  'nonces and tokens': (html) =>
    html.replace(TOKEN_IN_TAG, '$1Zx9_-q+Lm/4=').replace(TOKEN_IN_SCRIPT, '$1k3J9x-77aQ'),
  timestamps: (html) =>
    html.replace(/<script\b.*?<\/script>|<!--.*?-->/gis, (unseen) =>
      unseen
        .replace(/(?<=(?::|(?<![?&]v)=|\() ?"?|<!--[^<>]{0,80} )1[5-7](?=\d{8}(?:\d{3})?\b)/g, '18')
        .replace(/\b20\d\d-\d\d-\d\d([T ])\d\d:\d\d/g, '2031-02-03$104:05'),
    ),
  'versions of assets': (html) =>
    html.replace(
      /(<(?:script|link)\s[^<>]*\.(?:js|css)\?\w+=)[\w.]+/g,
      (_, opening) => `${opening}9f3c1a7e52`,
    ),
};

/** Wider changes that leave the offer alone. A pattern may step aside for them. */
export const NOISE: Record<string, Change> = {
  'every hash and UUID': renew(
    /\b(?=\d*[a-f])(?=[a-f]*\d)(?:[\da-f]{16,128}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\b/g,
    reroll,
  ),
  'every number like a time': renew(/\b1[5-7]\d{8}(?:\d{3})?\b/g, (old) => `18${old.slice(2)}`),
  'added recommendations': (html) =>
    html.replace(
      /<footer\b|<\/body>/i,
      '<section class="related"><h2>You may also like</h2><a href="/p/other">Blue mug</a> <span class="price">$7.77</span></section>$&',
    ),
};
