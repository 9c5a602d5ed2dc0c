import { parseMachineAmount } from '#base/money';
import { asList, asText, isObject, type JsonObject, openingTag, type Page, parseLooseJson, carrying } from '#reading/page';
import type { DeclaredProduct } from '../markup/product.js';
import { availabilityOfFlag, textsOf } from './values.js';

const attributesOf = ({ attributes }: JsonObject) => Object.values(isObject(attributes) ? attributes : {});

/** The variations that a variable product's form carries. */
export function readWooCommerce(page: Page): DeclaredProduct[] {
  const form = carrying(page, 'data-product_variations').find(({ attribs }) => attribs['data-product_variations']);
  if (!form) return [];
  const variations = asList(parseLooseJson(form.attribs['data-product_variations'] ?? '')).filter(isObject);
  const offers = variations.map((variation) => ({
    amount: parseMachineAmount(variation.display_price),
    regularAmount: parseMachineAmount(variation.display_regular_price),
    availability: availabilityOfFlag(variation.is_in_stock),
    name: textsOf(...attributesOf(variation)).join(' / '),
    sku: asText(variation.sku),
    keys: textsOf(variation.variation_id, ...attributesOf(variation)),
  }));
  return [{ source: 'woocommerce', span: openingTag(form), element: form, offers }];
}
