import type { Offer } from '#reading/model';
import type { Asked, createLookup } from '../../libs/reading/lookup/lookup.js';

const PRICED_PAGE = Buffer.from('priced');
const UNREADABLE_PAGE = Buffer.from('unreadable');

const NO_OFFER: Offer = {
  status: 'no-price',
  price: null,
  currency: null,
  regularPrice: null,
  availability: null,
  title: null,
  sku: null,
  gtin: null,
  image: null,
};
const OFFER: Offer = { ...NO_OFFER, status: 'ok', price: '10.00', currency: 'EUR' };

/** Pages never change in the experiment, so a pattern matches whatever scratch could read. */
export const readers: Parameters<typeof createLookup>[0]['readers'] = {
  async readFromScratch(bytes) {
    const explanation = { reason: 'Decided by the workload.', candidates: [] };
    return bytes === PRICED_PAGE
      ? { offer: OFFER, explanation, pattern: { stretches: [], kept: [] } }
      : { offer: NO_OFFER, explanation, pattern: null };
  },
  matchesPattern: (_pattern, bytes) => bytes === PRICED_PAGE,
};

/** A page that logs its own last fetch, so that a price's age does not rest on what the lookup claims. */
export function createShopPage(page: number, isReadable: boolean, now: () => Date) {
  let fetchedAtMs = Number.NEGATIVE_INFINITY;

  const fetchPage: Asked['fetchPage'] = async (url) => {
    const startedAt = now();
    fetchedAtMs = startedAt.getTime();
    return {
      kind: 'page',
      httpStatus: 200,
      url,
      contentType: 'text/html',
      body: isReadable ? PRICED_PAGE : UNREADABLE_PAGE,
      validators: { etag: null, lastModified: null },
      startedAt,
      durationMs: 0,
    };
  };

  return {
    url: `https://shop.example/${page}`,
    fetchPage,
    sinceFetchMs: () => now().getTime() - fetchedAtMs,
  };
}
