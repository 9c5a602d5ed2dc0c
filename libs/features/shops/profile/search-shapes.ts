import { z } from 'zod';
import { amount, pageUrl, words } from '#base/shapes';
import {
  CONDITIONS,
  FIELD_KINDS,
  MAX_FIELDS,
  MAX_OPTIONS,
  SEARCH_SOURCES,
  supportsCharset,
} from '#reading/listing';
import { faultOfLocator } from '#reading/locator-syntax';

const word = words(100);

export const attributeShape = z.strictObject({
  name: word,
  synonyms: z.array(word).max(30).default([]).describe('What else forms and results call it.'),
  values: z.array(word).max(500).default([]).describe('Its values, if they are known.'),
  pattern: z
    .string()
    .min(1)
    .max(500)
    .superRefine((regex, context) => {
      const fault = faultOfLocator({ regex });
      if (fault) context.addIssue(fault.message);
    })
    .nullable()
    .default(null)
    .describe('An RE2 expression for how a value looks in a result. Its first group is the value.'),
});

const wish = attributeShape
  .extend({ is: word.optional(), min: z.number().optional(), max: z.number().optional() })
  .refine(({ is, min, max }) => (is === undefined) !== (min === undefined && max === undefined), {
    path: ['is'],
    error: 'give either is, or min and max',
  })
  .refine(({ min = -Infinity, max = Infinity }) => min <= max, {
    path: ['max'],
    error: 'must not be under min',
  });

export const queryShape = z
  .strictObject({
    keywords: z.string().trim().max(200).default(''),
    brand: word.optional(),
    category: word.optional(),
    condition: z.enum(CONDITIONS).optional(),
    minPrice: amount.optional(),
    maxPrice: amount.optional(),
    attributes: z.array(wish).max(20).optional(),
  })
  .refine(({ minPrice = 0, maxPrice = Infinity }) => Number(minPrice) <= Number(maxPrice), {
    path: ['maxPrice'],
    error: 'must not be under minPrice',
  });

export const searchMethodShape = z.strictObject({
  source: z.enum(SEARCH_SOURCES).default('form'),
  pageUrl: pageUrl.describe('Where it was found.'),
  action: pageUrl.describe("The form's, or an address with {searchTerms} in it."),
  method: z.enum(['GET', 'POST']).default('GET'),
  charset: z.string().refine(supportsCharset, 'is no known character encoding').default('utf-8'),
  needsVisit: z.boolean().default(false),
  fields: z
    .array(
      z.strictObject({
        name: z.string(),
        kind: z.enum(FIELD_KINDS),
        label: z.string().default(''),
        value: z.string().default(''),
        required: z.boolean().default(false),
        options: z
          .array(z.strictObject({ value: z.string(), label: z.string(), selected: z.boolean() }))
          .max(MAX_OPTIONS)
          .default([]),
      }),
    )
    .max(MAX_FIELDS)
    .default([]),
});
