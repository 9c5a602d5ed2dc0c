import iconv from 'iconv-lite';
import { z } from 'zod';
import { amount, pageUrl, words } from '#base/shapes';
import { MAX_FORM_FIELDS, MAX_FORM_OPTIONS } from '#reading/model';
import { faultOfLocator } from './fault.js';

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
    condition: z.enum(['new', 'used', 'refurbished']).optional(),
    minPrice: amount.optional(),
    maxPrice: amount.optional(),
    attributes: z.array(wish).max(20).optional(),
  })
  .refine(({ minPrice = 0, maxPrice = Infinity }) => Number(minPrice) <= Number(maxPrice), {
    path: ['maxPrice'],
    error: 'must not be under minPrice',
  });

export const searchMethodShape = z.strictObject({
  source: z.enum(['form', 'search-action', 'opensearch']).default('form'),
  pageUrl: pageUrl.describe('Where it was found.'),
  action: pageUrl.describe("The form's, or an address with {searchTerms} in it."),
  method: z.enum(['GET', 'POST']).default('GET'),
  charset: z
    .string()
    .refine((name) => iconv.encodingExists(name), 'is no known character encoding')
    .default('utf-8'),
  // The form holds a token of one visit, so its page is loaded again before it is used.
  needsVisit: z.boolean().default(false),
  fields: z
    .array(
      z.strictObject({
        name: z.string(),
        // `one` is a select or radio buttons; `many` is checkboxes or a multiple select.
        kind: z.enum(['text', 'hidden', 'submit', 'one', 'many']),
        label: z.string().default(''),
        value: z.string().default(''),
        required: z.boolean().default(false),
        options: z
          .array(z.strictObject({ value: z.string(), label: z.string(), selected: z.boolean() }))
          .max(MAX_FORM_OPTIONS)
          .default([]),
      }),
    )
    .max(MAX_FORM_FIELDS)
    .default([]),
});

/** Something that products have, such as a car's make or mileage. */
export type Attribute = z.output<typeof attributeShape>;
/** An attribute, and what is wanted of it: a value, or a range. */
export type Wish = z.output<typeof wish>;
export type SearchQuery = z.output<typeof queryShape>;
export type SearchMethod = z.output<typeof searchMethodShape>;
export type Form = Pick<SearchMethod, 'action' | 'method' | 'charset' | 'fields'>;
export type FormField = Form['fields'][number];
export type Option = FormField['options'][number];
