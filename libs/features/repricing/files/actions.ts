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
const FAMILIES_AT_ONCE = 200;
const SKUS_NAMED = 5;

const HEADERS = {
  shopify: ['Handle', 'Title', 'Option1 Name', 'Option1 Value', 'Variant Price'],
  woocommerce: ['SKU', 'Regular price'],
  google: ['id', 'price'],
};

function entryOf({ sku, listing, price, archived, repricing }: Repriced): Entry {
  const { advice, approval } = repricing ?? {};
  // Its review may be a moment behind a change of our price.
  const isWaiting = approval && !archived && (price === null || price === advice?.price);
  return {
    sku,
    listing,
    price,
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

/** `leftOut` are the SKUs for which no safe rows can be written. */
async function forShopify(store: RepricingStore, watchlistId: string, entries: Entry[]) {
  const names = [...new Set(entries.flatMap(({ listing }) => listing?.family ?? []))];
  const [asked, rows, written] = [new Set(entries.map(({ sku }) => sku)), [] as Row[], new Set<string>()];
  while (names.length > 0) {
    const families = new Map(names.splice(0, FAMILIES_AT_ONCE).map((name) => [name, [] as Entry[]]));
    for (const entry of (await store.suggestions.families(watchlistId, [...families.keys()])).map(entryOf))
      families.get(entry.listing?.family ?? '')?.push(entry);
    // A variant's approved price goes along also if the filter passes it over, as its old one would undo it.
    for (const variants of families.values()) {
      const own = shopifyRows(variants);
      rows.push(...(own ?? []));
      for (const { sku } of own ? variants : []) written.add(sku);
    }
  }
  return { rows, leftOut: [...asked].filter((sku) => !written.has(sku)) };
}

export function createPriceFileActions({ store }: { store: RepricingStore }) {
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
            : { rows: entries.map(layout === 'google' ? googleRow : wooCommerceRow), leftOut: [] };
        if (rows.length === 0 && leftOut.length > 0)
          throw new Refusal(
            'unusable',
            `Shopify finds a variant by its handle and options, not by its SKU, and a file must hold all variants of a product. That is not known for ${leftOut.slice(0, SKUS_NAMED).join(', ')}${leftOut.length > SKUS_NAMED ? ' and others' : ''}. Import Shopify's product export first.`,
          );
        const isFeed = layout === 'google';
        return {
          file: writeForImport(tableOf(rows, HEADERS[layout]), isFeed ? '\t' : ','),
          name: fileNameOf(title, `prices-${layout}`, isFeed ? 'tsv' : 'csv'),
          type: isFeed ? TSV : CONTENT_TYPES.csv,
          headers: { 'pricewatch-left-out': String(leftOut.length) },
        };
      },
    ),

    createPriceFeed: action(
      {
        role: 'admin',
        of: byId,
        output: z.object({
          path: z.string().describe('Of this service. It is shown once, and needs no token.'),
        }),
      },
      async (_, { id }) => {
        const secret = randomBytes(24).toString('base64url');
        await setFeed(id, hashToken(secret));
        return { path: `${PRICE_FEED_PATH}/${secret}.tsv` };
      },
    ),

    deletePriceFeed: action({ role: 'admin', of: byId }, async (_, { id }) => void (await setFeed(id, null))),
  };
}

/** The Merchant feed at a secret address. It leaves out what is overdue, so that no advert outlives a price that never came. */
export const createPriceFeed = (store: RepricingStore) => async (secret: string) => {
  const { watchlistId } = found(await store.pricings.withFeed(hashToken(secret)), 'feed');
  const entries = await approvedOf(store, { watchlistId }, ['pending']);
  return { file: writeForImport(tableOf(entries.map(googleRow), HEADERS.google), '\t'), type: TSV };
};
