import type { z } from 'zod';
import type { Tuning } from '#reading/model';
import type { locatorShape, shownRuleFields } from './shapes.js';

export const FIELDS = ['price', 'availability', 'title'] as const;
export type Field = (typeof FIELDS)[number];

/** Where a value stands: in elements, in embedded JSON, or, with a `regex` alone, in the page's source. */
export type Locator = z.output<typeof locatorShape>;
/** How a shop's pages, or one watch's page, are read. */
export type Rules = z.output<z.ZodObject<typeof shownRuleFields>>;
/** The locators that fit one kind of page. */
export type Template = NonNullable<Rules['taught']['price']>[number];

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
