import type { Columns } from '#base/tables';
import { referenceOf, skuReferenceOf } from '#features/catalogue';
import type { HistoryRow } from '#features/events';
import {
  AMOUNT_CURRENCIES,
  type Competitor,
  DESCRIBED,
  isAmountField,
  type Position,
  type Product,
  type ProductFields,
} from '#features/products';
import type { Watch } from '#features/watches';

export const amount = (value: string | null | undefined) => (value ? { amount: value } : null);

/** A watch, or a product that has none. */
export interface Entry {
  watch?: Watch | undefined;
  product?: Product | undefined;
  competitor?: Competitor | undefined;
}

const columnsOf = (fields: ('sku' | keyof ProductFields)[]): Columns<Entry> =>
  Object.fromEntries(
    fields.map((field) => [
      field,
      ({ product }: Entry) => (isAmountField(field) ? amount(product?.[field]) : product?.[field]),
    ]),
  );

const stepsOf = (competitor: Competitor | null | undefined) =>
  competitor
    ?.steps()
    .map(({ note }) => note)
    .join('; ') || null;

const PRODUCT = columnsOf(['sku', ...DESCRIBED]);
const CURRENCIES = columnsOf(AMOUNT_CURRENCIES);

/** Every setting, under the header that an import knows it by, and the last reading, which it ignores. */
export const watchColumnsOf = (watchlistId: string): Columns<Entry> => ({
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
  status: ({ watch }) =>
    watch?.review && watch.status === 'ok' ? 'doubtful' : (watch?.status ?? 'unwatched'),
  // A formula that reprices by this column would not look at the status.
  latestPrice: ({ watch }) => amount(watch?.review ? null : watch?.latest?.price),
  latestCurrency: ({ watch }) => watch?.latest?.currency,
  availability: ({ watch }) => watch?.latest?.availability,
  observedAt: ({ watch }) => watch?.latest?.observedAt,
  ...CURRENCIES,
  inheritAlert: ({ watch }) => (watch?.alert ? watch.inheritAlert : null),
  ourPackSize: ({ product }) => amount(product?.size?.toString()),
  ourPackUnit: ({ product }) => product?.unit,
  vatPercent: ({ product }) => amount(product?.vatPercent?.toString()),
  competitorPack: ({ watch }) => amount(watch?.quantity?.toString()),
  excluded: ({ watch }) => watch?.excluded,
  comparablePrice: ({ competitor }) => amount(competitor?.comparablePrice),
  adjustments: ({ competitor }) => stepsOf(competitor),
  leftOut: ({ competitor }) => competitor?.leftOut?.reason,
  ...columnsOf(['variant', 'image', 'storefrontUrl', 'archived']),
  ourStock: ({ product }) => product?.stock,
  ourAvailability: ({ product }) => product?.availability,
  pricewatchRef: ({ product, watch }) => referenceOf(watchlistId, product, watch),
});

export const POSITIONS: Columns<{ product: Product & { marginPercent: number | null }; position: Position }> =
  {
    ...PRODUCT,
    currency: ({ position }) => position.currency,
    undercut: ({ position }) => position.undercut,
    cheapestPrice: ({ position }) => amount(position.cheapest?.comparablePrice),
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
    comparablePrice: ({ position }) => amount(position.comparablePrice),
    cheapestShownPrice: ({ position }) => amount(position.cheapest?.price),
    cheapestShownCurrency: ({ position }) => position.cheapest?.currency,
    cheapestSeller: ({ position }) => position.cheapest?.seller,
    adjustments: ({ position }) => stepsOf(position.cheapest),
    ...columnsOf(['variant']),
    marginPercent: ({ product }) => product.marginPercent,
  };

/** A row without a watch is a price of our own. */
export const HISTORY: Columns<Entry & { row: HistoryRow; comparablePrice: string | null }> = {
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
  comparablePrice: ({ comparablePrice }) => amount(comparablePrice),
  pricewatchRef: ({ product }) => skuReferenceOf(product),
};
