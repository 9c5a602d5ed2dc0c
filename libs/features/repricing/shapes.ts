import { z } from 'zod';
import { amount, id, text } from '#base/shapes';
import { productFilter } from '#features/products';
import { HOLDS } from './decision/decide.js';
import { LIMIT_KINDS } from './decision/limits.js';

const MAX_DECISIONS = 10_000;

export const STATUSES = ['open', 'held', 'rejected', 'pending', 'overdue'] as const;
export type Status = (typeof STATUSES)[number];

const percent = z.number().nullable();

/** What is stored of one. */
export const adviceShape = z.object({
  id: z.string().describe('It changes with the grounds.'),
  price: z.string().describe('Ours.'),
  suggestedPrice: text.describe(
    'Null while it is held, but for a spiral. Once approved, the approved price.',
  ),
  currency: z.string(),
  rule: z.string(),
  limitedBy: z.enum(LIMIT_KINDS).nullable(),
  hold: z.enum(HOLDS).nullable(),
  because: z.string(),
  competitor: z
    .object({ watchId: z.string(), shop: z.string(), comparablePrice: z.string() })
    .nullable()
    .describe('The cheapest that the rule follows, or the one that holds it.'),
});
export type Advice = z.output<typeof adviceShape>;

export const suggestionShape = adviceShape
  .extend({
    productId: z.string(),
    sku: z.string(),
    name: text,
    status: z.enum(STATUSES),
    marginPercent: percent.describe('At the suggested price.'),
    changePercent: percent,
    currentMarginPercent: percent,
    lowestPrice30Days: text.describe(
      'Ours, as far as it is known. EU shops show it beside an announced cut.',
    ),
    approvedAt: z.date().nullable(),
    approvedBy: text,
  })
  .meta({ id: 'Suggestion' });

export const suggestionFilter = productFilter.pick({ q: true, brand: true, category: true }).extend({
  status: z.enum(STATUSES).default('open').describe('An approved one is `pending`, and later `overdue`.'),
  competitor: z.string().max(300).optional().describe('The shop behind it.'),
  rule: z.string().max(100).optional(),
  direction: z.enum(['cut', 'rise']).optional(),
  limitedBy: z.enum(LIMIT_KINDS).optional(),
});
export type SuggestionFilter = z.output<typeof suggestionFilter> & { watchlistId: string };

const edited = z.strictObject({
  id,
  price: amount.describe('Instead of the suggested one.'),
  confirmed: z.boolean().optional().describe('Needed for a price under cost or MAP, or far from ours.'),
});

const ids = z.array(id).max(MAX_DECISIONS).default([]);

export const decisionsRequest = z.strictObject({
  approve: z
    .array(z.union([id, edited], 'must be an id, or an id with a decimal string as its price'))
    .max(MAX_DECISIONS)
    .default([]),
  reject: ids,
  withdraw: ids.describe('Approved ones, which become rejected.'),
  reopen: ids.describe('Rejected ones.'),
});

export const REFUSALS = ['outdated', 'held', 'decided', 'bad-price', 'unconfirmed'] as const;
