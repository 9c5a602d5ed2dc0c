import { findMoney } from '#base/money';
import { type Element, writtenText } from '#reading/page';
import { hintsOf } from '../currency/territory.js';
import type { DeclaredProduct } from '../markup/product.js';
import { textsOf } from '../platforms/values.js';
import type { Scene } from '../scene.js';
import { attributePrice } from './unshown.js';

const KEY_ATTRIBUTES = [
  'data-variant-id',
  'data-variant',
  'data-sku',
  'data-value',
  'data-size',
  'data-option',
];
const MAX_OPTIONS = 500;
const MAX_OPTION_RUNS = 6;

function isField({ tagName, attribs }: Element): boolean {
  return tagName === 'option' || (tagName === 'input' && attribs.type === 'radio');
}

/** A picker whose options carry their own prices, as variants that a URL can name. */
export function readPricedOptions({ page, regions, territory }: Scene): DeclaredProduct[] {
  const options = page.elements
    .filter((element) => isField(element) || KEY_ATTRIBUTES.some((name) => element.attribs[name]))
    .slice(0, MAX_OPTIONS)
    .flatMap((element) => {
      const { attribs, parent, next, tagName } = element;
      const label =
        tagName === 'input' ? ((parent?.tagName === 'label' ? parent : next) as Element | null) : element;
      const text = label && label.endRun - label.firstRun <= MAX_OPTION_RUNS ? writtenText(page, label) : '';
      const [money, second] = findMoney(text, hintsOf(territory.locale, territory.currencies[0]));
      const amount = second ? null : (money?.amount ?? attributePrice(element, territory.locale));
      if (!amount || text.includes('+') || regions.of(element)) return [];
      const keys = textsOf(
        attribs.value,
        text.slice(0, money?.start),
        ...KEY_ATTRIBUTES.map((name) => attribs[name]),
      );
      return { element, offer: { amount, keys } };
    });
  const [first, last] = [options[0], options.at(-1)];
  // An option that costs nothing shows that the others are surcharges.
  if (!first || !last || first === last || options.some(({ offer }) => Number(offer.amount) === 0)) return [];
  const span = { start: first.element.source.start, end: last.element.source.end };
  return [{ source: 'options', span, offers: options.map(({ offer }) => offer) }];
}
