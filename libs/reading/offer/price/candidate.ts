import { compareAmounts } from '#base/money';
import type { Span } from '#reading/page';

type Found =
  | 'former-price'
  | 'saving'
  /** Net of tax, for members, for another unit or for a used one. */
  | 'other-terms'
  | 'other-product'
  | 'other-option'
  | 'listing'
  | 'no-own-price'
  | 'named-variant'
  /** The visible page and the markup say the same. */
  | 'agreement';

export interface Rule {
  /** For people, and for the examples that overrule it. No code compares it with a text. */
  name: string;
  reason: string;
  /** What it shows about an amount or a page, if other rules build on that. */
  finds?: Found;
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

export function isFormerPrice({ discardedBy }: Candidate): boolean {
  return discardedBy?.finds === 'former-price';
}
