import { z } from 'zod';
import { GTIN_FORM } from '#base/gtin';
import { amount, currency, declareSettings, httpUrl, orNull, words } from '#base/shapes';
import { UNITS, vatPercent } from '#features/comparison';
import { AVAILABILITIES } from '#reading/model';

/** What a user says of a product, beside its SKU. Requests, replies and what is stored follow from this. */
const described = {
  name: orNull(words(500)),
  price: orNull(amount).describe('Our own price.'),
  gtin: orNull(z.string().regex(GTIN_FORM, 'must be 8 to 14 digits')),
  model: orNull(words(200)),
  brand: orNull(words(200)),
  category: orNull(words(200)),
  cost: orNull(amount).describe('Null for the role `read`, as is every margin.'),
  map: orNull(amount).describe('The minimum advertised price.'),
};

/** What brings a competitor's price to the product's terms. */
const measured = {
  size: orNull(z.number().min(0.001).max(1_000_000)).describe(
    'How much one of it holds, such as 750 with the `unit` ml.',
  ),
  unit: orNull(z.enum(UNITS)).describe('Without one, `size` counts pieces.'),
  vatPercent: orNull(vatPercent).describe("Instead of the watchlist's, for goods at another rate."),
};

/** What our own shop's catalogue says of it. */
const listed = {
  variant: orNull(words(200)).describe('Its options, such as "Navy / S".'),
  stock: orNull(z.number().int()).describe('How many we have.'),
  availability: orNull(z.enum(AVAILABILITIES)),
  image: orNull(httpUrl),
  storefrontUrl: orNull(httpUrl).describe('Its page in our shop. It is not watched.'),
  archived: z.boolean().default(false).describe('We no longer sell it. It keeps its watches and history.'),
};

export const AMOUNTS = ['price', 'cost', 'map'] as const;
export const DESCRIBED = Object.keys(described) as (keyof typeof described)[];
export const AMOUNT_CURRENCIES = AMOUNTS.map((field) => `${field}Currency` as const);
export const isAmountField = (field: string): field is (typeof AMOUNTS)[number] =>
  AMOUNTS.some((one) => one === field);

const enteredIn = orNull(currency).describe('The currency that the amount was entered in.');

export const productSettings = declareSettings({
  ...described,
  ...measured,
  ...listed,
  priceCurrency: enteredIn,
  costCurrency: enteredIn,
  mapCurrency: enteredIn,
});
export type ProductFields = typeof productSettings.defaults;
