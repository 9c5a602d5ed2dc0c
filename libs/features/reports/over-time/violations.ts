import { z } from 'zod';
import { flag, text } from '#base/shapes';
import type { Violation } from '#features/events';
import type { ReportStore } from '../store.js';
import { productsFor, selectionFilter } from './selection.js';

const evidenceShape = z.object({
  url: z.string().describe('After redirects.'),
  fetchedAt: z.date(),
  sha256: z.string().describe('Of the bytes that the shop sent, unpacked.'),
  bytes: z.number(),
  showsPrice: z.boolean().describe('The price was read off this very copy.'),
  keptUntil: z.date(),
});
export type Evidence = z.output<typeof evidenceShape>;

export interface StoredViolation extends Violation {
  evidence: Evidence | null;
  evidenceError: string | null;
  evidenceDueAt: Date | null;
  evidenceTries: number;
}

export const violationFilter = selectionFilter.extend({
  competitor: z.string().max(300).optional(),
  running: flag,
});

export const violationShape = z
  .object({
    id: z.string(),
    productId: z.string(),
    sku: z.string(),
    name: text,
    watchId: z.string(),
    shop: z.string(),
    seller: text.describe('If the page names one.'),
    url: z.string(),
    map: z.string(),
    currency: text,
    firstPrice: z.string().describe('On our terms, as the next is.'),
    lowestPrice: z.string(),
    startedAt: z.date(),
    endedAt: z.date().nullable(),
    evidence: evidenceShape.nullable(),
    evidenceError: text.describe('Why the last try gave no page that shows the price.'),
  })
  .meta({ id: 'Violation' });

export const violatorShape = z.object({
  shop: z.string(),
  seller: text,
  violations: z.number(),
  running: z.number(),
  lastStartedAt: z.date(),
});
export type Violator = z.output<typeof violatorShape>;

export async function violationsOf(store: ReportStore, violations: StoredViolation[]) {
  const products = await productsFor(store, violations);
  return violations.flatMap((violation) => {
    const product = products.get(violation.productId);
    return product ? { ...violation, sku: product.sku, name: product.name } : [];
  });
}
