import { findMoney, isCurrencyCode, parseMachineAmount } from '#base/money';
import { asText, isObject, type JsonObject } from '#reading/page';
import { fromMinorUnits } from '../platforms/values.js';
import { hintsOf, type Territory } from '../territory.js';

export interface StatePrice {
  amount: string;
  currency: string | null;
  /** A whole number with nothing to say whether it counts units or hundredths. */
  isUnitUnknown: boolean;
}

// Keys are compared in lower case without punctuation. Each list has the surest first.
const PRICE_KEYS = [
  /^(?:(?:final|current|actual|sales?|selling|special|discounted|offer|promo|now)price|price(?:final|current|now|sale))(?:incl\w*|with(?:tax|vat))?(?:in)?(?:cents|minor\w*)?$/,
  /^(?:grossprice|price(?:gross|incl\w*|with(?:tax|vat)))$/,
  /^(?:product|item|display|formatted)?price(?:value|amount|formatted|v2)?(?:in)?(?:cents|pence|minor\w*)?$/,
  /^(?:prices|pricing|price(?:info|data|details?|range)|calculatedprice|commertialoffer|offer|sellers)$/,
];
const PART_KEYS = [
  /^(?:discounted|final|current|actual|sales?|selling|special|now)(?:value|amount|retail)?$/,
  /^(?:gross|incl\w*|with(?:tax|vat))$/,
  /^(?:formatted|display)(?:current)?(?:price|value|amount)?$/,
  /^(?:value|amount|centamount|(?:amount|value)?(?:in)?(?:cents|minor\w*)|unitprice|min(?:imum|variant)?(?:price)?|regular(?:price)?)$/,
];
const KEYS_IN_A_PRICE = [
  ...PRICE_KEYS.slice(0, 1),
  ...PART_KEYS.slice(0, 3),
  ...PRICE_KEYS.slice(1),
  ...PART_KEYS.slice(3),
];
const MINOR_KEY = /cents|centamount|pence|minor/;
const DECIMALS_KEY = /^(?:fractiondigits|currencyminorunit|minorunits?|precision|scale|exponent)$/;
export const NAME_KEY = /^(?:product|item|display|goods)?(?:name|title)$/;
const MAX_NESTING = 4;
const MAX_KEYS = 300;

export type Members = [key: string, value: unknown][];

export function membersOf(node: JsonObject): Members {
  return Object.keys(node)
    .slice(0, MAX_KEYS)
    .map((key) => [/[^a-z\d]/.test(key) ? key.toLowerCase().replace(/[^a-z\d]/g, '') : key, node[key]]);
}

export function memberText(members: Members, key: RegExp): string | null {
  return asText(members.find((member) => key.test(member[0]) && asText(member[1]))?.[1]);
}

function currencyIn(members: Members): string | null {
  const value = members.find(([key]) => /^(?:price)?currency(?:code|iso|id)?$/.test(key))?.[1];
  const code = (isObject(value) ? memberText(membersOf(value), /code$/) : asText(value))?.toUpperCase();
  return code && isCurrencyCode(code) ? code : null;
}

interface Search {
  territory: Territory;
  currency: string | null;
  /** Follows a cache's reference to the object that it stands for. */
  resolve(value: unknown): unknown;
}

/** The price to pay that an object holds, directly or in objects such as `price: { current: { value } }`. */
export function priceIn(node: JsonObject, search: Search, nesting = 0): StatePrice | null {
  const members = membersOf(node);
  const currency = currencyIn(members) ?? search.currency;
  const decimals =
    nesting > 0
      ? (memberText(members, DECIMALS_KEY) ?? memberText(members, /^divisor$/)?.slice(1).length)
      : null;
  for (const wanted of nesting === 0 ? PRICE_KEYS : KEYS_IN_A_PRICE) {
    const matching = members.filter(([key]) => wanted.test(key)).slice(0, 3);
    const prices = matching.flatMap(([key, written]): StatePrice | [] => {
      const value = search.resolve(Array.isArray(written) ? written[0] : written);
      if (isObject(value))
        return (nesting < MAX_NESTING && priceIn(value, { ...search, currency }, nesting + 1)) || [];
      const isWhole = /^\d+$/.test(asText(value) ?? '');
      const isMinor =
        isWhole &&
        (MINOR_KEY.test(key) ||
          (typeof value === 'number' && 'compare_at_price' in node) ||
          /^[0-4]$/.test(String(decimals)));
      const amount = isMinor
        ? fromMinorUnits(value, /^[0-4]$/.test(String(decimals)) ? Number(decimals) : 2)
        : parseMachineAmount(value, hintsOf(search.territory.locale, currency));
      const signed =
        typeof value === 'string'
          ? findMoney(value.slice(0, 40), hintsOf(search.territory.locale, search.territory.currencies[0]))[0]
              ?.currency
          : null;
      return amount && Number(amount) > 0
        ? { amount, currency: currency ?? signed ?? null, isUnitUnknown: isWhole && !isMinor }
        : [];
    });
    const price = prices.find(({ isUnitUnknown }) => !isUnitUnknown) ?? prices[0];
    if (price) return price;
  }
  return null;
}

/** In these currencies a whole number of four digits or more is as likely to count cents. */
export const mayCountCents = ({ isUnitUnknown, amount, currency }: StatePrice, { currencies }: Territory) =>
  isUnitUnknown &&
  Number(amount) >= 1000 &&
  /^(?:USD|EUR|GBP|CAD|AUD|NZD|CHF|SGD)$/.test(currency ?? currencies[0] ?? 'USD');
