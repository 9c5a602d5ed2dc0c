import { z } from 'zod';
import { currency, httpUrl, shopName, words } from '#base/shapes';
import { MASK } from '#features/notify';
import { sentFields } from '#features/watches';
import { attributeShape, locator, ruleFields, searchMethodShape, shownRuleFields } from '#reading/rules';

const FORMAT = 1;
export const MAX_SETTLED = 200;
const word = words(100);

const settings = {
  automatic: z.boolean().default(true).describe('Whether automatic extraction may give a price.'),
  currency: currency.nullable().default(null),
  locale: z
    .string()
    .regex(/^[a-z]{2,3}(?:-[A-Z][a-z]{3})?(?:-[A-Z]{2})?$/, 'must be a language tag, such as "de-CH"')
    .nullable()
    .default(null),
  clues: z.array(z.strictObject({ word, currency })).max(20).default([]),
  discardWords: z.array(word).max(50).default([]),
  settled: z
    .array(word)
    .max(MAX_SETTLED)
    .default([])
    .describe('The doubts that were confirmed for the whole shop, each with the form of its pages.'),
  ignoreParams: z.array(word).max(50).default([]),
  ...sentFields,
  browser: z
    .enum(['auto', 'always', 'never'])
    .default('auto')
    .describe('When a page is rendered: `auto` is when it shows no price without its scripts.'),
  renderer: httpUrl
    .refine((url) => !new URL(url).username, 'must not hold a user name; put a key in its query')
    .nullable()
    .default(null),
  rate: z
    .number()
    .min(0.001)
    .max(1000)
    .nullable()
    .default(null)
    .describe("Requests a second; null for the installation's."),
  dailyBudget: z.number().int().min(1).nullable().default(null).describe('Requests a day, by UTC.'),
  ignoreRobots: z.boolean().default(false),
  search: searchMethodShape
    .nullable()
    .default(null)
    .describe('How it is searched. Null has it learned again.'),
  attributes: z.array(attributeShape).max(50).default([]),
};

export const profileRequest = z.strictObject({ ...settings, ...ruleFields(locator) });
const profileShape = z.object({ ...settings, ...shownRuleFields }).meta({ id: 'Profile' });

export const versionShape = z.object({
  version: z.number().describe('0 for a shop that has never had a profile.'),
  cause: z.enum(['edit', 'example', 'import', 'rollback', 'repair', 'search', 'confirmation']),
  changedAt: z.date().nullable(),
  profile: profileShape.describe(
    `Secrets are masked. A value that is sent back as "${MASK}" stays as it is.`,
  ),
});

const fileOf = <Profile extends z.ZodType>(profile: Profile) =>
  z.strictObject({
    format: z.literal(FORMAT, `must be ${FORMAT}, as in a profile that this version of pricewatch exports`),
    shop: z.string().max(300),
    profile,
  });
export const [importShape, exportShape] = [fileOf(profileRequest), fileOf(profileShape)];
export const asFile = <Profile>(shop: string, profile: Profile) =>
  ({ format: FORMAT, shop, profile }) as const;

export const byShop = z.object({ shop: shopName });
