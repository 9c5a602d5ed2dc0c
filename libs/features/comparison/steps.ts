import Big from 'big.js';
import { compareAmounts, isTaxedAtCheckout } from '#base/money';
import type { Packs } from './pack.js';
import { dayInWords, type Rate } from './rates/rate.js';
import { Sum } from './sum.js';
import type { ShopTerms, Terms } from './terms.js';

type TaxStep = 'add' | 'remove' | null;

/** Whether tax is to be added to a price or taken off it; null if it is as ours, or nothing says otherwise. */
export function taxStepOf(
  said: boolean | null | undefined,
  shop: ShopTerms,
  terms: Terms,
  currency: string | null,
): TaxStep {
  const isUnset = (terms.taxIncluded ?? terms.vatPercent) === undefined;
  const theirs = shop.taxIncluded ?? (isUnset && isTaxedAtCheckout(currency) ? null : said) ?? null;
  if (theirs === null || theirs === (terms.taxIncluded ?? true)) return null;
  return theirs ? 'remove' : 'add';
}

export function withTax(sum: Sum, step: TaxStep, percent = 0): Sum {
  const gross = Big(100).plus(percent);
  if (step === 'add') return sum.times(gross, 100).noting('tax', () => `${sum} + ${percent}% VAT`);
  return step ? sum.times(100, gross).noting('tax', () => `${sum} less ${percent}% VAT`) : sum;
}

export function forOurPack(sum: Sum, packs: Packs | null): Sum {
  if (!packs) return sum;
  const { theirs, ours, unit } = packs;
  const [times, over] = [ours, theirs].map((one) => `${one} ${unit}`.trim());
  const note = () => (ours === 1 && !unit ? `${sum} ÷ ${over}` : `${sum} × ${times} ÷ ${over}`);
  return sum.times(ours, theirs).noting('pack', () => `${note()}, for our pack`);
}

/**
 * What delivering `price` costs, which has been through the tax `step`. A page's charge is on the terms of its
 * prices, while the user's amounts are what a buyer pays. Null if neither says.
 */
export function shippingOf(
  price: Sum,
  shop: ShopTerms,
  onPage: string | null,
  step: TaxStep,
  percent = 0,
): Sum | null {
  const paid = step === 'remove' ? withTax(price, 'add', percent) : price;
  const isFree = shop.freeOver !== undefined && compareAmounts(paid.amount, shop.freeOver) >= 0;
  const set = isFree ? '0' : shop.shipping;
  const charge = set ?? onPage;
  if (charge === null) return null;
  return withTax(Sum.of(charge, price.currency), set !== undefined && step === 'add' ? null : step, percent);
}

export const withShipping = (sum: Sum, shipping: Sum) =>
  Number(shipping.amount) === 0
    ? sum.noting('shipping', () => `${sum}, free shipping`)
    : sum.plus(shipping).noting('shipping', () => `${sum} + ${shipping} shipping`);

export function inOurCurrency(sum: Sum, { times, over, day }: Rate, currency: string): Sum {
  const shown = () =>
    Big(times)
      .div(over)
      .prec(day ? 5 : 18)
      .toFixed();
  return sum
    .times(times, over, currency)
    .noting('currency', () => `${sum} × ${shown()}, ${day ? `rate of ${dayInWords(day)}` : 'our own rate'}`);
}

/** What we charge for delivering so many of a product. */
export function ourShippingOf(
  price: string | null,
  { basis, ourShipping = '0', ourFreeOver }: Terms,
  count = 1,
): Big {
  const isFree = price !== null && ourFreeOver !== undefined && Big(price).times(count).gte(ourFreeOver);
  return Big(basis === 'delivered' && !isFree ? ourShipping : 0);
}

/**
 * A larger pack spreads one delivery over its items, while our price carries a whole one. Adding what we would
 * spread too makes the gap that of equal baskets.
 */
export function withOurSpread(sum: Sum, { theirs, ours }: Packs, price: string | null, terms: Terms): Sum {
  const [alone, together] = [ourShippingOf(price, terms), ourShippingOf(price, terms, theirs / ours)];
  if (alone.eq(0)) return sum;
  const spread = Sum.of(alone.times(theirs).minus(together.times(ours)).toFixed(), sum.currency).times(
    1,
    theirs,
  );
  return sum
    .plus(spread)
    .noting('shipping', () => `${sum} + ${spread}, which our own shipping would save on as many`);
}
