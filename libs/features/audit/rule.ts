import type { Deed } from '#features/access';
import type { Repriced } from '#features/repricing';
import { RULE_APPROVAL } from './subjects.js';

/** The deed of the rule that approves a price in this write of a product, if one does. The rest of the write is the review's. */
export function ruleDeedOf({ before, after }: { before: Repriced; after: Repriced }): Deed | null {
  const { approval, advice } = after.repricing ?? {};
  if (!approval?.isByRule || approval.at.getTime() === before.repricing?.approval?.at.getTime()) return null;
  const author = { kind: 'rule', id: null, name: advice?.rule ?? approval.by } as const;
  return { author, action: RULE_APPROVAL, fields: ['approvedPrice'] };
}
