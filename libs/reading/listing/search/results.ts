import type { PageOptions, Tuning } from '#reading/model';
import { extractOffer } from '#reading/offer';
import { type FullListing, readListing } from '../listing.js';

/** A page of search results. Many shops answer a search with one result by sending that product's page. */
export function readResults(
  bytes: Uint8Array,
  options: PageOptions,
  tuning: Tuning,
): FullListing & { isBlocked: boolean } {
  const { url = null, requestedUrl } = options;
  const listing = readListing(bytes, options, tuning);
  if (listing.items.length > 0) return { ...listing, isBlocked: false };
  const { status, title, price, currency, image, gtin, sku } = extractOffer(bytes, options);
  const wasMoved = !!url && !!requestedUrl && new URL(url).pathname !== new URL(requestedUrl).pathname;
  const items =
    wasMoved && status === 'ok' ? [{ title, price, currency, url, image, gtin, sku, parts: [] }] : [];
  return { items, next: null, isBlocked: status === 'blocked' };
}
