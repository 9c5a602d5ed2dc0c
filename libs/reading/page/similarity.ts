import { fold } from '#base/text';

const MAX_COMPARED_CHARS = 200;

/** Pairs of neighbouring letters: they compare names in scripts with and without spaces alike. */
function letterPairs(text: string): Set<string> {
  const letters = fold(text.slice(0, MAX_COMPARED_CHARS)).replace(/[^\p{L}\p{N}]+/gu, '');
  const pairs = new Set<string>();
  for (let at = 0; at < Math.max(letters.length - 1, Math.min(letters.length, 1)); at++) {
    pairs.add(letters.slice(at, at + 2));
  }
  return pairs;
}

/** From 0 to 1, how alike two names are (Dice's coefficient). */
export function likeness(first: string, second: string): number {
  const [left, right] = [letterPairs(first), letterPairs(second)];
  let shared = 0;
  for (const pair of left) if (right.has(pair)) shared++;
  return shared === 0 ? 0 : (2 * shared) / (left.size + right.size);
}

/** Unrelated names score under 0.3; one name with a brand or a size added to it scores over 0.5. */
export const ALIKE = 0.45;
