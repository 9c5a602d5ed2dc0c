import { z } from 'zod';
import { AVAILABILITIES, MAX_AVOIDED, MAX_EXAMPLES, MAX_TEMPLATES } from '#reading/model';
import { faultOfLocator } from './fault.js';

const MAX_SELECTORS = 20;
const MAX_LOCATORS = 100;

export const availabilityShape = z.enum(AVAILABILITIES);
const source = z.string().trim().min(1, 'must not be empty').max(2000).optional();

export const locatorShape = z.strictObject({
  css: source,
  attribute: source.describe('Read instead of the visible text. `textContent` is the text, hidden or not.'),
  json: source.describe('A JSONPath (RFC 9535), tried on each piece of JSON in the page.'),
  regex: source.describe("RE2 syntax. Its first group is the value. Alone, it runs on the page's source."),
  cents: z.boolean().optional().describe('The number counts hundredths.'),
});

export const locator = z
  .preprocess(
    (given) => (typeof given === 'string' ? { css: given } : given),
    locatorShape.superRefine((one, context) => {
      const fault = faultOfLocator(one);
      if (fault) context.addIssue({ code: 'custom', path: [fault.field], message: fault.message });
    }),
  )
  .describe('A CSS selector, or an object.');

const byField = <Item extends z.ZodType>(item: Item, most: number) => {
  const some = z.array(item).max(most).optional();
  return z.strictObject({ price: some, availability: some, title: some });
};

const examples = z
  .array(z.strictObject({ url: z.string().max(4096), value: z.string().max(400) }))
  .max(MAX_EXAMPLES);

/** The fields of a profile that point at values. Replies take the plain form of a locator. */
export function ruleFields(one: z.ZodType<z.output<typeof locatorShape>>) {
  const template = z.strictObject({
    // The best first. The first few vote; the others are what a later example can still choose from.
    locators: z.array(one).min(1).max(MAX_LOCATORS),
    // The extractor's rules that an example has overruled.
    despite: z.array(z.string().max(100)).max(100).default([]),
    // Automatic extraction contradicted no example, so its disagreement is a sign of a redesign.
    corroborated: z.boolean().default(false),
    // The shop's own words for its stock.
    words: z
      .array(z.strictObject({ text: z.string().max(400), availability: availabilityShape }))
      .max(MAX_EXAMPLES)
      .default([]),
    examples: examples.default([]),
  });
  return {
    // Written by hand. The first that finds a value decides, ahead of what was taught.
    selectors: byField(one, MAX_SELECTORS).default({}),
    taught: byField(template, MAX_TEMPLATES).default({}),
    // Amounts that were marked as wrong.
    avoid: z.array(one).max(MAX_AVOIDED).default([]),
  };
}

export const shownRuleFields = ruleFields(locatorShape);

/** A watch's own rules, without their many locators. */
export const ownRulesShape = z.object({
  selectors: shownRuleFields.selectors,
  taught: byField(z.object({ examples }), MAX_TEMPLATES),
  avoid: shownRuleFields.avoid,
});
