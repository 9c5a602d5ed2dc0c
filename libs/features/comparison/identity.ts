import { gtinKey, itemOfGtin } from '#base/gtin';
import { compareAmounts } from '#base/money';
import { settlementOf, type Variant } from '#reading/model';
import type { Offered } from './facts.js';
import { isGarmentSize, measured, type Sized, sizeIn, sizeOf } from './sizes.js';

/** What tells a product of ours from its other variants. */
export interface Codes extends Sized {
  gtin: string | null;
  model: string | null;
}

type Coded = Partial<Pick<Variant, 'gtin' | 'sku'>> & { model?: string | null | undefined };

const wordsOf = (text: string | null | undefined) => text?.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const keyOf = (model: string | null | undefined) => wordsOf(model).join('');

export const hasGtin = ({ gtin }: Coded, ours: Codes) =>
  !!gtin && !!ours.gtin && gtinKey(gtin) === gtinKey(ours.gtin);

function hasOtherGtin({ gtin }: Coded, ours: Codes): boolean {
  if (!gtin || !ours.gtin || gtin === ours.gtin) return false;
  const [theirs, own] = [itemOfGtin(gtin), itemOfGtin(ours.gtin)];
  return !!theirs && !!own && theirs !== own;
}

const hasModel = (one: Coded, ours: Codes) =>
  !!keyOf(ours.model) &&
  [one.model, one.sku].map(keyOf).includes(keyOf(ours.model)) &&
  !hasOtherGtin(one, ours);

const names = (text: string | null | undefined, model: string | null) =>
  ` ${wordsOf(text).join(' ')} `.includes(` ${wordsOf(model).join(' ')} `);

/** Where the title has it, the page is about that model, and an option that names it is a part for it. */
const namesModel = (one: Variant, ours: Codes, { title }: Offered) =>
  /\d/.test(ours.model ?? '') &&
  names(one.name, ours.model) &&
  !names(title, ours.model) &&
  !hasOtherGtin(one, ours);

/** Such as FJ-100-S beside our FJ-100-XL. */
function hasSisterModel({ model, sku }: Variant, ours: Codes): boolean {
  const own = wordsOf(ours.model);
  const stem = (words: string[]) => words.slice(0, -1).join();
  return (
    own.length > 1 &&
    [model, sku].map(wordsOf).some((words) => stem(words) === stem(own) && words.at(-1) !== own.at(-1))
  );
}

const hasSize = (one: Variant, ours: Codes) =>
  sizeIn(one.name, true) === sizeOf(ours) && !hasOtherGtin(one, ours) && !hasSisterModel(one, ours);

/** Whether the page's own codes show its offer to be our product's. */
export const isIdentified = (offer: Coded, ours: Codes) => hasGtin(offer, ours) || hasModel(offer, ours);

/** The codes by which a product's variant is sought, the surest first. */
export const codesOf = (ours: Codes) => ({
  gtin: ours.gtin && gtinKey(ours.gtin),
  model: keyOf(ours.model) || null,
  size: sizeOf(ours),
});

/** Whether two products of ours can be told apart among a page's variants. */
export function areDistinct(first: Codes, second: Codes): boolean {
  const [a, b] = [codesOf(first), codesOf(second)];
  if (a.gtin && b.gtin) return a.gtin !== b.gtin;
  return (['model', 'size'] as const).some((code) => a[code] && b[code] && a[code] !== b[code]);
}

const WAYS = [
  ['gtin', hasGtin],
  ['model', hasModel],
  ['model', namesModel],
  ['size', hasSize],
] as const;

/** A code that all variants share is the range's. One that several share at different prices leaves the next to choose among them. */
function variantOf(offer: Offered, ours: Codes) {
  const { variants = [] } = offer;
  if (variants.length === 0) return null;
  const codes = codesOf(ours);
  let left = variants;
  for (const [by, fits] of WAYS) {
    const code = codes[by];
    const found = code ? left.filter((one) => fits(one, ours, offer)) : [];
    const variant = found.find(({ availability }) => availability === 'InStock') ?? found[0];
    if (!variant?.price || !code || found.length === left.length) continue;
    if (found.every(({ price }) => price === variant.price))
      return { ...variant, price: variant.price, code };
    left = found;
  }
  return null;
}

/** The offer of our product's variant, if the page lists it. What the page says of the one that it shows is dropped. */
export function followVariant<Page extends Offered>(offer: Page, ours: Codes): Page | null {
  const { variants = [], variant: followed } = offer;
  const variant = variantOf(offer, ours);
  if (!variant) return null;
  const { name, code, price, sku, gtin, availability } = variant;
  if (followed?.code === code) return offer;
  const found = { ...offer, variant: { name, code, shownPrice: followed?.shownPrice ?? offer.price } };
  const isSamePrice = compareAmounts(price, offer.price) === 0;
  const isShown = gtin && offer.gtin ? gtinKey(gtin) === gtinKey(offer.gtin) : !!sku && sku === offer.sku;
  if (isShown && isSamePrice) return found;

  const packOf = (one: Variant) => measured(one.name).pack;
  return {
    ...found,
    ...{ price, sku, gtin, availability, sellers: [] },
    model: variant.model ?? null,
    quantity: variants.some(packOf) ? packOf(variant) : offer.quantity,
    // Delivery may be free only from some amount.
    ...(+price < +offer.price && Number(offer.shipping) === 0 && { shipping: null }),
    ...(!isSamePrice && { regularPrice: null, couponPrice: null }),
  };
}

/**
 * Null unless the offer is provably another product's. Then it says why, and gives the `settlement` that a
 * person leaves by saying that it is ours all the same, which holds for these codes alone.
 */
export function mismatchOf(offer: Offered, ours: Codes): { reason: string; settlement: string } | null {
  const mismatch = (reason: string, theirs: string | null | undefined) => ({
    reason,
    settlement: settlementOf('other-product', `${theirs} ${Object.values(codesOf(ours)).find(Boolean)}`),
  });
  const { variants = [], gtin, price } = offer;
  const variant = variantOf(offer, ours);
  const own = variant ? [variant] : variants.filter((one) => hasGtin(one, ours));
  if (own.length > 0)
    return own.some((one) => one.price && compareAmounts(one.price, price) === 0)
      ? null
      : mismatch(`It reads another variant's price; ours is at ${own[0]?.price}.`, 'variant');
  if (hasGtin(offer, ours)) return null;

  const areAll = (isOther: (one: Variant) => boolean) => variants.length > 0 && variants.every(isOther);
  const unlisted = (what: string) =>
    mismatch(`None of its variants has our ${what}.`, gtin ?? variants[0]?.gtin ?? 'variants');
  if (areAll((one) => hasOtherGtin(one, ours))) return unlisted(`GTIN, ${ours.gtin}`);
  if (hasOtherGtin(offer, ours)) return mismatch(`Its GTIN is ${gtin}; ours is ${ours.gtin}.`, gtin);
  // These say less than a GTIN, so they count only where the choice of a variant changes the price.
  if (areAll((one) => one.price === price)) return null;
  if (areAll((one) => hasSisterModel(one, ours))) return unlisted(`model number, ${ours.model}`);
  const isOtherGarment = ({ name }: Variant) =>
    isGarmentSize(sizeIn(name, true)) && sizeIn(name, true) !== sizeOf(ours);
  return areAll(isOtherGarment) && isGarmentSize(sizeOf(ours)) ? unlisted(`${sizeOf(ours)}`) : null;
}
