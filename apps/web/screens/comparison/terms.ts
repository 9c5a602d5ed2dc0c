import { isCurrencyCode } from '#base/money';
import type { Watchlist } from '../../api/types.js';
import { hostOf } from '../../format/words.js';
import { type Entries, faultAt, type Values } from '../../ui/form/entries.js';
import { rowsOf } from './rows.js';

export const shopRows = ({ comparison }: Watchlist, entries: Entries) =>
  rowsOf('shop', comparison?.shops?.map(({ shop }) => shop) ?? [], entries);
export const rateRows = ({ comparison }: Watchlist, entries: Entries) =>
  rowsOf('rate', Object.keys(comparison?.rates ?? {}), entries);

export function valuesOf({ comparison }: Watchlist): Values {
  const { shops = [], rates = {}, ourSellerNames, taxIncluded, basis = 'item', ...plain } = comparison ?? {};
  const own = { ...plain, basis, isNet: taxIncluded === false, ourSellerNames: ourSellerNames?.join('\n') };
  return Object.fromEntries([
    ...Object.entries(own).map(([name, value]) => [`comparison.${name}`, value]),
    ...shops.flatMap(({ shop, taxIncluded, ...charges }) =>
      Object.entries({ ...charges, name: shop, tax: taxIncluded?.toString() }).map(([name, value]) => [
        `shop=${shop}:${name}`,
        value,
      ]),
    ),
    ...Object.entries(rates).flatMap(([code, rate]) => [
      [`rate=${code}:name`, code],
      [`rate=${code}:rate`, rate],
    ]),
  ]);
}

/** The rows that have a name. A new one with values and no name is a slip, and so is a name twice. */
function named(rows: string[], parts: string[], entries: Entries, nameOf: (typed: string) => string) {
  const seen = new Set<string>();
  return rows.flatMap((row) => {
    const [field, typed] = [`${row}:name`, entries.text(`${row}:name`)];
    const isNew = !row.includes('=');
    if (!typed && isNew && parts.some((part) => entries.text(`${row}:${part}`)))
      throw faultAt(field, 'is required');
    if (!typed) return [];
    const name = nameOf(typed);
    if (seen.has(name)) throw faultAt(field, `${name} has a row already`);
    seen.add(name);
    return { row, field, name };
  });
}

function shopsOf(entries: Entries, list: Watchlist) {
  const hostIn = (typed: string) => hostOf(typed.includes('://') ? typed : `http://${typed}`);
  return named(shopRows(list, entries), ['shipping', 'freeOver', 'tax'], entries, hostIn).map(
    ({ row, field, name }) => {
      if (!/^[^\s/]+[.:][^\s/]+$/.test(name))
        throw faultAt(field, 'must be a host name, such as shop.example');
      const tax = entries.text(`${row}:tax`);
      return {
        shop: name,
        shipping: entries.amount(`${row}:shipping`) ?? undefined,
        freeOver: entries.amount(`${row}:freeOver`) ?? undefined,
        allNew: entries.has(`${row}:allNew`) || undefined,
        taxIncluded: tax === null ? undefined : tax === 'true',
      };
    },
  );
}

function ratesOf(entries: Entries, list: Watchlist) {
  return named(rateRows(list, entries), ['rate'], entries, (code) => code.toUpperCase()).map(
    ({ row, field, name }) => {
      const rate = entries.amount(`${row}:rate`);
      if (!isCurrencyCode(name)) throw faultAt(field, 'must be a currency code, such as GBP');
      if (name === list.currency) throw faultAt(field, "is the watchlist's own currency");
      if (!rate) throw faultAt(`${row}:rate`, 'is required');
      return [name, rate] as const;
    },
  );
}

export function bodyOf(entries: Entries, list: Watchlist) {
  function charge(name: string) {
    const money = entries.money(`comparison.${name}`);
    if (money?.currency && money.currency !== list.currency)
      throw faultAt(`comparison.${name}`, "must be in the watchlist's currency");
    return money?.amount;
  }
  const [shops, rates] = [shopsOf(entries, list), ratesOf(entries, list)];
  const saidGross = list.comparison?.taxIncluded || undefined;
  return {
    comparison: {
      vatPercent: entries.number('comparison.vatPercent') ?? undefined,
      taxIncluded: entries.has('comparison.isNet') ? false : saidGross,
      basis: entries.text('comparison.basis') === 'delivered' ? ('delivered' as const) : undefined,
      coupons: entries.has('comparison.coupons') || undefined,
      ourShipping: charge('ourShipping'),
      ourFreeOver: charge('ourFreeOver'),
      ourSellerNames: entries.text('comparison.ourSellerNames')?.split(/\s*\n\s*/),
      shops: shops.length > 0 ? shops : undefined,
      rates: rates.length > 0 ? Object.fromEntries(rates) : undefined,
    },
  };
}
