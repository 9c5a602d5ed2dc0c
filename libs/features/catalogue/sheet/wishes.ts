import { overLimit, quoted, spoolOf } from '#base/tables';
import { areDistinct, type Codes } from '#features/comparison';
import type { ComingPrice, Listing } from '#features/products';
import type { ShopKey } from '../shop-key.js';
import { isSameValue, type ProductValues, type Values, type WatchValues, withoutEmpty } from '../values.js';
import type { Page } from './addresses.js';
import { RowError } from './cells.js';
import type { Row } from './row.js';

export const MAX_PAGES = 500_000;

/** A price on a day that is over. Without one, the last has stayed. */
export type PastPrice = [
  atMs: number,
  price: string | null,
  currency: string | null,
  availability: string | null,
];

interface Wish<Held> {
  /** The first that names it. */
  row: number;
  values: Held;
  /** The rows of the values that a later one gives. */
  rows?: Record<string, number>;
  /** For one that has to be made, beside `values`. */
  defaults?: Held;
  /** Set if an export names it. Then `values` are the edits, and `was` has the digests of what they replace. */
  id?: string;
  was?: Record<string, string>;
  past?: PastPrice[];
}

export const rowOf = ({ row, rows }: Wish<object>, field: string) => rows?.[field] ?? row;

/** What a file says of one product, over all its rows. */
export type ProductWish = Wish<ProductValues> & {
  sku: string;
  shopKey?: ShopKey;
  listing?: Listing;
  comingPrices?: ComingPrice[];
};

/** What a file says of one page, over all its rows. With an `id`, a null `sku` takes it from its product. */
export type WatchWish = Wish<WatchValues> & {
  url: string;
  sku?: string | null;
  own?: boolean;
  isVariant?: true;
};

/** What one row asks for. */
export interface Said {
  product: ProductWish | null;
  watches: Paged[];
}

type Paged = WatchWish & Pick<Page, 'page'>;

function* withoutPages(wishes: Iterable<Paged>): Generator<WatchWish> {
  for (const { page, ...wish } of wishes) yield wish;
}

/** A row in which an empty cell leaves its value as it is. */
export function saidBy({ pages, ownPages, sku, ...read }: Row, row: number): Said {
  const [values, settings] = [withoutEmpty(read.product), withoutEmpty(read.settings)];
  if (settings.anyDrop === false) delete settings.anyDrop;
  if (!sku) {
    const [field] = ownPages.length > 0 ? ['ownUrl'] : Object.keys(values);
    if (field) throw new RowError(`The row has a product's ${field}, but no sku.`);
    if (pages.length === 0) throw new RowError('The row has neither a url nor a sku.');
    return { product: null, watches: pages.map(({ url, page }) => ({ row, url, page, values: settings })) };
  }
  if (ownPages.length > 1) throw new RowError('A product has one ownUrl, but the row has several.');
  if (pages.some(({ page }) => page === ownPages[0]?.page))
    throw new RowError("The same page is both our own and a competitor's.");
  // A label or a threshold beside competitors is meant for them.
  const wishOf = ({ url, page }: Page, own: boolean) => ({
    row,
    url,
    page,
    sku,
    own,
    values: own && pages[0] ? {} : settings,
  });
  return {
    product: { row, sku, values, ...(read.comingPrices?.[0] && { comingPrices: read.comingPrices }) },
    watches: [...pages.map((page) => wishOf(page, false)), ...ownPages.map((page) => wishOf(page, true))],
  };
}

/** Rows about competitors may have these for their own, and a difference there loses no row. */
const MAY_DIFFER = ['variant', 'image'];

function refuseContradiction(held: Wish<object> | undefined, wish: Wish<object>, subject: string): void {
  for (const [field, value] of Object.entries(held ? wish.values : {})) {
    const before = (held as Wish<Values>).values[field];
    if (before !== undefined && !isSameValue(field, before, value) && !MAY_DIFFER.includes(field))
      throw new RowError(
        `${subject} has ${field} ${quoted(`${value ?? ''}`)} here, but ${quoted(`${before ?? ''}`)} in row ${held && rowOf(held, field)}.`,
      );
  }
}

/** Rows can differ only in how they spell a value, and there the first wins. */
function merged<One extends Wish<object>>(held: One | undefined, wish: One): One {
  if (!held) return wish;
  held.past?.push(...(wish.past ?? []));
  const both = { ...wish, ...held, values: { ...wish.values, ...held.values } };
  for (const field in wish.values)
    if (!(field in held.values)) both.rows = { ...both.rows, [field]: wish.row };
  if (wish.defaults && held.defaults) both.defaults = { ...wish.defaults, ...held.defaults };
  if (wish.was && held.was) both.was = { ...wish.was, ...held.was };
  return both;
}

/** Gathers rows by product and by page. `add` takes a row whole, or throws a RowError. */
export function createLedger() {
  const products = new Map<string, ProductWish>();
  /** By page. Those that share one with an earlier SKU are by page and SKU. */
  const watches = new Map<string, Paged>();
  const edits: Paged[] = [];
  const ownPages = new Map<string, { page: string; row: number }>();
  /** By page, the SKUs that share it with its first. */
  const siblings = new Map<string, Set<string>>();

  const codesOf = (sku: string, more?: ProductWish) =>
    ({
      ...products.get(sku)?.defaults,
      ...more?.defaults,
      ...products.get(sku)?.values,
      ...more?.values,
    }) as Codes;

  /** One page serves several SKUs only as their variants, which takes a code of its own for each. */
  function isSibling(page: string, product: ProductWish | null): boolean {
    const [first, sku] = [watches.get(page)?.sku, product?.sku];
    if (!product || !sku || !first || first === sku) return false;
    // Past prices only name what is there.
    if (siblings.get(page)?.has(sku) || product.past) return true;
    const alike = [first, ...(siblings.get(page) ?? [])].find(
      (other) => !areDistinct(codesOf(other), codesOf(sku, product)),
    );
    if (!alike) return true;
    const row = watches.get(alike === first ? page : `${page} ${alike}`)?.row;
    throw new RowError(
      `The page ${quoted(page)} has sku ${quoted(sku)} here, but ${quoted(alike)} in row ${row}. If they are variants on it, give each its gtin, model or size.`,
    );
  }

  function keyFor(wish: Paged, product: ProductWish | null): string {
    const { page } = wish;
    const key = isSibling(page, product) ? `${page} ${wish.sku}` : page;
    const [held, own] = [watches.get(key), wish.own && !wish.past && ownPages.get(wish.sku ?? '')];
    if (held?.own === !wish.own && wish.sku)
      throw new RowError(
        `The page ${quoted(page)} is both our own page and a competitor's; see row ${held.row}.`,
      );
    if (own && own.page !== page)
      throw new RowError(
        `SKU ${quoted(wish.sku ?? '')} has ownUrl ${quoted(page)} here, but ${quoted(own.page)} in row ${own.row}.`,
      );
    if (held) refuseContradiction(held, wish, `The page ${quoted(page)}`);
    return key;
  }

  function add({ product, watches: wishes }: Said): void {
    const keys = wishes.map((wish) => (wish.id ? '' : keyFor(wish, product)));
    const held = product && products.get(product.sku);
    if (product && held) refuseContradiction(held, product, `SKU ${quoted(product.sku)}`);

    if (product) products.set(product.sku, merged(held ?? undefined, product));
    for (const [at, wish] of wishes.entries()) {
      const [key, { page }] = [keys[at], wish];
      if (!key) edits.push(wish);
      else watches.set(key, merged(watches.get(key), wish));
      if (!key || !wish.sku) continue;
      if (wish.own) ownPages.set(wish.sku, ownPages.get(wish.sku) ?? { page, row: wish.row });
      if (key !== page) siblings.set(page, (siblings.get(page) ?? new Set<string>()).add(wish.sku));
    }
    if (watches.size > MAX_PAGES) throw overLimit(MAX_PAGES, 'pages');
  }

  function close() {
    for (const [page, skus] of siblings)
      for (const key of [page, ...[...skus].map((sku) => `${page} ${sku}`)])
        Object.assign(watches.get(key) ?? {}, { isVariant: true });
    return {
      products: [...products.values()],
      edits: spoolOf(withoutPages(edits)),
      watches: spoolOf(withoutPages(watches.values())),
    };
  }
  return { add, close };
}
