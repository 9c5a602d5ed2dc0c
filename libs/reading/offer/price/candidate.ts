import { compareAmounts } from '#money';
import type { Span } from '../../page/element.js';

export interface Rule {
  name: string;
  reason: string;
}

/** An amount that may be the product's price. */
export interface Candidate {
  amount: string;
  currency: string | null;
  source: string;
  text: string;
  /** Where it stands in the decoded source. */
  span: Span;
  discardedBy: Rule | null;
}

export function sameAmount(first: { amount: string }, second: { amount: string }): boolean {
  // Comparing doubles first spares most pairs the exact comparison.
  return Number(first.amount) === Number(second.amount) && compareAmounts(first.amount, second.amount) === 0;
}

/** How many times `first` is `second`. Only ever used to judge; no price is computed from it. */
export function ratio(first: { amount: string }, second: { amount: string }): number {
  return Number(first.amount) / Number(second.amount);
}

export function isStanding({ discardedBy }: Candidate): boolean {
  return discardedBy === null;
}

const FORMER_PRICE_RULES = new Set([
  'struck-through',
  'reference-price',
  'named-former',
  'regular-beside-sale',
  'before-discount',
  'higher-twin',
]);

export function isFormerPrice({ discardedBy }: Candidate): boolean {
  return FORMER_PRICE_RULES.has(discardedBy?.name ?? '');
}
