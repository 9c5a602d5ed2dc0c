import { differingMeasure } from '#features/comparison';
import { addedEdition, audiencesOf, EDITIONS, isAccessoryOf, isUsed, variantsOf } from './kinds.js';
import type { Pair } from './pair.js';
import { plainWordsOf, sharedWith } from './spelling.js';
import { refused, type Verdict } from './verdict.js';

interface MatchRule {
  name: string;
  /** Anything but a verdict leaves the pair to the next rule. */
  decide(pair: Pair): Verdict | false | null | undefined;
}

/** More pieces than this in one model's box are its parts, such as bricks. */
const MAX_MULTIPACK = 24;

const sameGtin = ({ own, other }: Pair) => !!own.gtin && own.gtin === other.gtin;
const fullName = ({ own, model }: Pair) => `${own.text}, ${model}`;

export const areDisjoint = (first: string[], second: string[]) =>
  first.length > 0 && second.length > 0 && !first.some((one) => second.includes(one));

/** The word of an edition that only one of the two is. */
function loneEdition(pair: Pair): string | undefined {
  const { own, other, model, modelIs } = pair;
  const [name, title] = [plainWordsOf(own.text), plainWordsOf(other.text)];
  // With the same model number, only a word that goes on from it counts: "S24 Ultra", not "Airfryer XXL".
  if (modelIs === 'same')
    return [addedEdition(other.text, model), addedEdition(own.text, model)].find(
      (word) => word && title.includes(word) !== name.includes(word),
    );
  const shared = sharedWith(own.words, title);
  return (
    addedEdition(other.text, fullName(pair)) ??
    own.words.find((word, at) => EDITIONS.has(word) && !shared[at])
  );
}

function isOtherPack(pair: Pair): boolean {
  const { own, other, modelIs } = pair;
  if (own.pack && other.pack) return own.pack !== other.pack;
  // Sellers of multipacks often give the GTIN or the model number of the single item.
  if (other.pack)
    return (
      other.pack > 1 &&
      !own.words.includes(`${other.pack}`) &&
      (other.pack <= MAX_MULTIPACK || !other.isContents)
    );
  const isIdentified = sameGtin(pair) || (modelIs === 'same' && own.isContents);
  return !!own.pack && own.pack > 1 && !isIdentified && !other.words.includes(`${own.pack}`);
}

/** The first that gives a verdict decides. If none does, the title's words do. */
export const MATCH_RULES: MatchRule[] = [
  {
    name: 'used',
    decide: ({ own, other }) => isUsed(other.text) && !isUsed(own.text) && refused('It is not new.'),
  },
  {
    name: 'other-gtin',
    decide: ({ own, other }) =>
      !!own.gtin && !!other.gtin && own.gtin !== other.gtin && refused('It has another GTIN.'),
  },
  {
    name: 'other-pack',
    decide: (pair) =>
      isOtherPack(pair) && refused(`It is a pack of ${pair.other.pack ?? 1}, not of ${pair.own.pack ?? 1}.`),
  },
  {
    name: 'same-gtin',
    decide: (pair) => sameGtin(pair) && { score: 1, basis: 'gtin', reason: 'It has the same GTIN.' },
  },
  {
    name: 'other-measure',
    decide({ own, other }) {
      const dimension = differingMeasure(own, other);
      return !!dimension && refused(`It has another ${dimension}.`);
    },
  },
  {
    name: 'accessory',
    decide: (pair) => isAccessoryOf(pair.other.text, fullName(pair)) && refused('It is an accessory.'),
  },
  {
    name: 'other-edition',
    decide(pair) {
      const edition = loneEdition(pair);
      return !!edition && refused(`It is another edition: only one is "${edition}".`);
    },
  },
  {
    name: 'other-audience',
    decide: ({ own, other }) =>
      areDisjoint(audiencesOf(own.words), audiencesOf(other.words)) &&
      refused(`It is for ${audiencesOf(other.words)[0]}.`),
  },
  {
    name: 'same-model',
    decide: ({ modelIs, hasBrand, isCode }) =>
      modelIs === 'same' &&
      (hasBrand || isCode) && {
        score: hasBrand ? 0.95 : 0.85,
        basis: 'model',
        reason: `It has the same ${hasBrand ? 'brand and ' : ''}model number.`,
      },
  },
  {
    name: 'suffixed-model',
    decide: ({ modelIs, hasBrand }) =>
      modelIs === 'suffixed' &&
      hasBrand && { score: 0.8, basis: 'model', reason: 'Its model number has one more letter.' },
  },
  {
    name: 'other-model',
    decide: ({ modelIs }) => modelIs === 'rivalled' && refused('It has another model number.'),
  },
  {
    name: 'ours-is-the-accessory',
    decide: ({ own, other }) => isAccessoryOf(own.rest, other.text) && refused('Ours is an accessory of it.'),
  },
  {
    name: 'other-variant',
    decide({ own, other }) {
      const variant =
        variantsOf(other.text).find((word) => !own.words.includes(word)) ??
        variantsOf(own.text).find((word) => !other.words.includes(word));
      return !!variant && refused(`It is another variant: only one is "${variant}".`);
    },
  },
];
