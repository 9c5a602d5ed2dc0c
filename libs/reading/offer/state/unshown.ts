import { findMoney, parseMachineAmount } from '#base/money';
import { type Element, lineage, namePattern, namesOf, writtenText } from '#reading/page';
import type { DeclaredProduct } from '../markup/product.js';
import type { Scene } from '../scene.js';
import { hintsOf } from '../territory.js';
import { elementsNear } from '../visible/title.js';

const PRICE_ATTRIBUTES = [
  'data-final-price',
  'data-sale-price',
  'data-price-amount',
  'data-product-price',
  'data-price',
];
const PLAIN_PRICE_NAME = /(?:^|\s)(?:(?:product|current|final|sale|our)-)?price\s/;
const QUALIFIED_NAME = namePattern('old|was|compare|regular|list|rrp|unit|shipping|member|monthly');
// In characters of visible text, tuned on the corpus.
const NEAR_TITLE_CHARS = 400;

/** The amount in a `data-price` attribute or the like. A whole number may count cents, unless it is known not to. */
export function attributePrice(
  { attribs, tagName }: Element,
  locale: string | undefined,
  countsUnits = false,
): string | null {
  const isField = tagName === 'input' && /^(?:product[-_]?)?price$/i.test(attribs.name ?? attribs.id ?? '');
  const written = isField ? attribs.value : PRICE_ATTRIBUTES.map((name) => attribs[name]).find(Boolean);
  return written && (countsUnits || /\d[.,]\d\d$/.test(written))
    ? parseMachineAmount(written, hintsOf(locale, null))
    : null;
}

/** The one price that waits near the title, in an attribute or a hidden element, for a script to show it. */
export function readUnshownPrice({ page, title, regions, territory, button }: Scene): DeclaredProduct[] {
  if (!title || !button) return [];
  const found = elementsNear(page, title, NEAR_TITLE_CHARS).flatMap((element) => {
    const { attribs, tagName, hidden, firstRun, endRun } = element;
    if (tagName === 'option' || /^(?:radio|checkbox)$/.test(attribs.type ?? '')) return [];
    const isPriceBox = (hidden || firstRun === endRun) && PLAIN_PRICE_NAME.test(namesOf(element));
    const text = isPriceBox ? (attribs['aria-label'] ?? writtenText(page, element)) : '';
    const money = findMoney(text, hintsOf(territory.locale, territory.currencies[0])).find(
      ({ start, end }) => end - start === text.length,
    );
    const amount = money?.amount ?? attributePrice(element, territory.locale);
    if (!amount || Number(amount) === 0 || regions.of(element)) return [];
    const isQualified = (box: Element) =>
      /^(?:template|s|del)$/.test(box.tagName) || QUALIFIED_NAME.test(namesOf(box));
    return lineage(element).slice(0, 3).some(isQualified)
      ? []
      : { amount, currency: money?.currency ?? null, span: element.source };
  });
  const [first] = found;
  const isSole = first && found.every(({ amount }) => Number(amount) === Number(first.amount));
  return isSole ? [{ source: 'unshown', span: first.span, offers: [first] }] : [];
}
