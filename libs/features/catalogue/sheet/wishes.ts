import { quoted } from '#base/tables';
import { areDistinct, type Codes } from '#features/comparison';
import { type Row, RowError } from './row.js';
import type { Table } from './table.js';

/** What a file says of one product, over all its rows. */
export type ProductWish = Row['product'] & { sku: string };

/** What a file says of one page, over all its rows. */
export type WatchWish = Row['settings'] & { url: string; sku?: string; own?: boolean; isVariant?: true };

export interface Rejection {
  row: number;
  reason: string;
}

type Facts = Record<string, unknown>;

/** What rows have said of each subject, and which row said it first. */
type Ledger<T> = Map<string, { row: number; facts: T }[]>;

const flat = ({ alert, url, ...facts }: Facts): Facts => ({ ...facts, ...(alert as Facts) });

/** Whether the facts add to what is known. Throws if they contradict it. */
function isNews<T extends Facts>(ledger: Ledger<T>, key: string, facts: T, subject: () => string): boolean {
  const earlier = ledger.get(key);
  if (!earlier) return true;
  const fresh = flat(facts);
  for (const { row, facts: said } of earlier)
    for (const [field, before] of Object.entries(flat(said))) {
      if (!(field in fresh)) continue;
      if (fresh[field] !== before)
        throw new RowError(
          field === 'own'
            ? `${subject()} is both our own page and a competitor's; see row ${row}.`
            : `${subject()} has ${field} ${quoted(`${fresh[field]}`)} here, but ${quoted(`${before}`)} in row ${row}.`,
        );
      delete fresh[field];
    }
  return Object.keys(fresh).length > 0;
}

function watchesOf({ pages, ownPages, settings, sku, product }: Row): [string, WatchWish][] {
  if (sku === undefined) {
    const [field] = ownPages.length > 0 ? ['ownUrl'] : Object.keys(product);
    if (field) throw new RowError(`The row has a product's ${field}, but no sku.`);
    if (pages.length === 0) throw new RowError('The row has neither a url nor a sku.');
    return pages.map(({ page, url }) => [page, { url, ...settings }]);
  }
  if (ownPages.length > 1) throw new RowError('A product has one ownUrl, but the row has several.');
  if (pages.some(({ page }) => page === ownPages[0]?.page))
    throw new RowError("The same page is both our own and a competitor's.");
  // A label or a threshold beside competitors is meant for them.
  const ownSettings = pages.length === 0 ? settings : {};
  return [
    ...pages.map(({ page, url }): [string, WatchWish] => [page, { url, ...settings, sku, own: false }]),
    ...ownPages.map(({ page, url }): [string, WatchWish] => [page, { url, ...ownSettings, sku, own: true }]),
  ];
}

/** Each subject's facts as one. Rows can differ only in how they spell a URL, and there the first wins. */
function merged<T extends { alert?: object; sku?: string }>(ledger: Ledger<T>): T[] {
  return [...ledger.values()].map((entries) => {
    const all = entries.map(({ facts }) => facts).reverse();
    const alerts = all.flatMap(({ alert }) => alert ?? []);
    return Object.assign({}, ...all, alerts.length > 0 && { alert: Object.assign({}, ...alerts) });
  });
}

/** Gathers the rows by product and by page. A row is taken whole, or rejected whole. */
export function gatherWishes(rows: Table['rows'], readRow: (cells: Table['rows'][number]['cells']) => Row) {
  const products: Ledger<ProductWish> = new Map();
  const ownPages: Ledger<{ ownUrl: string }> = new Map();
  const watches: Ledger<WatchWish> = new Map();
  const rejected: Rejection[] = [];
  const rowsWithoutSku: number[] = [];

  /** By page, the SKUs that share it with its first. */
  const siblings = new Map<string, string[]>();

  /** One page serves several SKUs only as their variants, which takes a code of its own for each. */
  function isSibling(page: string, { sku, product }: Row): boolean {
    const first = watches.get(page)?.find(({ facts }) => facts.sku)?.facts.sku;
    if (!sku || !first || first === sku) return false;
    const codesOf = (one: string, more = {}): Codes =>
      Object.assign(
        { gtin: null, model: null },
        ...(products.get(one) ?? []).map(({ facts }) => facts),
        more,
      );
    const others = [first, ...(siblings.get(page) ?? [])];
    const alike = others.find(
      (other) => other !== sku && !areDistinct(codesOf(other), codesOf(sku, product)),
    );
    if (!alike) return true;
    const row = watches.get(alike === first ? page : `${page} ${alike}`)?.[0]?.row;
    throw new RowError(
      `The page ${quoted(page)} has sku ${quoted(sku)} here, but ${quoted(alike)} in row ${row}. If they are variants on it, give each its gtin, model or size.`,
    );
  }

  for (const { number: row, cells } of rows) {
    const entries: (() => void)[] = [];
    function propose<T extends Facts>(ledger: Ledger<T>, key: string, facts: T, kind: string) {
      if (isNews(ledger, key, facts, () => `${kind} ${quoted(key)}`))
        entries.push(() => ledger.set(key, [...(ledger.get(key) ?? []), { row, facts }]));
    }
    try {
      const read = readRow(cells);
      const { sku, product } = read;
      for (const [page, wish] of watchesOf(read)) {
        const isVariant = isSibling(page, read);
        propose(watches, isVariant ? `${page} ${sku}` : page, wish, 'The page');
        if (isVariant && sku)
          entries.push(() => siblings.set(page, [...new Set([...(siblings.get(page) ?? []), sku])]));
        if (wish.own && sku) propose(ownPages, sku, { ownUrl: page }, 'SKU');
      }
      if (sku) propose(products, sku, { sku, ...product }, 'SKU');
      for (const enter of entries) enter();
      if (!sku) rowsWithoutSku.push(row);
    } catch (error) {
      if (!(error instanceof RowError)) throw error;
      rejected.push({ row, reason: error.message });
    }
  }
  for (const [page, skus] of siblings)
    for (const key of [page, ...skus.map((sku) => `${page} ${sku}`)])
      for (const { facts } of watches.get(key) ?? []) facts.isVariant = true;
  return { products: merged(products), watches: merged(watches), rejected, rowsWithoutSku };
}
