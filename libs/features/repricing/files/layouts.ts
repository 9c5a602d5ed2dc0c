import { compareAmounts, normalizeAmount } from '#base/money';
import { couldRun } from '#base/tables';
import type { Listing } from '#features/products';

/** A product as a file of prices needs it. */
export interface Entry {
  sku: string;
  listing: Listing | undefined;
  price: string | null;
  /** Null for a variant that is only there to stay as it is. */
  approved: string | null;
  currency: string | null;
}

/** A column whose cells are all undefined is left out. */
export type Row = Record<string, string | undefined>;

/** The regular and the sale price with which the shop asks the approved price. A running sale stays one if it can. */
function pricesOf({ listing, price, approved }: Entry) {
  const { regular, sale } = listing ?? {};
  const isOnSale = sale && price && (!regular || compareAmounts(price, regular) < 0);
  const next = approved ?? '';
  if (!isOnSale) return { regular: next, sale, endsSale: false };
  const staysOnSale = regular && compareAmounts(next, regular) < 0;
  return staysOnSale ? { regular, sale: next, endsSale: false } : { regular: next, sale: '', endsSale: true };
}

/** The importer finds a product by ID, else by SKU, and an empty cell clears its value. */
export function wooCommerceRow(entry: Entry): Row {
  const own = entry.listing?.layout === 'woocommerce' ? entry.listing : undefined;
  const { regular, sale } = pricesOf(entry);
  return { ID: own?.id, SKU: own?.sku ?? entry.sku, 'Regular price': regular, 'Sale price': sale };
}

/** An empty cell of a supplemental feed leaves the primary feed's value, so a sale that ends gets the regular price. */
export function googleRow(entry: Entry): Row {
  const { regular, sale, endsSale } = pricesOf(entry);
  const written = (amount: string) => `${normalizeAmount(amount, entry.currency)} ${entry.currency}`;
  const salePrice = endsSale ? regular : sale === entry.approved ? sale : undefined;
  return { id: entry.sku, price: written(regular), sale_price: salePrice ? written(salePrice) : undefined };
}

/**
 * The rows of one Shopify product, or null if they could change more than its price. The importer finds a variant
 * by handle and options alone, and the file replaces the product's set of variants, so all have to be there.
 */
export function shopifyRows(variants: Entry[]): Row[] | null {
  const inOrder = variants.toSorted((a, b) => (a.listing?.place?.[0] ?? 0) - (b.listing?.place?.[0] ?? 0));
  const rows = inOrder.flatMap(({ listing, price, approved }, at): Row[] => {
    const { id, title, sku, options = [], status, regular, place } = listing ?? {};
    const asked = approved ?? price ?? (regular === '0' ? regular : null);
    const names = [id, title, ...options.flat()];
    if (!asked || place?.join() !== `${at},${variants.length}` || names.some((name) => couldRun(name ?? '')))
      return [];
    // What the variants share stands in the first row only.
    const first = (text: string | undefined) => (at === 0 ? text : undefined);
    const chosen = [0, 1, 2].flatMap((index) => [
      [`Option${index + 1} Name`, first(options[index]?.[0])],
      [`Option${index + 1} Value`, options[index]?.[1]],
    ]);
    const row = {
      Handle: id,
      Title: first(title),
      ...Object.fromEntries(chosen),
      'Variant SKU': sku || undefined,
      'Variant Price': asked,
      // Without this column, Shopify makes every product active.
      Status: first(status ?? 'active'),
    };
    return [row];
  });
  return rows.length === variants.length ? rows : null;
}

/** The header and the cells. `always` are there also without a row. */
export function tableOf(rows: Row[], always: string[]): string[][] {
  const isNeeded = (header: string) =>
    always.includes(header) ||
    rows.some((row) => row[header] !== undefined && !(header === 'Status' && row[header] === 'active'));
  const headers = (rows[0] ? Object.keys(rows[0]) : always).filter(isNeeded);
  return [headers, ...rows.map((row) => headers.map((header) => row[header] ?? ''))];
}
