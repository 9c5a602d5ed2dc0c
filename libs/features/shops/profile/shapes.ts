import { z } from 'zod';
import { type AddressGuard, isReservedHeader } from '#fetch';
import { CAUSES, MASK } from '#profiles';
import { MAX_URL_LENGTH, shopOf } from '#urls';
import { currency } from '../../../base/shapes/fields.js';
import { refuseIfGuarded } from '../../notify/shapes.js';
import { locator, ruleFields, shownRuleFields } from '../../watches/rule-shapes.js';
import { attributeShape, searchMethodShape } from './search-shapes.js';

const FORMAT = 1;
const TOKEN = /^[\w!#$%&'*+.^`|~-]{1,200}$/;
const word = z.string().trim().min(1, 'must not be empty').max(100);

const header = z
  .strictObject({
    name: z
      .string()
      .regex(TOKEN, "must be a header's name")
      .refine((name) => !isReservedHeader(name), 'is set by pricewatch itself')
      .refine((name) => !/^cookie$/i.test(name), 'belongs in "cookies"')
      .refine((name) => !/^proxy-/i.test(name), 'belongs in "proxy", as user:password@'),
    value: z.string().regex(/^[ -~]{0,4000}$/, 'must be one line of ASCII, up to 4,000 characters'),
  })
  .refine(({ name, value }) => !/^user-agent$/i.test(name) || value === MASK || /pricewatch/i.test(value), {
    path: ['value'],
    error: 'must name pricewatch: a shop is told who is asking',
  });

const cookie = z.strictObject({
  name: z.string().regex(TOKEN, "must be a cookie's name"),
  value: z
    .string()
    .regex(/^[ -:<-~]{0,4000}$/, 'must be one line of ASCII without a semicolon, up to 4,000 characters'),
});

const address = z
  .url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL', abort: true })
  .max(MAX_URL_LENGTH);

function canDecode(text: string): boolean {
  return !/%(?![\da-f]{2})/i.test(text) && !new URLSearchParams(`a=${text}`).toString().includes('%EF%BF%BD');
}

const shop = z
  .string()
  .max(300)
  .refine(
    (host) => URL.parse(`http://${host}`) !== null && !/[/?#@\\*]/.test(host),
    'must be a host name, such as shop.example',
  )
  .transform((host) => shopOf(`http://${host}`));

const sent = {
  headers: z.array(header).max(30).default([]),
  cookies: z.array(cookie).max(50).default([]),
  proxy: address.refine(canDecode, 'must write a % as %25').nullable().default(null),
};

const ABOUT_SHOPS = 'The only shops that get the cookies and the secret headers.';
export const marketShape = z.object({ ...sent, shops: z.array(z.string()).describe(ABOUT_SHOPS) });
export const marketRequest = z.strictObject({
  ...sent,
  shops: z
    .array(shop)
    .optional()
    .describe(`${ABOUT_SHOPS} By default they stay, and a new secret adds those that the list watches.`),
});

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
  ignoreParams: z.array(word).max(50).default([]),
  ...sent,
  renderer: address
    .refine((url) => !new URL(url).username, 'must not hold a user name; put a key in its query')
    .nullable()
    .default(null),
  rate: z.number().min(0.001).max(1000).nullable().default(null).describe('Requests a second.'),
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
  version: z.number(),
  cause: z.enum(CAUSES),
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

export const byShop = z.object({ shop });

/** Says at once what every request would fail on. */
export async function refuseGuardedWays(
  guard: AddressGuard,
  ways: Partial<Record<'proxy' | 'renderer', string | null>>,
  prefix = '',
) {
  for (const field of ['proxy', 'renderer'] as const)
    if (ways[field]) await refuseIfGuarded(guard, ways[field], `${prefix}${field}`);
}
