import { gtinKey, itemOfGtin } from '#base/gtin';
import { compareAmounts } from '#base/money';
import { settlementOf, type Variant } from '#reading/model';
import type { Offered } from './facts.js';
import { measuredOf } from './measures.js';

/** What tells a product of ours from its other variants. */
export interface Codes {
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

const namesModel = (one: Variant, ours: Codes) =>
  /\d/.test(ours.model ?? '') &&
  ` ${wordsOf(one.name).join(' ')} `.includes(` ${wordsOf(ours.model).join(' ')} `) &&
  !hasOtherGtin(one, ours);

/** Whether the page's own codes show its offer to be our product's. */
export const isIdentified = (offer: Coded, ours: Codes) => hasGtin(offer, ours) || hasModel(offer, ours);

/** The codes by which a product's variant is sought, the surest first. */
export const codesOf = ({ gtin, model }: Codes) => ({
  gtin: gtin && gtinKey(gtin),
  model: keyOf(model) || null,
});

/** Whether two products of ours can be told apart among a page's variants. */
export function areDistinct(first: Codes, second: Codes): boolean {
  const [a, b] = [codesOf(first), codesOf(second)];
  return a.gtin && b.gtin ? a.gtin !== b.gtin : !!a.model && !!b.model && a.model !== b.model;
}

const WAYS = [
  ['gtin', hasGtin],
  ['model', hasModel],
  ['model', namesModel],
] as const;

/** A code that all variants share, or several at different prices, is the range's and names none. */
function variantOf(variants: Variant[], ours: Codes) {
  for (const [by, fits] of variants.length > 0 ? WAYS : []) {
    const found = variants.filter((one) => fits(one, ours));
    const variant = found.find(({ availability }) => availability === 'InStock') ?? found[0];
    const [price, code] = [variant?.price, codesOf(ours)[by]];
    if (
      variant &&
      price &&
      code &&
      found.length < variants.length &&
      found.every((one) => one.price === price)
    )
      return { ...variant, price, code };
  }
  return null;
}

/** The offer of our product's variant, if the page lists it. What the page says of the one that it shows is dropped. */
export function followVariant<Page extends Offered>(offer: Page, ours: Codes): Page | null {
  const { variants = [], variant: followed } = offer;
  const variant = variantOf(variants, ours);
  if (!variant) return null;
  const { name, code, price, sku, gtin, availability } = variant;
  if (followed?.code === code) return offer;
  const found = { ...offer, variant: { name, code, shownPrice: followed?.shownPrice ?? offer.price } };
  const isSamePrice = compareAmounts(price, offer.price) === 0;
  const isShown = gtin && offer.gtin ? gtinKey(gtin) === gtinKey(offer.gtin) : !!sku && sku === offer.sku;
  if (isShown && isSamePrice) return found;

  const packOf = (one: Variant) => measuredOf(one.name ?? '').pack;
  return {
    ...found,
    ...{ price, sku, gtin, availability, sellers: [] },
    model: variant.model ?? null,
    quantity: variants.some(packOf) ? packOf(variant) : offer.quantity,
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
  const variant = variantOf(variants, ours);
  if (variant)
    return compareAmounts(variant.price, price) === 0
      ? null
      : mismatch(`It reads another variant's price; ours is at ${variant.price}.`, 'variant');
  if (hasGtin(offer, ours) || variants.some((one) => hasGtin(one, ours))) return null;
  const isListed = variants.length > 0 && variants.every((one) => hasOtherGtin(one, ours));
  if (isListed)
    return mismatch(`None of its variants has our GTIN, ${ours.gtin}.`, gtin ?? variants[0]?.gtin);
  return hasOtherGtin(offer, ours) ? mismatch(`Its GTIN is ${gtin}; ours is ${ours.gtin}.`, gtin) : null;
}
