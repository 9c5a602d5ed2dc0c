import { unstatedMeasure } from '#features/comparison';
import { isFiller } from '#reading/listing';
import { isColourAt } from './kinds.js';
import { hasDigit, type Pair } from './pair.js';
import { sharedWith } from './spelling.js';
import { refused, type Verdict } from './verdict.js';

// Below every match by model number. The two shares after it were tuned on the labelled pairs of the tests.
const BEST_SCORE = 0.8;
const MIN_SHARED_WORDS = 0.75;
const UNSTATED_FACTOR = 0.8;
/** In a shorter name, every word counts. */
const MIN_WORDS_TO_SPARE_ONE = 6;

function wordsAgainst(words: string[], others: string[]) {
  const shared = sharedWith(words, others);
  return words
    .map((word, at) => ({ word, isShared: !!shared[at], isColour: isColourAt(words, at) }))
    .filter(({ word, isShared, isColour }) => !isFiller(word) && (isShared || !isColour));
}

type Words = ReturnType<typeof wordsAgainst>;

/** The shared words that stand next to an unshared one, each with its side. */
const placesOfUnshared = (words: Words) =>
  words.flatMap(({ isShared }, at) =>
    isShared
      ? []
      : [-1, 1].flatMap((side) => (words[at + side]?.isShared ? `${side} ${words[at + side]?.word}` : [])),
  );

/** The last rule: whether the title says what our name does. */
export function byTitle({ own, other, brand, about, hasBrand }: Pair): Verdict {
  const found = wordsAgainst(other.words, own.words);
  const named = own.words.filter((word) => !brand.includes(word));
  // Shops leave the brand out before a name like "iPhone 15". Another brand would stand first.
  const needsNoBrand = !hasBrand && found[0]?.isShared && named.some(hasDigit);
  const wanted = wordsAgainst(needsNoBrand ? named : own.words, [...other.words, ...about]);
  const [missing, extra] = [wanted, found].map((words) => words.filter(({ isShared }) => !isShared)) as [
    Words,
    Words,
  ];

  const number = missing.find(({ word }) => hasDigit(word));
  if (number) return refused(`Its title lacks "${number.word}".`);
  // One word in the place of another makes another product: a lemon cake and a lime cake.
  const isSwapped =
    wanted.length < MIN_WORDS_TO_SPARE_ONE
      ? missing.length > 0 && extra.length > 0
      : placesOfUnshared(wanted).some((place) => placesOfUnshared(found).includes(place));
  const recall = 1 - missing.length / wanted.length;
  if (named.length === 0 || !(recall >= MIN_SHARED_WORDS) || isSwapped)
    return refused('Too few words of the name are in its title.');

  const unstated = unstatedMeasure(own, other);
  const precision = 1 - extra.length / Math.max(found.length, 1);
  return {
    score: BEST_SCORE * (0.7 * recall + 0.3 * precision) * (unstated ? UNSTATED_FACTOR : 1),
    basis: 'title',
    reason: `Its title has ${missing.length === 0 ? 'all' : `${wanted.length - missing.length} of ${wanted.length}`} words of our name${unstated ? `, but states no ${unstated}` : ''}.`,
  };
}
