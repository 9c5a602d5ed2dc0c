import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { batchesOf } from '#base/paging';
import { found, Refusal } from '#base/refusal';
import { byId } from '#base/shapes';
import { CONTENT_TYPES, fileNameOf, writeForImport } from '#base/tables';
import { action, hashToken } from '#features/access';
import { watchlistOf } from '#features/watches';
import { type Status, type SuggestionFilter, suggestionFilter } from '../shapes.js';
import type { Repriced } from '../state.js';
import type { RepricingStore } from '../store.js';
import { type Entry, googleRow, type Row, shopifyRows, tableOf, wooCommerceRow } from './layouts.js';

export const PRICE_FEED_PATH = '/price-feeds';
const TSV = 'text/tab-separated-values; charset=utf-8';
const HANDLES_AT_ONCE = 200;
const SKUS_NAMED = 5;

const HEADERS = {
  shopify: ['Handle', 'Title', 'Option1 Name', 'Option1 Value', 'Variant Price'],
  woocommerce: ['SKU', 'Regular price'],
  google: ['id', 'price'],
};

/** Why a layout can have no row for a price. */
const OBSTACLES = {
  shopify:
    "Shopify finds a variant by handle and options, and its file must hold all of a product's variants at their present prices. Import Shopify's whole product export first.",
  woocommerce:
    "Our price is not the one in WooCommerce's last export, as with tax on top or a later sale. Import its product export again.",
  google: 'They have no SKU in our shop, so their id at Google is not known. Import the Merchant feed first.',
};

function entryOf({ sku, listings = {}, price, archived, isPagePrice, repricing }: Repriced): Entry {
  const { advice, approval } = repricing ?? {};
  // Its review may be a moment behind a change of our price.
  const isWaiting = approval && !archived && (price === null || price === advice?.price);
  return {
    ...{ sku, listings, price, archived },
    isShown: !!isPagePrice || !!listings.google,
    approved: (isWaiting && advice?.suggestedPrice) || null,
    currency: advice?.currency ?? null,
  };
}

async function approvedOf(
  store: RepricingStore,
  filter: Omit<SuggestionFilter, 'status'>,
  statuses: Status[],
) {
  const entries: Entry[] = [];
  for (const status of statuses)
    for await (const products of batchesOf((paging) => store.suggestions.list({ ...filter, status }, paging)))
      entries.push(...products.map(entryOf).filter(({ approved }) => approved));
  return entries;
}

/** `leftOut` are the entries for which no safe row can be written. */
function rowsOf(entries: Entry[], rowOf: (entry: Entry, now: Date) => Row | null, now: Date) {
  const rows = entries.map((entry) => rowOf(entry, now));
  return { rows: rows.filter((row) => row !== null), leftOut: entries.filter((_, at) => !rows[at]) };
}

async function forShopify(store: RepricingStore, watchlistId: string, entries: Entry[]) {
  const handles = [...new Set(entries.flatMap(({ listings }) => listings.shopify?.id ?? []))];
  const [rows, written] = [[] as Row[], new Set<string>()];
  while (handles.length > 0) {
    const products = new Map(handles.splice(0, HANDLES_AT_ONCE).map((handle) => [handle, [] as Entry[]]));
    for (const entry of (await store.suggestions.withHandles(watchlistId, [...products.keys()])).map(entryOf))
      products.get(entry.listings.shopify?.id ?? '')?.push(entry);
    // A variant's approved price goes along also if the filter passes it over, as its old one would undo it.
    for (const variants of products.values()) {
      const own = shopifyRows(variants, store.now());
      rows.push(...(own ?? []));
      for (const { sku } of own ? variants : []) written.add(sku);
    }
  }
  return { rows, leftOut: entries.filter(({ sku }) => !written.has(sku)) };
}

export function createPriceFileActions({
  store,
  publicUrl,
}: {
  store: RepricingStore;
  publicUrl: string | null;
}) {
  const setFeed = async (id: string, feedHash: string | null) =>
    store.pricings.modify((await watchlistOf(store, id)).id, (pricing) => ({ ...pricing, feedHash }));

  return {
    exportPrices: action(
      {
        role: 'read',
        of: byId,
        input: z.strictObject({
          layout: z.enum(['shopify', 'woocommerce', 'google']),
          ...suggestionFilter.omit({ status: true }).shape,
        }),
      },
      async (_, { id, layout, ...filter }) => {
        const { name: title } = await watchlistOf(store, id);
        const entries = await approvedOf(store, { ...filter, watchlistId: id }, ['pending', 'overdue']);
        const { rows, leftOut } =
          layout === 'shopify'
            ? await forShopify(store, id, entries)
            : rowsOf(entries, layout === 'google' ? googleRow : wooCommerceRow, store.now());
        const named = leftOut.slice(0, SKUS_NAMED).map(({ sku }) => sku);
        const more = leftOut.length > SKUS_NAMED ? ` and ${leftOut.length - SKUS_NAMED} more` : '';
        const warning = `No safe row can be written for ${named.join(', ')}${more}. ${OBSTACLES[layout]}`;
        if (rows.length === 0 && leftOut.length > 0) throw new Refusal('unusable', warning);
        const isFeed = layout === 'google';
        return {
          file: writeForImport(tableOf(rows, HEADERS[layout]), isFeed ? '\t' : ','),
          name: fileNameOf(title, `prices-${layout}`, isFeed ? 'tsv' : 'csv'),
          type: isFeed ? TSV : CONTENT_TYPES.csv,
          headers: {
            'pricewatch-left-out': String(leftOut.length),
            ...(named[0] && { 'pricewatch-warning': encodeURIComponent(warning) }),
          },
        };
      },
    ),

    createPriceFeed: action(
      {
        role: 'admin',
        of: byId,
        output: z.object({
          path: z.string().describe('Of this service. It is shown once, and needs no token.'),
          url: z.string().nullable().describe('The whole address, if the service has a public URL.'),
        }),
      },
      async (_, { id }) => {
        const secret = randomBytes(24).toString('base64url');
        await setFeed(id, hashToken(secret));
        const path = `${PRICE_FEED_PATH}/${secret}.tsv`;
        return { path, url: publicUrl && publicUrl + path };
      },
    ),

    deletePriceFeed: action({ role: 'admin', of: byId }, async (_, { id }) => void (await setFeed(id, null))),
  };
}

/** The Merchant feed at a secret address. It leaves out what is overdue, so that no advert outlives a price that never came. */
export const createPriceFeed = (store: RepricingStore) => async (secret: string) => {
  const { watchlistId } = found(await store.pricings.withFeed(hashToken(secret)), 'feed');
  const entries = await approvedOf(store, { watchlistId }, ['pending']);
  return {
    file: writeForImport(tableOf(rowsOf(entries, googleRow, store.now()).rows, HEADERS.google), '\t'),
    type: TSV,
  };
};
