import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { decimalsOf } from '#base/money';
import type { FieldError } from '#base/refusal';
import { amount, shopName, words } from '#base/shapes';
import { fold } from '#base/text';
import type { Product } from '#features/products';

const MAX_RULES = 100;
/** All are read at each review. */
const MAX_SKUS = 10_000;
const MAX_SHOPS = 100;

const decimal = (form: RegExp, example: string) => {
  const message = `must be a decimal string, such as "${example}"`;
  return z.string(message).regex(form, message).meta({ example });
};
const margin = z.number().min(0).lt(100);

const ruleWith = (shop: z.ZodType<string, string>) =>
  z.strictObject({
    name: words(100),
    when: z
      .strictObject({
        brand: words(200).optional(),
        category: words(200).optional(),
        skus: z.array(words(200)).min(1).max(MAX_SKUS).optional(),
      })
      .optional()
      .describe('All that it gives must fit: a brand or category in any case, a SKU exactly.'),
    follow: z.enum(['cheapest', 'mean']),
    shops: z
      .array(shop)
      .min(1)
      .max(MAX_SHOPS)
      .optional()
      .describe('Only these competitors. By default, all.'),
    offset: decimal(/^[-+]?\d{1,12}(\.\d{1,4})?$/, '-0.01')
      .optional()
      .describe('Added after `offsetPercent`.'),
    offsetPercent: z.number().gt(-100).max(1000).optional(),
    minMarginPercent: margin
      .optional()
      .describe('Of the net price. A product without a cost is then not cut.'),
    maxMarginPercent: margin.optional().describe('A ceiling. A product without a cost is then not raised.'),
    maxPrice: amount.optional().describe('A ceiling.'),
    maxStepPercent: z
      .number()
      .gt(0)
      .max(1000)
      .optional()
      .describe('The most that it moves a price in 24 hours.'),
    ending: decimal(/^\d{1,6}(\.\d{1,4})?$/, '0.90')
      .optional()
      .describe(
        '"0.90" gives 77.90, and "9.00" gives 69.00. It rounds down, or up where down breaks a limit.',
      ),
    allowBelowCost: z.boolean().optional(),
    autoApprove: z.boolean().optional().describe('Its suggestions are approved without a person.'),
  });

export const ruleShape = ruleWith(z.string()).meta({ id: 'PricingRule' });
export const rulesRequest = z
  .array(ruleWith(shopName))
  .max(MAX_RULES)
  .describe('The first whose `when` fits a product decides.');

export type Rule = z.output<typeof ruleShape>;

/** A watchlist's rules. */
export interface Pricing {
  id: string;
  watchlistId: string;
  rules: Rule[];
  /** That of their amounts: the watchlist's when they were saved. */
  currency: string | null;
  /** Goes into each suggestion's id, so that a cost cannot be found by trying out which one gives that id. */
  salt: string;
  /** Of the secret in the address of its Merchant feed. */
  feedHash: string | null;
  /** Its products have been marked as awaiting these rules. */
  isApplied: boolean;
  version: number;
  revision: number;
}

export const noPricing = (id: string): Pricing => ({
  ...{ id, watchlistId: id, rules: [], currency: null, salt: '' },
  ...{ feedHash: null, isApplied: true, version: 0, revision: 0 },
});

export const newSalt = () => randomBytes(16).toString('hex');

export type Classed = Pick<Product, 'sku' | 'brand' | 'category'>;

/** The function that gives the first rule that fits a product. */
export function choosingFrom(rules: Rule[]) {
  const tests = rules.map(({ when = {} }) => ({
    brand: when.brand && fold(when.brand),
    category: when.category && fold(when.category),
    skus: when.skus && new Set(when.skus),
  }));
  return (product: Classed): Rule | undefined => {
    const [brand, category] = [fold(product.brand ?? ''), fold(product.category ?? '')];
    const fits = (test: (typeof tests)[number]) =>
      (test.brand ?? brand) === brand &&
      (test.category ?? category) === category &&
      (test.skus?.has(product.sku) ?? true);
    return rules[tests.findIndex(fits)];
  };
}

export const isTooFine = (value: string, currency: string | null) =>
  (value.split('.')[1]?.replace(/0+$/, '').length ?? 0) > decimalsOf(currency);

/** What is wrong with rules for a market in this currency, beyond their shape. */
export function faultsOfRules(rules: Rule[], currency: string | null): FieldError[] {
  const skus = rules.reduce((count, { when }) => count + (when?.skus?.length ?? 0), 0);
  if (skus > MAX_SKUS) return [{ field: 'rules', message: `may name at most ${MAX_SKUS} SKUs in all` }];
  return rules.flatMap((rule, at) => {
    const { name, minMarginPercent = 0, maxMarginPercent = 100, allowBelowCost } = rule;
    const faults = {
      name: rules.findIndex((one) => one.name === name) < at && 'is that of an earlier rule',
      maxMarginPercent: maxMarginPercent < minMarginPercent && 'is under minMarginPercent',
      allowBelowCost: allowBelowCost && 'minMarginPercent' in rule && 'contradicts minMarginPercent',
      ...Object.fromEntries(
        (['offset', 'ending', 'maxPrice'] as const).map((field) => [
          field,
          isTooFine(rule[field] ?? '', currency) && `has more decimals than ${currency ?? 'a price'}`,
        ]),
      ),
    };
    return Object.entries(faults).flatMap(([field, message]) =>
      message ? { field: `rules[${at}].${field}`, message } : [],
    );
  });
}
