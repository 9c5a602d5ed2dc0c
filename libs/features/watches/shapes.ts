import { z } from 'zod';
import { declareSettings, id, orNull, pageUrl, search, sorting, text } from '#base/shapes';
import { revision } from '#features/access';
import { AVAILABILITIES, CONDITIONS, type Offer, STATUSES, TIERS } from '#reading/model';
import { locator, ownRulesShape } from '#reading/rules';
import { alertShape } from './alerts/shape.js';

const MAX_WATCHES_IN_ONE_CALL = 10_000;

export const watchSettings = declareSettings({
  label: orNull(z.string().max(500)),
  alert: orNull(alertShape).describe(
    "Replaces the watchlist's whole, unless `inheritAlert`; null inherits it.",
  ),
  inheritAlert: z.boolean().default(false).describe("What `alert` leaves out is taken from the watchlist's."),
  paused: z.boolean().default(false),
  priority: z.boolean().default(false).describe("Goes first when its shop's rate cannot serve all watches."),
  productId: orNull(id),
  own: z.boolean().default(false).describe("The page is ours, and sets the product's own price."),
  quantity: orNull(z.number().min(0.0001).max(1_000_000)).describe(
    'Its pack, in our units: 6 for a six-pack of what we sell singly. It goes before what the page says.',
  ),
  excluded: z.boolean().default(false).describe("It is watched, but left out of its product's position."),
});

export const watchRequest = z.strictObject({
  url: pageUrl,
  ...watchSettings.request,
  selector: locator.nullable().optional().describe('Where the price stands, for this watch alone.'),
});
export type WatchRequest = z.output<typeof watchRequest>;
export type WatchEdit = Partial<WatchRequest>;

export const watchRequests = z
  .array(watchRequest)
  .max(MAX_WATCHES_IN_ONE_CALL, `must hold at most ${MAX_WATCHES_IN_ONE_CALL} watches in one call`);

const condition = z.enum(CONDITIONS).nullable();
const availability = z.enum(AVAILABILITIES).nullable();

export const offerFields = {
  price: text,
  currency: text,
  regularPrice: text,
  availability,
  title: text,
  sku: text,
  gtin: text,
  image: text,
  doubts: z.array(z.string()).describe('Why the price is a guess, by name. Empty when the reading is sure.'),
  condition,
  taxIncluded: z.boolean().nullable(),
  quantity: z.number().nullable().describe('Units in the pack.'),
  shipping: text.describe('What it costs to have this one item delivered.'),
  couponPrice: text.describe('The price with a code or voucher that the page offers to everyone.'),
  brand: text,
  model: text,
  seller: text,
  variants: z.array(
    z.object({ name: text, sku: text, gtin: text, model: z.string().optional(), price: text, availability }),
  ),
  sellers: z.array(z.object({ name: text, price: z.string(), shipping: text, condition, availability })),
} satisfies Record<Exclude<keyof Offer, 'status'>, z.ZodType>;

export const readingStatus = z.enum(STATUSES);
export const tier = z.enum(TIERS);
export const watchStatus = z.enum(['pending', ...STATUSES]);
/** A watch is failing while its last check has given no price. */
export const FAILING_STATUSES = STATUSES.filter((status) => status !== 'ok');

export const amountInQuestion = z.object({
  amount: z.string(),
  currency: text,
  source: z.string(),
  text: z.string().describe('The words around it.'),
});

const variant = z
  .object({
    name: text,
    code: z.string().describe("The product's GTIN, model number or size, by which it was found."),
    shownPrice: z.string().describe('The price that the page itself shows.'),
  })
  .describe("Given if the reading is that of our product's variant, among the page's.");

const review = z.object({
  since: z.date(),
  reasons: z.array(z.string()).describe('Each of `latest.doubts`, in words.'),
  amounts: z.array(amountInQuestion).describe('The price that was read, then what else could be it.'),
  previous: z
    .object({ price: z.string(), currency: text, observedAt: z.date() })
    .nullable()
    .describe('The last sure reading.'),
});

export const watchShape = z
  .object({
    id: z.string(),
    watchlistId: z.string(),
    url: z.string().describe('As it was given.'),
    shop: z.string(),
    ...watchSettings.reply,
    rules: ownRulesShape.nullable().describe('Its own selector and examples.'),
    lessons: z
      .array(z.object({ at: z.date(), scope: z.enum(['watch', 'shop']) }))
      .describe('The changes of its rules that can be undone, oldest first.'),
    status: watchStatus,
    reason: text.describe('Why the last check gave no price.'),
    failures: z.number().describe('Checks in a row that gave no price.'),
    checkedAt: z.date().nullable(),
    dueAt: z.date().nullable().describe('When the next check is due; null while paused.'),
    latest: z
      .object({ ...offerFields, price: z.string(), variant: variant.optional(), tier, observedAt: z.date() })
      .nullable()
      .describe(
        'The last good reading. A failure never changes it, and a new price only once it is confirmed, or with `doubts`.',
      ),
    review: review.nullable().describe('Set while `latest` has doubts, and waits for a person.'),
    unconfirmed: z
      .object({ price: z.string(), currency: text, observedAt: z.date() })
      .nullable()
      .describe('A new price that one request has shown, until the next reading decides.'),
    lastChange: z
      .object({ at: z.date(), from: z.string() })
      .nullable()
      .describe('When the price last changed, and from what.'),
    createdAt: z.date(),
    revision,
  })
  .meta({ id: 'Watch' });

export const pricePoint = z.object({
  price: z.string(),
  currency: text,
  availability: text,
  observedAt: z.date(),
});

export const loggedCheck = z.object({
  checkedAt: z.date(),
  status: readingStatus,
  reason: text,
  tier: tier.nullable(),
  price: text,
  currency: text,
});

export const watchFilter = z.strictObject({
  q: search,
  status: z
    .enum([...watchStatus.options, 'failing'])
    .optional()
    .describe('`failing` is any but `ok` and `pending`.'),
  shop: z.string().max(300).optional(),
  productId: id.optional(),
  paused: z.boolean().optional(),
  doubtful: z.boolean().optional().describe('Those that need a look.'),
});
export const watchSort = sorting(['added', 'name', 'shop', 'price', 'changed']);
