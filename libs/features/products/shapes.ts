import { z } from 'zod';
import { LEFT_OUT_CODES } from '#products';
import { amount, currency, text } from '../../base/shapes/fields.js';
import { watchStatus } from '../watches/shapes.js';

const words = (maxChars: number) => z.string().trim().min(1, 'must not be empty').max(maxChars);
const number = z.number().nullable();

const label = currency
  .optional()
  .describe("By default, an amount that is given is in the watchlist's currency.");
const labelShown = text.describe('The currency that the amount was entered in.');

export const sku = words(200);

export const productRequest = z.strictObject({
  sku,
  name: words(500).nullable().optional(),
  price: amount.nullable().optional().describe('Our own price.'),
  gtin: z
    .string()
    .regex(/^\d{8,14}$/, 'must be 8 to 14 digits')
    .nullable()
    .optional(),
  model: words(200).nullable().optional(),
  brand: words(200).nullable().optional(),
  category: words(200).nullable().optional(),
  cost: amount.nullable().optional(),
  map: amount.nullable().optional().describe('The minimum advertised price.'),
  priceCurrency: label,
  costCurrency: label,
  mapCurrency: label,
});

const competitorShape = z
  .object({
    watchId: z.string(),
    shop: z.string(),
    url: z.string(),
    label: text,
    status: watchStatus,
    price: text,
    currency: text,
    availability: text,
    observedAt: z.date().nullable(),
    leftOut: z
      .object({ code: z.enum(LEFT_OUT_CODES), reason: z.string() })
      .nullable()
      .describe('Why it is not compared.'),
    stockUnknown: z.boolean().describe('It counts, though the page does not say whether it is in stock.'),
    belowMap: z.boolean(),
    flapping: z.boolean().describe('Its price keeps alternating.'),
  })
  .meta({ id: 'Competitor' });

export const productShape = z
  .object({
    id: z.string(),
    watchlistId: z.string(),
    sku: z.string(),
    name: text,
    price: text,
    gtin: text,
    model: text,
    brand: text,
    category: text,
    cost: text,
    map: text,
    priceCurrency: labelShown,
    costCurrency: labelShown,
    mapCurrency: labelShown,
    ownPage: z
      .object({ id: z.string(), url: z.string(), status: watchStatus })
      .nullable()
      .describe('The watch of our own page, which sets `price`.'),
    snoozed: z.boolean(),
    position: z.object({
      currency: text.describe('That of our price, the gap and every competitor that counts.'),
      competitors: z.array(competitorShape).describe('Those that count come first, cheapest first.'),
      compared: z.number().describe('How many competitors count.'),
      cheapest: competitorShape.nullable(),
      undercut: z.boolean(),
      gap: text.describe("Our price less the cheapest competitor's: above zero when we are undercut."),
      gapPercent: number.describe('The gap, in percent of our price.'),
      rank: number.describe('1 if nobody is cheaper; `compared` + 1 if everybody is.'),
      index: number.describe("Our price, in percent of the mean of the competitors'."),
      asOf: z.date().nullable().describe('The oldest reading that counts.'),
      mapLeftOut: text.describe('Why no competitor is held to the minimum advertised price.'),
    }),
    createdAt: z.date(),
  })
  .meta({ id: 'Product' });
