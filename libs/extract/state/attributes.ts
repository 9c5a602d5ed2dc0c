import { parseMachineAmount } from '#money';
import { hintsOf } from '../market.js';
import type { DeclaredProduct } from '../markup/product.js';
import { startOf } from '../page/layout.js';
import type { Scene } from '../scene.js';
import { distanceTo } from '../visible/title.js';

const PRICE_ATTRIBUTES = [
  'data-final-price',
  'data-sale-price',
  'data-price-amount',
  'data-product-price',
  'data-price',
];
const NEAR_TITLE_CHARS = 400;

/** A price that waits near the title, in an attribute, for a script to show it. Whole numbers may be cents, so it needs decimals. */
export function readPriceAttributes({ page, title, regions, market }: Scene): DeclaredProduct[] {
  if (!title) return [];
  return page.elements.flatMap((element) => {
    const { attribs, tagName } = element;
    const isField = tagName === 'input' && /^(?:product[-_]?)?price$/i.test(attribs.name ?? attribs.id ?? '');
    const written = isField ? attribs.value : PRICE_ATTRIBUTES.map((name) => attribs[name]).find(Boolean);
    if (!written || !/\d[.,]\d\d$/.test(written) || tagName === 'option' || (tagName === 'input' && !isField))
      return [];
    if (distanceTo(title, startOf(page.visible, element)) > NEAR_TITLE_CHARS || regions.of(element))
      return [];
    const offers = [{ amount: parseMachineAmount(written, hintsOf(market.locale, null)) }];
    return [{ source: 'attribute', span: element.source, offers }];
  });
}
