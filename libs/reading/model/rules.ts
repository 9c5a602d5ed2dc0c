import type { Availability } from './offer.js';
import type { Tuning } from './tuning.js';

export const FIELDS = ['price', 'availability', 'title'] as const;
export type Field = (typeof FIELDS)[number];

// Every locator is tried at each reading, and is stored with its shop or watch.
export const MAX_TEMPLATES = 8;
export const MAX_EXAMPLES = 20;
export const MAX_AVOIDED = 20;

/** Where a value stands: in elements, in embedded JSON, or, with a `regex` alone, in the page's source. */
export interface Locator {
  css?: string | undefined;
  /** Read instead of the visible text. `textContent` is the text, hidden or not. */
  attribute?: string | undefined;
  /** A JSONPath, tried on each piece of JSON in the page. */
  json?: string | undefined;
  /** Its first group, or else its match, is the value. */
  regex?: string | undefined;
  /** The number counts hundredths. */
  cents?: boolean | undefined;
}

/** The locators that fit one kind of page. */
export interface Template {
  /** The best first. The first few vote; the others are what a later example can still choose from. */
  locators: Locator[];
  /** The extractor's rules that an example has overruled. */
  despite: string[];
  /** Whether automatic extraction contradicted no example. If so, its disagreement is a sign of a redesign. */
  corroborated: boolean;
  /** The shop's own words for its stock. */
  words: { text: string; availability: Availability }[];
  examples: { url: string; value: string }[];
}

/** How a shop's pages, or one watch's page, are read. */
export interface Rules {
  /** Written by hand. The first that finds a value decides, ahead of what was taught. */
  selectors: { [Name in Field]?: Locator[] | undefined };
  taught: { [Name in Field]?: Template[] | undefined };
  /** Amounts that were marked as wrong. */
  avoid: Locator[];
}

export const NO_RULES: Rules = { selectors: {}, taught: {}, avoid: [] };

export const pointsAtPrices = (rules: Rules | null) =>
  !!(rules?.selectors.price?.length || rules?.taught.price?.length);

/** All that shapes the reading of a page's bytes. */
export interface Guide {
  own: Rules | null;
  shop: Rules | null;
  tuning: Tuning;
  /** Whether automatic extraction may give a price. */
  automatic: boolean;
}

export const UNGUIDED: Guide = { own: null, shop: null, tuning: {}, automatic: true };

/** How the shop's locators did on a page; null if it has none, or they were not needed. */
export type Locating = 'found' | 'lost' | null;
