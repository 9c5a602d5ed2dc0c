import type { Explanation, Offer, PageOptions } from '#reading/model';
import { readPage } from './scratch.js';

/** Reads the main product's offer from a page. It sends no request, and no page makes it throw. */
export function extractOffer(page: Uint8Array | string, options: PageOptions = {}): Offer {
  return explainOffer(page, options).offer;
}

/** The offer, with every candidate price and the rule that decided it. */
export function explainOffer(
  page: Uint8Array | string,
  options: PageOptions = {},
): { offer: Offer; explanation: Explanation } {
  const { offer, explanation } = readPage(page, options);
  return { offer, explanation };
}
