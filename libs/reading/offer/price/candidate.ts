import { compareAmounts } from '#base/money';
import type { Span } from '#reading/page';

type Found =
  | 'former-price'
  | 'saving'
  /** For members, in another currency, for another unit or for a used one. */
  | 'other-terms'
  | 'net'
  | 'after-rebate'
  | 'other-product'
  | 'other-option'
  | 'listing'
  | 'no-own-price'
  | 'named-variant'
  | 'buy-box'
  /** The visible page and the markup say the same. */
  | 'agreement';

export interface Rule {
  /** For people, and for the examples that overrule it. No code compares it with a text. */
  name: string;
  reason: string;
  /** What it shows about an amount or a page, if other rules build on that. */
  finds?: Found;
  /** It takes for granted what the page does not say. */
  isAssumption?: true;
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
