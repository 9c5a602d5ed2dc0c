import Big from 'big.js';
import { compareAmounts, decimalsOf, roundedQuotient } from '#base/money';
import type { Rule } from '../rules.js';
import type { Grounds, Rival } from './grounds.js';
import { money } from './limits.js';

/** The comparable price that a rule wants against these prices of competitors. */
export function wantedOf(
  { follow, offset = '0', offsetPercent = 0 }: Rule,
  prices: string[],
  currency: string,
): Big {
  const followed = follow === 'mean' ? prices : prices.toSorted(compareAmounts).slice(0, 1);
  const sum = followed.reduce((all, price) => all.plus(price), Big(0));
  const parts = 100 * followed.length;
  const whole = sum.times(Big(100).plus(offsetPercent)).plus(Big(offset.replace('+', '')).times(parts));
  return Big(roundedQuotient(whole, Big(parts), decimalsOf(currency)));
}

/** The highest price, of those that `down` rounds to, at which we are no dearer than wanted with our own shipping. */
export function itemPriceOf(wanted: Big, { terms }: Grounds, down = (price: Big) => price): Big {
  const { basis, ourShipping = '0', ourFreeOver } = terms;
  if (basis !== 'delivered') return wanted;
  return ourFreeOver !== undefined && down(wanted).gte(ourFreeOver) ? wanted : wanted.minus(ourShipping);
}

/** Whom a rule follows, in words. `rivals` are cheapest first. */
export function marketInWords({ follow }: Rule, rivals: [Rival, ...Rival[]], grounds: Grounds): string {
  const [cheapest, delivered] = [rivals[0], grounds.terms.basis === 'delivered' ? ' delivered' : ''];
  if (follow === 'cheapest' || rivals.length === 1)
    return `${cheapest.shop} asks ${money(cheapest.price, grounds)}${delivered}`;
  const prices = rivals.map(({ price }) => price);
  const mean = wantedOf({ name: '', follow }, prices, grounds.currency);
  return `${rivals.length} competitors ask ${money(mean, grounds)}${delivered} on average`;
}
