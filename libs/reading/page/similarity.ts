import { fold } from '#base/text';

const MAX_COMPARED_CHARS = 200;

/** Pairs of neighbouring letters: they compare names in scripts with and without spaces alike. */
function letterPairs(text: string): Set<number> {
  const letters = fold(text.slice(0, MAX_COMPARED_CHARS)).replace(/[^\p{L}\p{N}]+/gu, '');
  const pairs = new Set<number>();
  for (let at = 0; at < Math.max(letters.length - 1, Math.min(letters.length, 1)); at++) {
    pairs.add((letters.charCodeAt(at) << 16) | letters.charCodeAt(at + 1));
  }
  return pairs;
}

/** From 0 to 1, how alike two names are (Dice's coefficient). */
export function likeness(first: string, second: string): number {
  return likenessTo([second])(first);
}

/** Returns a measure of how alike a text is to the nearest of `names`. */
export function likenessTo(names: string[]): (text: string) => number {
  const named = names.map(letterPairs);
  return (text) => {
    const own = letterPairs(text);
    return Math.max(0, ...named.map((pairs) => overlap(own, pairs)));
  };
}

function overlap(left: Set<number>, right: Set<number>): number {
  let shared = 0;
  for (const pair of left) if (right.has(pair)) shared++;
  return shared === 0 ? 0 : (2 * shared) / (left.size + right.size);
}

/** Unrelated names score under 0.3; one name with a brand or a size added to it scores over 0.5. */
export const ALIKE = 0.45;
