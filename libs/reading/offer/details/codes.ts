import { checkedGtin } from '#base/gtin';
import { fold } from '#base/text';
import { type Phrases, plainText, runAt } from '#reading/page';
import { asKey, codesInPath } from '../markup/variant.js';
import { marketplaceItemId } from '../platforms/marketplaces.js';
import { elementsNear } from '../visible/title.js';
import { GTIN_LABEL, SKU_LABEL } from '../vocabulary/labels.js';
import { type Clue, clue, type Detail } from './detail.js';
import { declared, labelled, type View } from './view.js';

// In characters of visible text, tuned on the corpus.
const CHARS_BEFORE_TITLE = 200;
const CHARS_AFTER_TITLE = 4000;
const FORM_REACH_CHARS = 1500;
const MAX_SKU_CHARS = 100;
const CODE = /(?<![\w./-])(?=[\w./-]{0,30}\d)\w[\w./-]{1,38}\w(?![\w%])/g;
const SKU_ATTRIBUTE = [
  'data-product-sku',
  'data-sku',
  'data-product_sku',
  'data-item-number',
  'data-product-code',
];
const ID_PARAMETER = /^(?:pid|sku|(?:products?|item|goods|article|prod)_?(?:id|no|code))$/i;

/** The first code near the title that follows one of `labels`, as in "Item no: 4711", or else one in a table further down. */
function labelledCodes(view: View, labels: Phrases): (Clue<string> | null)[] {
  const { page, title, regions } = view;
  const from = Math.max(0, (title?.start ?? 0) - CHARS_BEFORE_TITLE);
  const text = page.visible.text.slice(from, from + CHARS_AFTER_TITLE);
  for (const { 0: code, index } of text.matchAll(CODE)) {
    const lead = text.slice(Math.max(0, index - 40), index).replace(/[\s:：#.\u2502]+$/, '');
    const label = fold(plainText(lead.slice(lead.lastIndexOf('\n') + 1)));
    const found = labels.ending.exec(label);
    // "Use code SAVE10" and "postal code 1010" end in a label too.
    if (
      !found ||
      (found[0].length <= 6 && found[0] !== 'sku' && /\p{L} $/u.test(label.slice(0, found.index)))
    )
      continue;
    if (!regions.of(runAt(page.visible, from + index).element)) return [clue(code, `${label} ${code}`)];
  }
  return labelled(view, labels).filter(({ value }) => /^[\w./-]*[\dA-Z]{2}[\w./-]*$/.test(value));
}

export const GTIN: Detail<string> = {
  finders: [
    {
      name: 'declared',
      reason: 'The markup gives it, and its check digit is right.',
      offers: (view) => declared(view, 'gtin').map((found) => clue(checkedGtin(found?.value), found?.text)),
    },
    {
      name: 'labelled',
      reason: 'The page labels it as a barcode, and its check digit is right.',
      isLastResort: true,
      offers: (view) =>
        labelledCodes(view, GTIN_LABEL).map((found) => clue(checkedGtin(found?.value), found?.text)),
    },
  ],
};

/** The one code that the product's own elements carry for scripts. */
function codeInAttributes({ page, title, regions }: View) {
  const codes = elementsNear(page, title, FORM_REACH_CHARS).flatMap((element) => {
    const { tagName, attribs } = element;
    const isField =
      tagName === 'input' && attribs.type === 'hidden' && /^(?:product[-_]?)?sku$/i.test(attribs.name ?? '');
    const code = isField ? attribs.value : SKU_ATTRIBUTE.map((name) => attribs[name]).find(Boolean);
    return code && !regions.of(element) ? code.trim() : [];
  });
  return new Set(codes).size === 1 ? clue(codes[0]) : null;
}

/** A number that ends the path or is the query's id, and that the page's own address has too. */
function codeInAddress({ page: { url, ownUrls }, chosen }: View) {
  const inQuery = [...(url?.searchParams ?? [])].find(
    ([key, value]) => ID_PARAMETER.test(key) && /\d{3}/.test(value),
  );
  const inPath = /(?:^|[/_,-])(?:[a-z](?=\d{6}))?(\d{5,14})(?:\.[a-z]{1,5})?\/?$/.exec(
    url?.pathname ?? '',
  )?.[1];
  const isOwn = (code: string) => ownUrls.every((own) => codesInPath(own).has(asKey(code)));
  return chosen && clue(inQuery?.[1] ?? (inPath && isOwn(inPath) ? inPath : null), url?.pathname);
}

export const SKU: Detail<string> = {
  finders: [
    {
      name: 'declared',
      reason: 'The markup gives it for the product.',
      offers: (view) => declared(view, 'sku'),
    },
    {
      name: 'marketplace-number',
      reason: "It is the item's number in the marketplace's address.",
      offers: ({ page }) => [clue(marketplaceItemId(page))],
    },
    {
      name: 'labelled',
      reason: 'The page labels it as the article number.',
      offers: (view) => labelledCodes(view, SKU_LABEL),
    },
    {
      name: 'in-attributes',
      reason: "The product's form or box carries it as its SKU.",
      isLastResort: true,
      offers: (view) => [codeInAttributes(view)],
    },
    {
      name: 'in-state',
      reason: "The page's script data gives it for the product at this price.",
      isLastResort: true,
      offers(view) {
        const offers = view.chosen ? view.inState().flatMap((product) => product.offers) : [];
        const own = offers.filter(({ amount, sku }) => sku && Number(amount) === Number(view.chosen?.amount));
        const selected = own.find(({ isSelected }) => isSelected);
        return [clue(selected?.sku ?? (new Set(own.map(({ sku }) => sku)).size === 1 ? own[0]?.sku : null))];
      },
    },
    {
      name: 'in-address',
      reason: "It is the number by which the shop's address names the product.",
      isLastResort: true,
      offers: (view) => [codeInAddress(view)],
    },
  ],
  sieves: [
    {
      name: 'not-a-code',
      reason: 'It is a placeholder, an address or a text.',
      discards: (sku) =>
        sku.length > MAX_SKU_CHARS || /^(?:n\/?a|none|null|undefined|0|-+|\{\{.*)$|^\w+:\/\//i.test(sku),
    },
  ],
};
