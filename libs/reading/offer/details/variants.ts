import { decodeHTML } from 'entities';
import { checkedGtin } from '#base/gtin';
import { normalizeAmount } from '#base/money';
import type { Variant } from '#reading/model';
import type { Claim } from '../markup/claims.js';
import type { DeclaredOffer } from '../markup/product.js';
import { readPricedOptions } from '../state/options.js';
import { clue, type Detail } from './detail.js';
import type { View } from './view.js';

// A reading is stored with every watch of its page. Few products have more.
const MAX_VARIANTS = 250;
const MAX_TEXT_CHARS = 200;

const cut = (text: string | null | undefined) => (text ? decodeHTML(text.slice(0, MAX_TEXT_CHARS)) : null);

/** One for each variant that has an ordinary price in the offer's currency. None unless there are several. */
function variantsOf(offers: DeclaredOffer[], { offer: { currency } }: View): Variant[] | null {
  const byCode = new Map<string, Variant>();
  const isOrdinary = ({ amount, terms, highAmount, ...offer }: DeclaredOffer) =>
    Number(amount) > 0 &&
    !highAmount &&
    (!terms || terms === 'stale' || terms === 'net') &&
    (offer.currency ?? currency) === (currency ?? offer.currency);
  for (const offer of offers.filter(isOrdinary)) {
    const code = [
      offer.sku,
      offer.gtin,
      offer.model,
      offer.name,
      offer.keys,
      offer.seller ? null : offer.url,
    ].join();
    const isNamed =
      offer.sku || offer.gtin || offer.name || offer.keys?.length || /[?#]/.test(offer.url ?? '');
    if (!isNamed || byCode.has(code) || byCode.size >= MAX_VARIANTS) continue;
    byCode.set(code, {
      name: cut(offer.name),
      sku: cut(offer.sku),
      gtin: checkedGtin(offer.gtin),
      ...(offer.model && { model: cut(offer.model) ?? undefined }),
      price: normalizeAmount(offer.amount as string, currency),
      availability: offer.availability ?? null,
    });
  }
  return byCode.size > 1 ? [...byCode.values()] : null;
}

/** Variants that are written as products of their own have their codes there. */
const withCodes = ({ offer, product }: Claim): DeclaredOffer =>
  product.offers.length > 1
    ? offer
    : {
        ...offer,
        name: offer.name ?? product.name ?? null,
        sku: offer.sku ?? product.sku ?? null,
        gtin: offer.gtin ?? product.gtin ?? null,
        model: offer.model ?? product.model ?? null,
      };

function declaredVariants(view: View) {
  const own = view.claims.filter(({ isOfMainProduct }) => isOfMainProduct);
  const lists = [...new Set(own.map(({ source }) => source))]
    .flatMap(
      (source) =>
        clue(variantsOf(own.filter((claim) => claim.source === source).map(withCodes), view), source) ?? [],
    )
    .sort((first, second) => second.value.length - first.value.length);
  const [fullest, ...others] = lists.map(({ value }) => value);
  // One source has the barcodes, and another the names or the stock.
  for (const other of others)
    for (const variant of fullest ?? []) {
      const [same, second] = other.filter(({ sku }) => sku && sku === variant.sku);
      if (!same || second) continue;
      variant.name ??= same.name;
      variant.gtin ??= same.gtin;
      if (same.model) variant.model ??= same.model;
      variant.availability ??= same.availability;
    }
  return lists;
}

export const VARIANTS: Detail<Variant[]> = {
  finders: [
    {
      name: 'declared',
      reason: "The markup or the shop system's data lists them.",
      offers: declaredVariants,
    },
    {
      name: 'priced-options',
      reason: 'The options of a picker carry their prices.',
      isLastResort: true,
      offers: (view) => readPricedOptions(view).map(({ offers }) => clue(variantsOf(offers, view))),
    },
    {
      name: 'in-state',
      reason: "The page has a picker, and its script data lists the product's variants.",
      isLastResort: true,
      offers: (view) =>
        view.pickers().length > 0
          ? view.inState().map(({ offers }) => clue(variantsOf(offers, view)))
          : [],
    },
  ],
  sieves: [
    {
      name: 'none-at-this-price',
      reason: 'None of them has the price of the page, so theirs are on other terms or in another unit.',
      discards: (variants, { chosen }) =>
        !!chosen && !variants.some(({ price }) => Number(price) === Number(chosen.amount)),
    },
  ],
};
