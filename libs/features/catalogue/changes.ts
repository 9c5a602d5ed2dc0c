import { gtinKey } from '#base/gtin';
import { compareAmounts } from '#base/money';
import { given } from '#base/shapes';
import { AMOUNT_CURRENCIES, AMOUNTS, type Product, type ProductEdit } from '#features/products';
import { type Alert, TARGETS, type Watch, type WatchEdit } from '#features/watches';
import type { ProductWish, WatchWish } from './sheet/wishes.js';

function isSame(field: string, held: unknown, wished: unknown): boolean {
  if (typeof held !== 'string' || typeof wished !== 'string') return held === wished;
  if (field === 'below' || field === 'dropAmount') return compareAmounts(held, wished) === 0;
  // Spreadsheets drop leading zeros, which do not change a GTIN.
  if (field === 'gtin') return gtinKey(held) === gtinKey(wished);
  return held.trim() === wished;
}

function differences<T extends object>(held: T, wished: Partial<T>): Partial<T> {
  const entries = Object.entries(wished).filter(
    ([field, value]) => !isSame(field, held[field as keyof T], value),
  );
  return Object.fromEntries(entries) as Partial<T>;
}

/** Amounts are passed on even if equal, since the same number may be meant in another currency. */
export function productEditFor(product: Product, { sku, ...wish }: ProductWish): ProductEdit {
  const amounts = Object.fromEntries([...AMOUNTS, ...AMOUNT_CURRENCIES].map((field) => [field, wish[field]]));
  return { ...differences<ProductEdit>(product, wish), ...given(amounts) };
}

/** Whether merging would move a target that the request does not give into another currency. */
export function relabelsTarget({ alert: held }: Watch, { alert }: WatchEdit, listed: string | null): boolean {
  const [was, wished] = [held?.currency ?? listed, alert?.currency];
  const [given, kept] = [
    TARGETS.some((field) => alert?.[field]),
    TARGETS.some((field) => held?.[field] && !alert?.[field]),
  ];
  return given && kept && !!was && !!wished && was !== wished;
}

/** A watch's first own conditions come on top of its list's, unless the file says otherwise. */
export const inheriting = <Request extends WatchEdit>(request: Request): Request =>
  Object.keys(request.alert ?? {}).length > 0 ? { inheritAlert: true, ...request } : request;

/** The settings that a wish gives a new watch. */
export function watchRequestFor({ sku, ...wish }: WatchWish, productIds: Map<string, string>) {
  const productId = sku === undefined ? undefined : productIds.get(sku);
  return productId ? { ...wish, productId } : { ...wish, ...(wish.own && { own: false }) };
}

/** What a request changes in the watch that its page has. Its alert is merged in. Null if nothing. */
export function watchEditFor(watch: Watch, request: WatchEdit): WatchEdit | null {
  const { url, alert, ...settings } = watch.alert ? request : inheriting(request);
  const edit = differences<WatchEdit>(watch, settings);
  const conditions = differences<Alert>(watch.alert ?? {}, alert ?? {});
  if (alert && (!watch.alert || Object.keys(conditions).length > 0))
    edit.alert = { ...watch.alert, ...conditions };
  return Object.keys(edit).length > 0 ? edit : null;
}
