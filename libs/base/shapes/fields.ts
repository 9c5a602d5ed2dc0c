import { z } from 'zod';
import { MAX_LOWEST_IN_DAYS } from '#alerts';
import { STATUSES, TIERS } from '#lookup';
import { isCurrencyCode, readTyped } from '#money';
import { DURATION_FORMAT, parseDurationMs } from '#schedule';
import { canonicalUrl } from '#urls';
import { problemSchema } from '../../../apps/api/problem.js';

export const id = z.string().min(1).max(200);
export const byId = z.object({ id });
export const name = z.string().trim().min(1, 'must not be empty').max(200);
export const status = z.enum(STATUSES);
export const tier = z.enum(TIERS);
export const text = z.string().nullable();

const AMOUNT_FORMAT = 'must be a decimal string above zero, such as "19.99"';
export const amount = z
  .string(AMOUNT_FORMAT)
  .regex(/^(?=.*[1-9])\d{1,18}(\.\d{1,18})?$/, AMOUNT_FORMAT)
  .meta({ example: '19.99' });

export const currency = z
  .string()
  .refine(isCurrencyCode, 'must be an ISO 4217 code in capitals, such as "EUR"');

export const duration = z
  .string()
  .refine((value) => parseDurationMs(value) !== null, `must be ${DURATION_FORMAT}`);

export const pageUrl = z
  .string()
  .trim()
  .superRefine((url, context) => {
    try {
      canonicalUrl(url);
    } catch (error) {
      context.addIssue((error as Error).message);
    }
  })
  .meta({ example: 'https://shop.example/products/kettle' });

const MAX_COOLDOWN_MS = 366 * 86_400_000;

const TARGETS = ['below', 'dropAmount'] as const;
const target = z.string(AMOUNT_FORMAT).optional().meta({
  example: '19.99',
  description: 'A currency that is written with it, as in "19.99 €", becomes `currency`.',
});

export const alert = z
  .strictObject({
    below: target,
    dropPercent: z.number().gt(0).max(100).optional(),
    dropAmount: target,
    lowestInDays: z.number().int().min(1).max(MAX_LOWEST_IN_DAYS).optional(),
    inStockOnly: z.boolean().optional().describe('Passes over the prices of what is not in stock.'),
    cooldown: duration
      .refine((value) => (parseDurationMs(value) ?? 0) <= MAX_COOLDOWN_MS, 'must be at most 366d')
      .optional()
      .meta({
        example: '6h',
        description: 'The least time between two events. A new low waits for its end.',
      }),
    currency: currency
      .optional()
      .describe("Of `below` and `dropAmount`; by default the watchlist's, else the page's."),
  })
  .check(({ value, issues }) => {
    for (const field of TARGETS) {
      const input = value[field];
      if (input === undefined) continue;
      const refuse = (message: string) => issues.push({ code: 'custom', path: [field], message, input });
      const read = readTyped(input, value.currency);
      if ('fault' in read) refuse(read.fault);
      else if (read.currency && read.currency !== (value.currency ?? read.currency))
        refuse(`is in ${read.currency}, but the alert is in ${value.currency}`);
      else Object.assign(value, { [field]: read.amount }, read.currency && { currency: read.currency });
    }
  })
  .meta({
    id: 'Alert',
    description: 'When `price.dropped` fires: on any one condition, or with none on any fall.',
  });

export const paging = z.strictObject({
  limit: z.coerce.number().int().min(1).max(1000).default(100),
  cursor: z.string().max(1000).optional().describe('The `next` of the page before.'),
});

export const flag = z.stringbool({ truthy: ['true'], falsy: ['false'] }).optional();

export const search = z.string().max(200).optional().describe('Words that must all occur, in any case.');

/** The first of the keys is the default. */
export const sorting = <Key extends string>(keys: readonly [Key, ...Key[]]) =>
  z
    .enum(keys.flatMap((key) => [key, `-${key}`]))
    .default(keys[0])
    .transform((sort) => ({ by: sort.replace('-', '') as Key, descending: sort.startsWith('-') }));

export const listOf = <Item extends z.ZodType>(item: Item) => z.object({ items: z.array(item), next: text });

export const nothing = z.null().describe('Done.');

const problem = {
  content: { 'application/problem+json': { schema: problemSchema } },
  description: 'An error.',
};

/** A route's answers: the given ones, or a problem. */
export const answers = <Answers extends object>(successes: Answers) =>
  ({ ...successes, default: problem }) as Answers;
