import { type Money, normalizeAmount } from '#base/money';
import type { Adjustment } from '#features/events';
import type { Availability } from '#reading/model';
import type { Offered } from './facts.js';
import { type Codes, followVariant, hasGtin, mismatchOf } from './identity.js';
import { judgePack, type Packs } from './pack.js';
import { MAX_AGE_DAYS, type Rate, type Rates, rateOf } from './rates/rate.js';
import { isInStock, isNew, isUs, type Stall, stallsOf } from './sellers.js';
import {
  forOurPack,
  inOurCurrency,
  ourShippingOf,
  shippingOf,
  taxStepOf,
  withOurSpread,
  withShipping,
  withTax,
} from './steps.js';
import { Sum } from './sum.js';
import { type Terms, termsAt } from './terms.js';

export const UNLIKE_CODES = [
  'other-product',
  'ours',
  'not-new',
  'net-price',
  'gross-price',
  'other-pack',
  'unknown-shipping',
  'no-rate',
  'implausible',
  'out-of-stock',
] as const;

export interface Unlike {
  code: (typeof UNLIKE_CODES)[number];
  reason: string;
}

/** What users have said of a competitor's page. */
export interface Rival {
  shop: string;
  /** Its pack, in our units. */
  quantity: number | null;
  /** The doubts that they have settled. */
  settled: string[];
  /** They have pointed at its price or given it another pack than ours, so no variant's price replaces it. */
  isPinned: boolean;
  /** The GTIN that the page had when they gave its `quantity`; null until it has been read since. */
  packGtin: string | null;
}

export interface Ours extends Codes {
  /** In the market's currency. */
  price: string | null;
  vatPercent: number | null;
}

export interface Market {
  currency: string;
  terms: Terms;
  rates: Rates;
  /** The time whose rates count. */
  at: Date;
}

export interface Compared {
  leftOut: Unlike | null;
  /** Also of an offer that is out of stock. */
  price: string | null;
  steps(): Adjustment[];
  /** The price before it is converted, which no rate moves. */
  asked: Money | null;
  seller: string | null;
  availability: Availability | null;
}

type Reckoned = { stall: Stall; leftOut: Unlike | null; sum?: Sum; asked?: Sum };

/** A choice, as for a doubt: so many times under the page's own price or ours, an amount is for something else. */
const IMPLAUSIBLE = 5;

/** Why an offer is another product's, unless a person has said that it is ours, or is ours in another pack. */
export function otherProductOf(offer: Offered, { quantity, packGtin, settled }: Rival, ours: Codes) {
  const isOtherPack = (quantity ?? 1) !== 1 && (packGtin === null || packGtin === (offer.gtin ?? ''));
  const mismatch = isOtherPack ? null : mismatchOf(offer, ours);
  return mismatch && !settled.includes(mismatch.settlement) ? mismatch : null;
}

/** The offer of the variant that a watch follows; null if it follows none. */
export const followedOn = <Page extends Offered>(page: Page, { isPinned }: Rival, ours: Codes | null) =>
  isPinned || !ours ? null : followVariant(page, ours);

/** The offer of a page that is about our product. */
export const offerFor = <Page extends Offered>(page: Page, rival: Rival, ours: Codes): Page =>
  followedOn(page, rival, ours) ?? page;

/** Our price as competitors' are held against it. */
export function ourComparablePrice(price: string, currency: string | null, terms: Terms): string {
  const shipping = ourShippingOf(price, terms);
  return shipping.eq(0) ? price : normalizeAmount(shipping.plus(price).toFixed(), currency);
}

function startOf({ price, name, isShown, couponPrice }: Stall, offer: Offered, { coupons }: Terms): Sum {
  const { currency, variant } = offer;
  const money = (amount: string) => Sum.of(amount, currency);
  const sum = money(price);
  if (!isShown) return sum.noting('seller', () => `${sum} from ${name ?? 'another seller'}`);
  const ofVariant =
    variant && variant.shownPrice !== price
      ? sum.noting(
          'variant',
          () => `${sum} for ${variant.name ?? 'our variant'}; the page shows ${money(variant.shownPrice)}`,
        )
      : sum;
  if (!coupons || !couponPrice) return ofVariant;
  return ofVariant.instead(couponPrice).noting('coupon', () => `${money(couponPrice)} with a code`);
}

function packsFor(offer: Offered, { quantity }: Rival, ours: Ours, rate: Rate | null) {
  if (quantity !== null) return quantity === 1 ? null : { theirs: quantity, ours: 1, unit: '' };
  // A float only measures the distance; no amount is made from it.
  const level = ours.price && rate ? (+offer.price * +rate.times) / +rate.over / +ours.price : null;
  return judgePack(offer, ours, !!offer.variant || hasGtin(offer, ours), level);
}

/** One seller's price, step by step: tax, shipping, pack, currency. */
function reckon(
  stall: Stall,
  offer: Offered,
  { shop, quantity }: Rival,
  ours: Ours,
  market: Market,
  packs: Packs | null,
  rate: Rate | null,
): Reckoned {
  const { currency, terms } = market;
  const unlike = (code: Unlike['code'], reason: string, asked?: Sum) => ({
    stall,
    leftOut: { code, reason },
    asked,
  });
  const set = termsAt(shop, terms);
  const percent = ours.vatPercent ?? terms.vatPercent;
  const taxStep = taxStepOf(offer.taxIncluded, set, { ...terms, vatPercent: percent }, currency);
  if (taxStep && percent === undefined)
    return taxStep === 'add'
      ? unlike('net-price', 'The price is without tax. Set a VAT rate, or say that our prices are net too.')
      : unlike('gross-price', "The price includes tax, and ours does not. Set the watchlist's VAT rate.");
  const taxed = withTax(startOf(stall, offer, terms), taxStep, percent);

  const isDelivered = terms.basis === 'delivered';
  const isLarger = packs !== null && packs.theirs > packs.ours;
  let asked = forOurPack(taxed, packs);
  if (isDelivered) {
    // Several small packs come in one parcel.
    const basket = isLarger ? taxed : asked;
    const shipping = shippingOf(basket, set, stall.shipping, taxStep, percent);
    if (!shipping)
      return unlike('unknown-shipping', "Its shipping is unknown. Set the shop's in the watchlist's terms.");
    asked = forOurPack(withShipping(basket, shipping), isLarger ? packs : null);
  }

  if (!rate)
    return unlike(
      'no-rate',
      `There is no rate from ${offer.currency} to ${currency} of the last ${MAX_AGE_DAYS} days. Set one in the watchlist's terms.`,
      asked,
    );
  const converted = offer.currency === currency ? asked : inOurCurrency(asked, rate, currency);
  const sum = isLarger ? withOurSpread(converted, packs, ours.price, terms) : converted;
  if (Number(sum.amount) === 0)
    return unlike('other-pack', 'For our pack, it comes to less than the smallest coin.');
  // A reading is held against ours in one currency only, so no doubt has met this one.
  if (converted !== asked && quantity === null && ours.price && +converted.amount * IMPLAUSIBLE < +ours.price)
    return unlike(
      'implausible',
      `It comes to ${converted}. If that is right for our product, set the watch's quantity.`,
      asked,
    );
  return {
    stall,
    sum,
    asked,
    leftOut: isInStock(stall) ? null : { code: 'out-of-stock', reason: 'Not in stock.' },
  };
}

/** In stock first, then those with a price, the cheapest first. The page's own offer wins a tie. */
function byMerit(a: Reckoned, b: Reckoned): number {
  const [x, y] = [a.sum ?? a.asked, b.sum ?? b.asked];
  return +!isInStock(a.stall) - +!isInStock(b.stall) || +!x - +!y || (x && y ? x.compare(y) : 0);
}

const leftOutAs = (
  code: Unlike['code'],
  reason: string,
  { availability, seller = null }: Offered,
): Compared => ({
  leftOut: { code, reason },
  ...{ price: null, steps: () => [], asked: null, seller, availability },
});

/**
 * A page's offer as a price to hold against ours, with the steps that lead to it, or why there is none. With
 * `advertised` it is what a minimum advertised price applies to: the item's, without a code, in stock or not.
 */
export function compare(
  page: Offered,
  rival: Rival,
  ours: Ours,
  given: Market,
  as: 'paid' | 'advertised' = 'paid',
): Compared {
  const market =
    as === 'paid' ? given : { ...given, terms: { ...given.terms, basis: 'item' as const, coupons: false } };
  const offer = offerFor(page, rival, ours);
  const mismatch = otherProductOf(offer, rival, ours);
  if (mismatch) return leftOutAs('other-product', mismatch.reason, offer);

  const theirs = stallsOf(offer).filter(({ name }) => !isUs(name, market.terms.ourSellerNames ?? []));
  if (theirs.length === 0) return leftOutAs('ours', 'We are the seller.', offer);
  const { allNew } = termsAt(rival.shop, market.terms);
  const stalls = theirs.filter((one) => (allNew || isNew(one)) && +one.price * IMPLAUSIBLE >= +offer.price);
  if (stalls.length === 0)
    return leftOutAs('not-new', `It is ${theirs[0]?.condition ?? 'too cheap to be new'}.`, offer);

  const rate = rateOf(offer.currency, market);
  const packs = packsFor(offer, rival, ours, rate);
  if (packs && 'unclear' in packs) return leftOutAs('other-pack', packs.unclear, offer);

  const { stall, leftOut, sum, asked } = stalls
    .map((one) =>
      reckon(as === 'paid' ? one : { ...one, availability: null }, offer, rival, ours, market, packs, rate),
    )
    .reduce((best, one) => (byMerit(one, best) < 0 ? one : best));
  return {
    leftOut,
    price: sum?.amount ?? null,
    steps: () => sum?.adjustments() ?? [],
    asked: asked ? { amount: asked.amount, currency: offer.currency } : null,
    seller: stall.name,
    availability: stall.availability,
  };
}
