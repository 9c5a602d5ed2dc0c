import { z } from 'zod';
import { text } from '#base/shapes';

const sequence = z
  .number()
  .describe('Rises with each event of its watch, product, shop or feed, and may skip numbers.');
const price = z.string();

const ofWatch = {
  watchId: z.string(),
  watchlistId: z.string(),
  url: z.string(),
  label: text,
  title: text,
  variant: text.optional().describe("Given if the watch follows one of the page's variants."),
  price: text,
  currency: text,
  availability: text,
  observedAt: text,
  sequence,
};
export const adjustment = z.object({
  kind: z.enum(['variant', 'seller', 'coupon', 'tax', 'shipping', 'pack', 'currency']),
  note: z.string().meta({ example: '£55.00 × 1.15, rate of 28 Dec' }),
});
export type Adjustment = z.output<typeof adjustment>;

const { title, variant, ...ofPage } = ofWatch;
const ofCompetitor = {
  productId: z.string(),
  sku: z.string(),
  name: text,
  ownPrice: text,
  ownCurrency: text.optional(),
  shop: z.string(),
  ...ofPage,
  price: price.describe('As the page shows it.'),
  comparablePrice: price.optional().describe('On our terms.'),
  comparableCurrency: text.optional(),
  adjustments: z.array(adjustment).optional(),
  seller: text.optional(),
};
const ofShop = {
  shop: z.string(),
  watchlistId: z.string(),
  url: z.string(),
  reason: z.string(),
  profileVersion: z.number(),
  sequence,
};

const ofFeed = {
  feedId: z.string(),
  watchlistId: z.string(),
  runId: z.string(),
  url: z.string().describe("Only the feed's domain."),
  reason: z.string(),
  sequence,
};

const ofPricing = {
  productId: z.string(),
  watchlistId: z.string(),
  sku: z.string(),
  name: text,
  suggestionId: z.string(),
  rule: z.string(),
  price: price.describe('The new one.'),
  previousPrice: price.describe('Ours when it was suggested.'),
  currency: text,
  sequence,
};

const event = <Type extends string, Data extends z.ZodRawShape>(type: Type, meaning: string, data: Data) =>
  z.object({ type: z.literal(type), timestamp: z.date(), data: z.object(data) }).describe(meaning);

const ALWAYS_SENT = [
  event('price.dropped', "A price has fallen, and meets its watch's alert.", {
    ...ofWatch,
    price,
    reasons: z.array(z.enum(['lower', 'below', 'dropPercent', 'dropAmount', 'lowestInDays'])),
    previousPrice: text,
    referencePrice: price.describe('What the first of the reasons was measured from.'),
    delayed: z.literal(true).optional().describe('A cooldown held it back.'),
    currentPrice: text.optional().describe('Given with `delayed`.'),
  }),
  event('watch.product_changed', 'A page shows another product than before.', {
    ...ofWatch,
    sku: text,
    gtin: text,
    previous: z.object({ sku: text, gtin: text, title }),
  }),
  event('watch.needs_review', 'A price is a guess, and waits for a person to confirm or correct it.', {
    ...ofWatch,
    price: price.describe('The guess.'),
    doubts: z.array(z.string()),
    amounts: z.array(z.object({ amount: price, currency: text, source: z.string(), text: z.string() })),
    previousPrice: text.describe('The last sure one.'),
  }),
  event('shop.repaired', "A shop's pages have changed, and its prices were found again.", ofShop),
  event('shop.broken', "A shop's pages have changed, and its prices must be taught again.", ofShop),
  event('feed.failed', 'Our catalogue could not be fetched or read, and nothing was changed.', ofFeed),
  event('feed.held', 'A run of a feed would change a great deal, and waits for a person.', ofFeed),
  event('price.approved', 'A new price of ours has been approved, and can go to our shop.', {
    ...ofPricing,
    approvedBy: z.string().describe('The name of a person or token, or of the rule that approves itself.'),
  }),
  event('price.missed', 'An approved price has not reached our shop in time, or is no longer to be sent.', {
    ...ofPricing,
    reason: z.string(),
  }),
  event(
    'price.spiral',
    'A competitor has followed each of our last cuts or rises, so the next one waits for a person.',
    {
      ...ofPricing,
      shop: z.string(),
    },
  ),
] as const;

const OPT_IN = [
  event('price.increased', 'A price has risen.', { ...ofWatch, price, previousPrice: price }),
  event('stock.changed', 'A page states another availability.', { ...ofWatch, previousAvailability: text }),
  event('watch.failing', 'A watch has been failing for three checks in a row.', {
    ...ofWatch,
    status: z.string(),
    reason: text,
    failures: z.number(),
  }),
  event('watch.recovered', 'A watch that `watch.failing` told of gives a price again.', ofWatch),
  event('product.undercut', 'A competitor has gone under our price, or to a new low under it.', {
    ...ofCompetitor,
    ownComparablePrice: text.optional().describe('With our shipping, where delivered prices are compared.'),
    gap: text,
    gapPercent: z.number().nullable(),
    rank: z.number().nullable(),
  }),
  event('product.map_violated', 'A competitor advertises under the minimum advertised price.', {
    ...ofCompetitor,
    map: text,
  }),
] as const;

/** Every event, as a receiver gets it. */
export const eventBody = z.discriminatedUnion('type', [
  ...ALWAYS_SENT,
  ...OPT_IN,
  event('webhook.test', 'A user has asked for a test.', { webhookId: z.string(), watchlistId: z.string() }),
]);

export type EventBody = z.output<typeof eventBody>;
export type EventType = EventBody['type'];
export type DataOf<Type extends EventType> = Extract<EventBody, { type: Type }>['data'];

type FieldOf<Data> = Data extends unknown ? keyof Data : never;
/** The fields of any event's data, for code that treats all events alike. */
export type EventFacts = {
  [Field in FieldOf<EventBody['data']>]?: Extract<Required<EventBody['data']>, Record<Field, unknown>>[Field];
};

/** Those that a watchlist sends only if it has switched them on. */
export const OPT_IN_EVENT_TYPES = OPT_IN.map(({ shape }) => shape.type.value);
export type OptInEventType = (typeof OPT_IN_EVENT_TYPES)[number];
/** Those that tell of a market. */
export const EVENT_TYPES = [...ALWAYS_SENT, ...OPT_IN].map(({ shape }) => shape.type.value);

export const isWanted = (type: EventType, optedIn: EventType[]) =>
  optedIn.includes(type) || ALWAYS_SENT.some(({ shape }) => shape.type.value === type);
