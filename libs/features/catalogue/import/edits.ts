import { isDeepStrictEqual } from 'node:util';
import { gtinKey } from '#base/gtin';
import { given } from '#base/shapes';
import { quoted } from '#base/tables';
import { AMOUNTS, editProduct, type Listing, type Product, type ProductEdit } from '#features/products';
import { editWatch, TARGETS, type Watch, type Watchlist } from '#features/watches';
import { digestOf } from '../reference.js';
import type { ProductWish, WatchWish } from '../sheet/wishes.js';
import {
  isSameValue,
  type Values,
  valuesOfProduct,
  valuesOfWatch,
  type WatchValues,
  watchEditOf,
} from '../values.js';

/** Of an export's edits, those that overwrite nobody, and a sentence for each of the others. */
function uncontested<Wished extends object>(wished: Wished, was: ProductWish['was'], held: () => Values) {
  const [taken, contested] = [{ ...wished } as Values, [] as string[]];
  for (const [field, digest] of Object.entries(was ?? {})) {
    const now = held()[field];
    if (digestOf(field, now) === digest || !(field in taken) || isSameValue(field, now, taken[field]))
      continue;
    const name =
      field === 'productId'
        ? 'Its product has been changed'
        : `${field} has become ${quoted(`${now ?? ''}`)}`;
    contested.push(`${name} since the export, and stays so. Export again to change it.`);
    delete taken[field];
    delete taken[`${field}Currency`];
  }
  return { taken: taken as Wished, contested };
}

export interface Source {
  /** The file is our shop's word on what it sells. It brings back only what it has archived itself. */
  isShops: boolean;
  feedId?: string | undefined;
}

/** What a file has no column for stays as it was listed. */
function listingAfter(held: Listing | undefined, listed: Listing): Listing {
  const isPriced = !!(listed.regular ?? listed.sale);
  return {
    ...given({ status: held?.status, ...(!isPriced && { regular: held?.regular, sale: held?.sale }) }),
    ...listed,
  };
}

/** The product as a wish leaves it; itself if nothing changes. */
export function wishedProduct(
  product: Product,
  wish: ProductWish,
  source: Source,
  watchlist: Watchlist,
  now: Date,
) {
  const wished = wish.was?.sku || wish.shopKey ? { ...wish.values, sku: wish.sku } : wish.values;
  const { taken, contested } = uncontested(wished, wish.id ? wish.was : {}, () => valuesOfProduct(product));
  const { archived, gtin, ...edit } = taken;
  // A file that does not say which products are drafts brings back only those that a feed had dropped.
  const isBack = product.isWithdrawn && (archived === false || product.feedIds?.length === 0);
  const isArchived = source.isShops ? !!archived || (product.archived && !isBack) : archived;
  const changes: ProductEdit = edit;
  if (isArchived !== undefined) changes.archived = !!isArchived;
  // Spreadsheets drop leading zeros, which do not change a GTIN.
  if (gtin !== undefined && (gtin && gtinKey(gtin)) !== (product.gtin && gtinKey(product.gtin)))
    changes.gtin = gtin;

  // Most rows of a file that is imported again say what is there.
  const isSame = Object.entries(changes).every(
    ([field, value]) => value === product[field as keyof ProductEdit],
  );
  const isRelabelled = AMOUNTS.some(
    (field) =>
      changes[field] && !changes[`${field}Currency`] && product[`${field}Currency`] !== watchlist.currency,
  );
  let after = (!isSame || isRelabelled ? editProduct(product, changes, watchlist, now) : null) ?? product;
  if (source.isShops && after.archived && !product.archived) after.isWithdrawn = true;
  if (source.isShops && product.price && !after.price) after.formerPrice = product.price;
  if (wish.shopKey && wish.shopKey.key !== after.shopKey) after = { ...after, shopKey: wish.shopKey.key };
  if (wish.listing) {
    const held = after.listings?.[wish.listing.layout];
    const listing = listingAfter(held, wish.listing);
    if (!isDeepStrictEqual(listing, held))
      after = { ...after, listings: { ...after.listings, [listing.layout]: listing } };
  }
  // A feed brings each of them in its turn, where a wild one is held.
  const comingPrices = (!source.feedId && wish.comingPrices) || [];
  if (source.isShops && edit.price !== undefined && `${comingPrices}` !== `${after.comingPrices ?? []}`)
    after = { ...after, comingPrices, reviewAt: now };
  const { feedIds = [] } = after;
  if (source.feedId && !feedIds.includes(source.feedId))
    after = { ...after, feedIds: [...feedIds, source.feedId] };
  return { after, contested };
}

/** Whether merging would move a target that the file does not give into another currency. */
function relabelsTarget({ alert: held }: Watch, values: WatchValues, listed: string | null): boolean {
  const [was, wished] = [held?.currency ?? listed, values.alertCurrency];
  const given = TARGETS.some((field) => values[field]);
  const kept = TARGETS.some((field) => held?.[field] && values[field] === undefined);
  return given && kept && !!was && !!wished && was !== wished;
}

export type Link = Partial<Pick<Watch, 'url' | 'own' | 'productId' | 'sibling'>>;

/** The watch as a wish leaves it; itself if nothing changes. */
export function wishedWatch(watch: Watch, wish: WatchWish, link: Link, watchlist: Watchlist, now: Date) {
  const before = valuesOfWatch(watch);
  const says = (values: Values) =>
    Object.keys(values).every((field) => isSameValue(field, before[field], values[field]));
  if (says(wish.values) && says(link)) return { after: watch, contested: [], isRelabelled: false };

  const { taken, contested } = uncontested({ ...wish.values, ...link }, wish.was, () => before);
  const { url, own, productId, sibling, ...values } = taken;
  const isRelabelled = relabelsTarget(watch, values, watchlist.currency);
  const { alert, inheritAlert, ...others } = watchEditOf(values, watch.alert);
  const edit = {
    ...others,
    ...given({ url, own, productId }),
    ...(!isRelabelled && given({ alert, inheritAlert })),
  };

  const isSame = says(valuesOfWatch({ ...watch, ...edit }));
  const after = isSame ? watch : editWatch(watch, edit, watchlist, now);
  if (!isSame && url && sibling !== undefined) after.sibling = sibling;
  return { after, contested, isRelabelled };
}
