import type { Explanation, Offer, PageOptions } from '../model/offer.js';
import { readPage } from './scratch.js';
import { learnPattern } from '../page/pattern/learn.js';
import type { Pattern } from '../page/pattern/pattern.js';

export type {
  Availability,
  ExplainedCandidate,
  Explanation,
  Offer,
  PageOptions,
} from '../model/offer.js';
export * from './parts.js';
export { matchesPattern } from '../page/pattern/match.js';
export type { Pattern } from '../page/pattern/pattern.js';

/** Part of the key of stored readings and patterns. Raise it when a change can alter either. */
export const EXTRACTOR_VERSION = 2;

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

/** Like `explainOffer`, and learns the pattern that recognises the same offer in a later copy of the page. */
export function readFromScratch(
  bytes: Uint8Array,
  options: PageOptions = {},
): { offer: Offer; explanation: Explanation; pattern: Pattern | null } {
  const { offer, explanation, priced } = readPage(bytes, options);
  return { offer, explanation, pattern: priced && learnPattern(bytes, options, priced) };
}
