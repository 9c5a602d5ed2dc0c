import { normalizeAmount } from '#base/money';
import { couldRun } from '#base/tables';
import type { Listing, Product } from '#features/products';
import { asks, isOnSale, relisted } from './listed.js';

/** A product as a file of prices needs it. */
export interface Entry extends Pick<Product, 'sku' | 'price' | 'archived'> {
  listings: NonNullable<Product['listings']>;
  /** Our price comes from a page or a Merchant feed, which may add tax or a discount to what the shop has stored. */
  isShown: boolean;
  /** Null for a variant that is only there to stay as it is. */
  approved: string | null;
  currency: string | null;
}

/** A column whose cells are all undefined is left out. */
export type Row = Record<string, string | undefined>;

/** Whether a new price means to the shop what it means to us. */
const isAlike = ({ isShown, price }: Entry, listing: Listing, now: Date) =>
  !isShown || asks(listing, price, now);

/** The importer finds a product by ID, else by SKU, and an empty cell clears its value. Null if no row is safe. */
export function wooCommerceRow(entry: Entry, now: Date): Row | null {
  const { woocommerce: own, google } = entry.listings;
  if (own && !isAlike(entry, own, now)) return null;
  const listing: Partial<Listing> = own ?? google ?? {};
  const { regular, sale } = relisted(listing, entry.approved ?? '', now);
  const salePrice = sale?.price ?? (listing.sale && '');
  return { ID: own?.id, SKU: own?.sku ?? entry.sku, 'Regular price': regular, 'Sale price': salePrice };
}

/** An empty cell of a supplemental feed leaves the primary feed's value, so a sale that ends gets the regular price. */
export function googleRow({ sku, listings, approved, currency }: Entry, now: Date): Row | null {
  const listing: Partial<Listing> = listings.google ?? listings.woocommerce ?? listings.shopify ?? {};
  const id = listing.sku ?? sku;
  if (!id || !approved) return null;
  const written = (amount: string) => `${normalizeAmount(amount, currency)} ${currency}`;
  const price = written(relisted(listing, approved, now).regular);
  return { id, price, sale_price: isOnSale(listing, now) ? written(approved) : undefined };
}

/**
 * The rows of one Shopify product, or null if they could change more than its approved prices. The importer finds a
 * variant by handle and options alone, and the file replaces the product's set of variants, so all have to be there.
 */
export function shopifyRows(ofHandle: Entry[], now: Date): Row[] | null {
  const family = ofHandle.find(({ approved }) => approved)?.listings.shopify?.family;
  // Any other that is still on sale came in another file, so one of the two was not whole.
  const variants = ofHandle.filter(
    ({ listings, archived }) => !archived || listings.shopify?.family === family,
  );
  const placeOf = ({ listings }: Entry) => listings.shopify?.place?.[0] ?? 0;
  const rows = variants
    .toSorted((a, b) => placeOf(a) - placeOf(b))
    .flatMap((entry, at): Row[] => {
      const listing = entry.listings.shopify;
      if (!listing || listing.family !== family || listing.place?.join() !== `${at},${variants.length}`)
        return [];
      const { id, title, sku, options = [], status, regular } = listing;
      const isKnown = entry.approved ? isAlike(entry, listing, now) : asks(listing, entry.price, now);
      if (!isKnown || [id, title, ...options.flat()].some((name) => couldRun(name ?? ''))) return [];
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
        'Variant Price': entry.approved ?? regular,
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
