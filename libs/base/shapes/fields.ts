import { z } from 'zod';
import { isCurrencyCode } from '#base/money';
import { MAX_LIMIT } from '#base/paging';
import { DURATION_FORMAT, parseDurationMs } from '#base/schedule';
import { canonicalUrl, MAX_URL_LENGTH, shopOf } from '#base/urls';

export const id = z.string().min(1).max(200);
export const byId = z.object({ id });
export const words = (maxChars: number) => z.string().trim().min(1, 'must not be empty').max(maxChars);
export const text = z.string().nullable();

export const AMOUNT_FORMAT = 'must be a decimal string above zero, such as "19.99"';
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

export const flag = z.stringbool({ truthy: ['true'], falsy: ['false'] }).optional();

export const paging = z.strictObject({
  limit: z.coerce.number().int().min(1).max(MAX_LIMIT).default(100),
  cursor: z.string().max(1000).optional().describe('The `next` of the page before.'),
  count: flag.describe('Adds `total`, which takes a pass over all that match.'),
});

export const search = z.string().max(200).optional().describe('Words that must all occur, in any case.');

/** The first of the keys is the default. */
export const sorting = <Key extends string>(keys: readonly [Key, ...Key[]]) =>
  z
    .enum(keys.flatMap((key) => [key, `-${key}`]))
    .default(keys[0])
    .transform((sort) => ({ by: sort.replace('-', '') as Key, descending: sort.startsWith('-') }));

export const listOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), next: text, total: z.number().optional() });

export const httpUrl = z
  .url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL', abort: true })
  .max(MAX_URL_LENGTH);

/** A host name, which becomes that of its shop. */
export const shopName = z
  .string()
  .max(300)
  .refine(
    (host) => URL.parse(`http://${host}`) !== null && !/[/?#@\\*]/.test(host),
    'must be a host name, such as shop.example',
  )
  .transform((host) => shopOf(`http://${host}`));
