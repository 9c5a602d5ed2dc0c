import { parseMachineAmount } from '#money';
import {
  asList,
  asText,
  isObject,
  type JsonObject,
  literalAfter,
  objectsIn,
  parseLooseJson,
} from '../markup/json.js';
import type { DeclaredProduct } from '../markup/product.js';
import type { Span } from '../page/element.js';
import type { Page } from '../page/page.js';
import { availabilityOfFlag, fromMinorUnits, textsOf } from './values.js';

const MAX_SCRIPTS = 8;

/** A theme's product JSON, which knows the stock; else the analytics object that every Shopify page has. */
export function readShopify(page: Page): DeclaredProduct[] {
  const scripts = page.scripts.filter(({ text }) => text.includes('"variants":'));
  const handle = /\/products\/([^/.]+)/.exec(page.url?.pathname ?? '')?.[1];
  const themed = scripts
    .filter(
      ({ element, text }) => /json/.test(element.attribs.type ?? '') && text.includes('"compare_at_price"'),
    )
    .slice(0, MAX_SCRIPTS)
    .flatMap(({ element, text }) =>
      objectsIn(parseLooseJson(text))
        .filter(
          ({ node }) => isProduct(node) && (!handle || encodeURIComponent(String(node.handle)) === handle),
        )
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

function isProduct({ handle, variants }: JsonObject): boolean {
  return (
    typeof handle === 'string' &&
    asList(variants).some((variant) => isObject(variant) && 'compare_at_price' in variant)
  );
}

/** Liquid writes a number of hundredths, in any currency; `/products/x.json` writes a decimal string. */
function amountOf(value: unknown): string | null {
  return typeof value === 'number' ? fromMinorUnits(value) : parseMachineAmount(value);
}

function productOf(product: JsonObject, span: Span): DeclaredProduct {
  return {
    source: 'shopify',
    span,
    name: asText(product.title),
    offers: asList(product.variants)
      .filter(isObject)
      .map((variant) => ({
        amount: amountOf(variant.price),
        regularAmount: amountOf(variant.compare_at_price),
        availability: availabilityOfFlag(variant.available),
        sku: asText(variant.sku),
        gtin: asText(variant.barcode),
        keys: textsOf(variant.id, variant.option1, variant.option2, variant.option3),
      })),
  };
}
