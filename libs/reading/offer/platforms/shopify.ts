import { isCurrencyCode, parseMachineAmount } from '#base/money';
import {
  asList,
  asText,
  isObject,
  type JsonObject,
  literalAfter,
  objectsIn,
  type Page,
  parseLooseJson,
  type Span,
} from '#reading/page';
import type { DeclaredOffer, DeclaredProduct } from '../markup/product.js';
import type { Platform } from './platform.js';
import { availabilityOfFlag, fromMinorUnits, textsOf } from './values.js';

const MARKER = /"variants"\s?:/;
const ANY_PRICE = /"price"/;
const AJAX_PATH = /\/products\/[^/]+\.js$/;
// Keys that other platforms do not put beside a `handle`. Apps and themes often write only some of them.
const OWN_KEYS = ['compare_at_price', 'price_min', 'price_varies', 'option1', 'public_title'];
const MAX_SCRIPTS = 8;

/** A response of `/products/x.js` or `/products/x.json`. Its `handle` may be a translation, or a newer one. */
function readResponse({ source, url }: Page): DeclaredProduct[] {
  return source
    .scriptsWith(ANY_PRICE, ({ parent }) => !parent)
    .flatMap(({ element, text }) => {
      const root = parseLooseJson(text);
      const node = isObject(root) && (root.product ?? root);
      const isProduct = isObject(node) && (AJAX_PATH.test(url?.pathname ?? '') || isShopifyProduct(node));
      return isProduct ? productOf(node, element.source) : [];
    });
}

/** A response; else a theme's product JSON, which knows the stock; else the analytics object of every Shopify page. */
function readShopify(page: Page): DeclaredProduct[] {
  const answered = readResponse(page);
  if (answered.length > 0) return answered;
  const scripts = page.source.scriptsWith(MARKER);
  const handle = /\/products\/([^/.]+)/.exec(page.url?.pathname ?? '')?.[1]?.toLowerCase();
  const isOfPage = (node: JsonObject) =>
    !handle || new URL(`https://shop/${node.handle}`).pathname.slice(1).toLowerCase() === handle;
  const themed = scripts
    .filter(
      ({ element, text }) =>
        /json/.test(element.attribs.type ?? '') && OWN_KEYS.some((key) => text.includes(`"${key}"`)),
    )
    .slice(0, MAX_SCRIPTS)
    .flatMap(({ element, text }) =>
      objectsIn(parseLooseJson(text))
        .filter(({ node }) => isShopifyProduct(node) && isOfPage(node))
        .map(({ node }) => productOf(node, element.source)),
    );
  if (themed.length > 0) return handle ? themed.slice(0, 1) : themed;
  const analytics = scripts.find(
    ({ text }) => text.includes('ShopifyAnalytics') && text.includes('var meta ='),
  );
  const meta = analytics && literalAfter(analytics.text, /var meta =\s*/);
  return analytics && isObject(meta) && isObject(meta.product)
    ? [productOf(meta.product, analytics.element.source)]
    : [];
}

function isShopifyProduct(node: JsonObject): boolean {
  const hasOwnKey = (part: unknown) => isObject(part) && OWN_KEYS.some((key) => key in part);
  return (
    typeof node.handle === 'string' &&
    Array.isArray(node.variants) &&
    [node, ...node.variants].some(hasOwnKey)
  );
}

/**
 * Liquid and `/products/x.js` write a whole number of hundredths, even of yen. `/products/x.json` writes a
 * decimal string, in which a point never groups thousands.
 */
function amountOf(value: unknown): string | null {
  if (Number.isInteger(value)) return fromMinorUnits(value);
  return parseMachineAmount(/^\d+\.\d+$/.test(asText(value) ?? '') ? Number(value) : value);
}

function shopifyOffers(product: JsonObject): DeclaredOffer[] {
  return asList(product.variants ?? product)
    .filter(isObject)
    .map((variant) => {
      const currency = asText(variant.price_currency);
      return {
        amount: amountOf(variant.price),
        regularAmount: amountOf(variant.compare_at_price),
        currency: currency && isCurrencyCode(currency) ? currency : null,
        availability: availabilityOfFlag(variant.available),
        name: asText('public_title' in variant ? variant.public_title : variant.title),
        sku: asText(variant.sku),
        gtin: asText(variant.barcode),
        keys: textsOf(variant.id, variant.option1, variant.option2, variant.option3),
      };
    });
}

function productOf(product: JsonObject, span: Span): DeclaredProduct {
  return {
    source: 'shopify',
    span,
    name: asText(product.title),
    brand: asText(product.vendor),
    offers: shopifyOffers(product),
  };
}

export const SHOPIFY: Platform = {
  read: readShopify,
  offersIn: (node) => (isShopifyProduct(node) ? shopifyOffers(node) : []),
  // Dawn, and the themes that are built on it.
  styles: `
    .price__badge-sold-out, .price__badge--sold-out, .price__badge-sale, .price .price__sale { display: none }
    .price--sold-out .price__badge-sold-out, .price--sold-out .price__badge--sold-out { display: block }
    .price.price--on-sale .price__sale { display: block }
    .price--on-sale .price__regular { display: none }
    .price--on-sale .price-item--regular { text-decoration: line-through }
  `,
};
