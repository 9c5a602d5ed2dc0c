import { compareAmounts, normalizeAmount } from '#base/money';
import { sortableTime } from '#features/events';
import type { Watchlist } from '#features/watches';
import { AMOUNT_CURRENCIES, AMOUNTS, type ProductFields, productSettings } from './fields.js';
import { type Product, UNCOMPARED } from './product.js';

export type ProductEdit = Partial<ProductFields> & { sku?: string };

function isSameAmount(a: string | null, b: string | null): boolean {
  return a === null || b === null ? a === b : compareAmounts(a, b) === 0;
}

/** A product of which only the SKU is known. */
export function newProduct(id: string, sku: string, watchlistId: string, now: Date): Product {
  return {
    id,
    watchlistId,
    sku,
    ...productSettings.defaults,
    createdAt: now,
    version: 0,
    revision: 0,
    reviewAt: null,
    standing: UNCOMPARED,
    snooze: null,
    announced: { undercuts: [], violations: [] },
    sequence: 0,
    outbox: [],
    isPagePrice: false,
  };
}

/**
 * The product after an edit, with a history row for a new price of ours. Null if the edit changes nothing.
 * An amount is in the currency that the edit gives it, else the watchlist's, else the one that it had.
 */
export function editProduct(
  product: Product,
  edit: ProductEdit,
  watchlist: Pick<Watchlist, 'currency'>,
  now: Date,
): Product | null {
  const edited = Object.assign({ ...product }, edit);
  for (const field of AMOUNTS) {
    const [amount, label] = [edited[field], `${field}Currency` as const];
    const listed = edit[field] === undefined ? null : watchlist.currency;
    edited[label] = amount && (edit[label] ?? listed ?? product[label]);
    const isSame = isSameAmount(amount, product[field]) && edited[label] === product[label];
    edited[field] = isSame ? product[field] : amount && normalizeAmount(amount, edited[label]);
  }
  const touched = [...(Object.keys(edit) as (keyof ProductEdit)[]), ...AMOUNT_CURRENCIES];
  if (touched.every((field) => edited[field] === product[field])) return null;

  edited.revision += 1;
  edited.reviewAt = now;
  if (edited.archived !== product.archived) edited.isWithdrawn = false;
  if (edited.archived && !product.archived) edited.archivedAt = now;
  const { price, priceCurrency: currency } = edited;
  if (price !== product.price) edited.isPagePrice = false;
  if (price !== product.price && edited.comingPrices) edited.comingPrices = [];
  if (price === null || (price === product.price && currency === product.priceCurrency)) return edited;
  const id = `${product.id}_${sortableTime(now)}${product.version.toString(36).padStart(6, '0')}`;
  const row = { id, watchId: product.id, price, currency, availability: null, observedAt: now };
  const outbox = [...product.outbox, { id, at: now, history: [row], events: [] }];
  return Object.assign(edited, { snooze: null, outbox, ...(product.revision > 0 && { pricedAt: now }) });
}

/** The product once a sale has begun or ended. */
export function withDuePrice(product: Product, watchlist: Pick<Watchlist, 'currency'>, now: Date): Product {
  const { comingPrices = [], priceCurrency, isPagePrice } = product;
  const due = comingPrices.findLast(([atMs]) => atMs <= now.getTime());
  if (!due) return product;
  const edited = isPagePrice ? null : editProduct(product, { price: due[1], priceCurrency }, watchlist, now);
  return { ...(edited ?? product), comingPrices: comingPrices.filter(([atMs]) => atMs > due[0]) };
}
