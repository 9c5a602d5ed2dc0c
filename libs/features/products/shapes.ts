import { z } from 'zod';
import { currency, flag, search, sorting, text, words } from '#base/shapes';
import { revision } from '#features/access';
import { adjustment } from '#features/events';
import { watchStatus } from '#features/watches';
import { productSettings } from './fields.js';
import { LEFT_OUT_CODES } from './left-out.js';

const number = z.number().nullable();

export const sku = words(200);

const label = currency
  .optional()
  .describe("By default, an amount that is given is in the watchlist's currency.");

export const productRequest = z.strictObject({
  sku,
  ...productSettings.request,
  priceCurrency: label,
  costCurrency: label,
  mapCurrency: label,
});

export const competitorShape = z
  .object({
    watchId: z.string(),
    shop: z.string(),
    url: z.string(),
    label: text,
    status: watchStatus,
    paused: z.boolean(),
    excluded: z.boolean(),
    quantity: number,
    price: text.describe('As its page shows it, in `currency`.'),
    currency: text,
    couponPrice: text,
    comparablePrice: text.describe("On our terms, in the position's currency. Null while it is left out."),
    adjustments: z.array(adjustment).describe('The steps from the one to the other.'),
    seller: text.describe('Whose offer counts, if the page says.'),
    availability: text,
    observedAt: z.date().nullable(),
    countsUntil: z.date().nullable().describe('Set while it is paused and still counts.'),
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
    ...productSettings.reply,
    marginPercent: number.describe('Our net price less the cost, in percent of the net price.'),
    ownPage: z
      .object({
        id: z.string(),
        url: z.string(),
        status: watchStatus,
        lapse: text.describe('Why it does not set `price` now.'),
        lastSeenAt: z.date().nullable().describe('Set if `price` is only the last that it showed.'),
      })
      .nullable()
      .describe('The watch of our own page, which sets `price`.'),
    snoozed: z.boolean(),
    position: z.object({
      currency: text.describe('That of our price, the gap and every comparable price.'),
      comparablePrice: text.describe('Our price, with our shipping where delivered prices are compared.'),
      competitors: z.array(competitorShape).describe('Those that count come first, cheapest first.'),
      compared: z.number().describe('How many competitors count.'),
      cheapest: competitorShape.nullable(),
      undercut: z.boolean(),
      gap: text.describe(
        "Our comparable price less the cheapest competitor's: above zero when we are undercut.",
      ),
      gapPercent: number.describe('The gap, in percent of our price.'),
      rank: number.describe('1 if nobody is cheaper; `compared` + 1 if everybody is.'),
      index: number.describe("Our price, in percent of the mean of the competitors'."),
      asOf: z.date().nullable().describe('The oldest reading that counts.'),
      mapLeftOut: text.describe('Why no competitor is held to the minimum advertised price.'),
    }),
    createdAt: z.date(),
    revision,
  })
  .meta({ id: 'Product' });

const group = z
  .string()
  .max(200)
  .transform((name) => name || null)
  .optional()
  .describe('Empty for none.');

export const productFilter = z.object({
  q: search,
  brand: group,
  category: group,
  competitor: z.string().max(300).optional().describe('A shop that undercuts us, or is the cheapest.'),
  undercut: flag,
  mapViolated: flag,
  snoozed: flag,
  archived: flag.describe('Gives the archived ones, which are otherwise left out.'),
  withoutTerms: flag.describe('A competitor is left out until a VAT rate, its shipping or a pack is set.'),
});
export const productSort = sorting(['sku', 'name', 'gap']);
