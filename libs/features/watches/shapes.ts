import { z } from 'zod';
import { alert, id, pageUrl, status, text, tier } from '../../base/shapes/fields.js';
import { locator, ownRulesShape } from './rule-shapes.js';

const MAX_WATCHES_IN_ONE_CALL = 10_000;

export const watchRequest = z.strictObject({
  url: pageUrl,
  label: z.string().max(500).nullable().optional(),
  alert: alert.nullable().optional().describe("Replaces the watchlist's whole; null inherits it."),
  paused: z.boolean().optional(),
  priority: z.boolean().optional().describe("Goes first when its shop's rate cannot serve all watches."),
  productId: id.nullable().optional(),
  own: z.boolean().optional().describe("The page is ours, and sets the product's own price."),
  selector: locator.nullable().optional().describe('Where the price stands, for this watch alone.'),
});

export const watchRequests = z
  .array(watchRequest)
  .max(MAX_WATCHES_IN_ONE_CALL, `must hold at most ${MAX_WATCHES_IN_ONE_CALL} watches in one call`);

export const offerFields = {
  price: text,
  currency: text,
  regularPrice: text,
  availability: text,
  title: text,
  sku: text,
  gtin: text,
  image: text,
};

export const watchStatus = z.enum(['pending', ...status.options]);

export const watchShape = z
  .object({
    id: z.string(),
    watchlistId: z.string(),
    url: z.string(),
    shop: z.string(),
    label: text,
    alert: alert.nullable(),
    paused: z.boolean(),
    priority: z.boolean(),
    productId: text,
    own: z.boolean(),
    rules: ownRulesShape.nullable().describe('Its own selector and examples.'),
    status: watchStatus,
    reason: text.describe('Why the last check gave no price.'),
    failures: z.number().describe('Checks in a row that gave no price.'),
    checkedAt: z.date().nullable(),
    dueAt: z.date().nullable().describe('When the next check is due; null while paused.'),
    latest: z
      .object({ ...offerFields, price: z.string(), tier, observedAt: z.date() })
      .nullable()
      .describe(
        'The last good reading. A failure never changes it, and a new price only once it is confirmed.',
      ),
    unconfirmed: z
      .object({ price: z.string(), currency: text, observedAt: z.date() })
      .nullable()
      .describe('Another price than `latest` that the page showed, until the next reading decides.'),
    lastChange: z
      .object({ at: z.date(), from: z.string() })
      .nullable()
      .describe('When the price last changed, and from what.'),
    createdAt: z.date(),
  })
  .meta({ id: 'Watch' });
