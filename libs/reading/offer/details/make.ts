import { decodeHTML } from 'entities';
import { checkedGtin } from '#base/gtin';
import { fold } from '#base/text';
import { lineage, namesOf } from '#reading/page';
import { BRAND_LABEL, MODEL_LABEL, NO_VALUE } from '../vocabulary/labels.js';
import { clue, type Detail, type Sieve } from './detail.js';
import { declared, labelled } from './view.js';

const MAX_NAME_CHARS = 60;
const MAX_BRAND_WORDS = 5;
const BRAND_NAME = /(?:^| )(?:product|pdp|item)-(?:brand|vendor|manufacturer)(?:-name|-link)? /;

export const NOT_A_NAME: Sieve<string> = {
  name: 'not-a-name',
  reason: 'It is a placeholder, an address or a sentence.',
  discards: (name) =>
    name.length > MAX_NAME_CHARS ||
    !/[\p{L}\d]/u.test(name) ||
    /:\/\/|\{\{/.test(name) ||
    NO_VALUE.whole.test(fold(name)),
};

export const BRAND: Detail<string> = {
  finders: [
    {
      name: 'declared',
      reason: 'The markup gives it as the brand.',
      // Some plug-ins escape a name that was stored escaped.
      offers: ({ products }) =>
        products.map(({ brand, source }) => clue(brand && decodeHTML(decodeHTML(brand)), source)),
    },
    {
      name: 'labelled',
      reason: 'The page labels it as the brand.',
      offers: (view) => labelled(view, BRAND_LABEL),
    },
    {
      name: 'named',
      reason: 'It stands by the title, in an element that is called the brand.',
      offers: ({ lines }) =>
        lines.map(
          ({ text, element }) =>
            !text.includes(':') &&
            lineage(element)
              .slice(0, 2)
              .some((box) => box.endRun - box.firstRun === 1 && BRAND_NAME.test(namesOf(box))) &&
            clue(text),
        ),
    },
  ],
  sieves: [
    NOT_A_NAME,
    {
      name: 'id-of-a-brand',
      reason: 'It is a number that the title does not have.',
      discards: (brand, { offer }) => /^\d+$/.test(brand) && !offer.title?.includes(brand),
    },
    {
      name: 'product-name',
      reason: "It is the product's own name.",
      discards: (brand, { offer }) =>
        brand.split(' ').length > MAX_BRAND_WORDS ||
        (brand.includes(' ') && fold(brand) === fold(offer.title ?? '')),
    },
  ],
};

export const MODEL: Detail<string> = {
  finders: [
    {
      name: 'declared',
      reason: "The markup gives it as the maker's part number.",
      offers: (view) => declared(view, 'model'),
    },
    {
      name: 'labelled',
      reason: "The page labels it as the model or the maker's part number.",
      offers: (view) => labelled(view, MODEL_LABEL),
    },
  ],
  sieves: [
    NOT_A_NAME,
    {
      name: 'no-digit',
      reason: 'Without a digit, it names a range or a kind of product.',
      discards: (model) => !/\d/.test(model),
    },
    {
      name: 'another-code',
      reason:
        "It is the barcode, the title or the shop's own number, which themes put there for want of one.",
      discards: (model, view) =>
        checkedGtin(model) !== null ||
        model === view.offer.title ||
        (/^\d+$/.test(model) &&
          declared(view, 'sku').some((sku) => sku?.value === model) &&
          !labelled(view, MODEL_LABEL).some(({ value }) => value === model)),
    },
  ],
};
