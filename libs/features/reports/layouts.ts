import type { Position, Product } from '#products';
import type { HistoryRow, Watch } from '#watches';

/** An exact decimal, which a spreadsheet is to see as a number. */
export interface Amount {
  amount: string;
}

export type Value = string | number | boolean | Date | Amount | null | undefined;

/** An export's columns, by header. */
export type Layout<Item> = Record<string, (item: Item) => Value>;

const amount = (value: string | null | undefined) => (value ? { amount: value } : null);

/** A watch, or a product that has none. */
export interface Entry {
  watch?: Watch | undefined;
  product?: Product | undefined;
}

const PRODUCT: Layout<Entry> = {
  sku: ({ product }) => product?.sku,
  name: ({ product }) => product?.name,
  price: ({ product }) => amount(product?.price),
  gtin: ({ product }) => product?.gtin,
  model: ({ product }) => product?.model,
  brand: ({ product }) => product?.brand,
  category: ({ product }) => product?.category,
  cost: ({ product }) => amount(product?.cost),
  map: ({ product }) => amount(product?.map),
};

const CURRENCIES: Layout<Entry> = {
  priceCurrency: ({ product }) => product?.priceCurrency,
  costCurrency: ({ product }) => product?.costCurrency,
  mapCurrency: ({ product }) => product?.mapCurrency,
};

/** Every setting, under the header that an import knows it by, and the last reading, which it ignores. */
export const WATCHES: Layout<Entry> = {
  url: ({ watch }) => (watch?.own ? null : watch?.url),
  label: ({ watch }) => watch?.label,
  below: ({ watch }) => amount(watch?.alert?.below),
  ...PRODUCT,
  ownUrl: ({ watch }) => (watch?.own ? watch.url : null),
  dropPercent: ({ watch }) => watch?.alert?.dropPercent,
  dropAmount: ({ watch }) => amount(watch?.alert?.dropAmount),
  lowestInDays: ({ watch }) => watch?.alert?.lowestInDays,
  inStockOnly: ({ watch }) => watch?.alert?.inStockOnly,
  cooldown: ({ watch }) => watch?.alert?.cooldown,
  alertCurrency: ({ watch }) => watch?.alert?.currency,
  anyDrop: ({ watch }) => (watch?.alert && Object.keys(watch.alert).length === 0) || null,
  paused: ({ watch }) => watch?.paused,
  priority: ({ watch }) => watch?.priority,
  // Never empty: an import passes over a row with nothing but a SKU.
  status: ({ watch }) => watch?.status ?? 'unwatched',
  latestPrice: ({ watch }) => amount(watch?.latest?.price),
  latestCurrency: ({ watch }) => watch?.latest?.currency,
  availability: ({ watch }) => watch?.latest?.availability,
  observedAt: ({ watch }) => watch?.latest?.observedAt,
  ...CURRENCIES,
};

export const POSITIONS: Layout<{ product: Product; position: Position }> = {
  ...PRODUCT,
  currency: ({ position }) => position.currency,
  undercut: ({ position }) => position.undercut,
  cheapestPrice: ({ position }) => amount(position.cheapest?.price),
  cheapestShop: ({ position }) => position.cheapest?.shop,
  cheapestUrl: ({ position }) => position.cheapest?.url,
  stockUnknown: ({ position }) => position.cheapest?.stockUnknown,
  gap: ({ position }) => amount(position.gap),
  gapPercent: ({ position }) => position.gapPercent,
  rank: ({ position }) => position.rank,
  index: ({ position }) => position.index,
  compared: ({ position }) => position.compared,
  leftOut: ({ position }) =>
    position.competitors
      .flatMap(({ shop, leftOut }) => (leftOut ? `${shop}: ${leftOut.reason}` : []))
      .join(' '),
  asOf: ({ position }) => position.asOf,
  ...CURRENCIES,
};

/** A row without a watch is a price of our own. */
export const HISTORY: Layout<Entry & { row: HistoryRow }> = {
  observedAt: ({ row }) => row.observedAt,
  sku: ({ product }) => product?.sku,
  name: ({ product }) => product?.name,
  own: ({ watch }) => watch?.own ?? true,
  shop: ({ watch }) => watch?.shop,
  url: ({ watch }) => watch?.url,
  label: ({ watch }) => watch?.label,
  // Not "price": an import would take a competitor's for ours.
  observedPrice: ({ row }) => amount(row.price),
  currency: ({ row }) => row.currency,
  availability: ({ row }) => row.availability,
};
