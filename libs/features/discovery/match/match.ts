import { measuredOf } from '#features/comparison';
import { coloursOf } from './kinds.js';
import { branded, type Ours, type Pair, pairOf, type Theirs } from './pair.js';
import { areDisjoint, MATCH_RULES } from './rules.js';
import { byTitle } from './title.js';
import type { Verdict } from './verdict.js';

export type { Ours } from './pair.js';
export { BASES, type Match } from './verdict.js';

// Puts even the best match by model number (0.95) under the best by title.
const OTHER_COLOUR_FACTOR = 0.75;

function decide(pair: Pair): Verdict & { rule: string } {
  for (const rule of MATCH_RULES) {
    const verdict = rule.decide(pair);
    if (verdict) return { ...verdict, rule: rule.name };
  }
  return { ...byTitle(pair), rule: 'title' };
}

/** Whether a shop's product is ours, and the rule that says so. */
export function matchOf(ours: Ours, theirs: Theirs): Verdict & { rule: string } {
  const pair = pairOf(ours, theirs);
  const verdict = decide(pair);
  if (!verdict.basis || verdict.basis === 'gtin') return verdict;
  const isOtherColour = areDisjoint(coloursOf(pair.own.words), coloursOf(pair.other.words));
  const score = Math.round(100 * verdict.score * (isOtherColour ? OTHER_COLOUR_FACTOR : 1)) / 100;
  return {
    ...verdict,
    score,
    otherColour: isOtherColour,
    reason: `${verdict.reason}${isOtherColour ? ' Its colour differs.' : ''}`,
  };
}

/** Whether a result is our product but for its size and its codes, so that its page may list ours too. */
export function matchOfRange({ name, brand }: Ours, theirs: Theirs): Verdict {
  const [ours = null, title = null] = [name, theirs.title].map((text) => measuredOf(text ?? '').rest);
  return matchOf({ name: ours, brand, gtin: null, model: null }, { ...theirs, title, gtin: null });
}

/** What to search a shop for, the surest first. */
export function keywordsFor({ gtin, brand, model, name }: Ours): string[] {
  const words = measuredOf(name ?? '')
    .rest.replace(/[^\p{L}\p{N}'.-]+/gu, ' ')
    .trim();
  const all = [gtin, model && branded(model, brand), words && branded(words, brand)];
  return [...new Set(all)].filter((one): one is string => !!one);
}
