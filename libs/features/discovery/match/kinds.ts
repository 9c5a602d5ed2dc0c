import { fold } from '#base/text';
import { measuredOf } from '#features/comparison';
import { mentions, termsOf } from '#reading/listing';
import { USED } from '#reading/offer';
import { phrases } from '#reading/page';
import { plainWordsOf, sharedWith } from './spelling.js';

const setOf = (words: string) => new Set(words.split(/\s+/));

const ACCESSORIES = termsOf(
  `case cover sleeve skin protector mount holder bracket gasket seal descaler mould mold accessory attachment pad earpad cushion
  hülle tasche halterung zubehör entkalker polster folie panzerglas coque housse étui détartrant funda custodia capa hoes`,
);
/** Sold on their own, but also named among a product's features. */
const PARTS = termsOf(
  `charger cable adapter strap band stand dock filter lid battery remote blade brush head cap nozzle cartridge toner
  ladegerät kabel deckel akku armband fernbedienung couvercle chargeur batterie filtre cargador filtro`,
);
const SPARES = termsOf('refill replacement spare ersatz rechange repuesto ricambio');
/** Beside a weight or volume, these are what the product comes in. */
const CONTAINERS = termsOf('bag pouch tin beutel');
const GERMAN_COMPOUND = /^ersatz|.(?:hulle|tasche|halterung|polster|folie|ladegerat|zubehor)n?$/;
/** An accessory's word that only describes the product. */
const DESCRIBING =
  /\bbattery[ -](?:life|powered|operated)|\bakku[ -](?!pack)[a-z]{5,}|\bdual[ -]band|\b(?:long|short)[ -]sleeve|\b(?:dry|oily|sensitive|normal|all) skin/g;
const WITH = phrases({
  any: 'with, without, incl*, inkl*, and, mit, ohne, und, avec, sans, con, com, met',
});
const FOR = phrases({
  any: 'for, fits, compatible, suitable, fur, passend, kompatibel, pour, para, per, voor',
});

/** Words that make another model of a name. */
export const EDITIONS = setOf('pro max plus mini ultra lite air se fe xl xxl slim junior kids ii iii iv');
/** Words that make another product of a name, where only one of two has them. */
const VARIANTS = setOf(
  `decaf wholemeal diet zero expansion erweiterung extension bundle gift geschenkset coffret tester sample
  cherry vanilla lemon lime mint caramel strawberry raspberry hazelnut kirsche vanille zitrone erdbeere citron`,
);
const AUDIENCES = setOf('men women kids');
const COLOURS = setOf('black white red blue green yellow grey silver gold pink purple orange brown beige');
/** Green tea is not black tea in another colour. */
const TOLD_BY_COLOUR = /^(?:tea|wine|pepper|chocolate|bean|olive|rice|curry|pesto|lentil)s?$/;

/** A name's clauses, but for what comes with the product. The first says what the product is. */
function clausesOf(name: string): string[] {
  const text = fold(name);
  const end = Math.min(WITH.within.exec(text)?.index ?? Infinity, /$| [+&] /.exec(text)?.index ?? Infinity);
  return text.slice(0, end).split(/,(?!\d)|[(|;]| [-–] /);
}

function accessoriesIn(name: string): string[] {
  const [head = [], ...tail] = clausesOf(name).map((clause) => termsOf(clause.replace(DESCRIBING, ' ')));
  const { measures } = measuredOf(name);
  const isPacked = measures.has('weight') || measures.has('volume');
  const isAccessory = (term: string) =>
    ACCESSORIES.includes(term) ||
    SPARES.includes(term) ||
    GERMAN_COMPOUND.test(term) ||
    (!isPacked && CONTAINERS.includes(term));
  return [...[...head, ...tail.flat()].filter(isAccessory), ...head.filter((term) => PARTS.includes(term))];
}

/** Whether `name` is of something that goes with `product`, and is not that product. */
export function isAccessoryOf(name: string, product: string): boolean {
  const terms = termsOf(product);
  const named = accessoriesIn(name);
  // A replacement filter is the filter that was asked for.
  const isSameKind = named.some((term) => terms.includes(term));
  if (named.some((term) => !terms.includes(term) && !(isSameKind && SPARES.includes(term)))) return true;
  const text = fold(name);
  const at = FOR.within.exec(text)?.index;
  if (at === undefined || isSameKind || FOR.within.test(fold(product))) return false;
  const shared = (part: string) => terms.filter((term) => mentions(part, term)).length;
  return shared(text.slice(at)) > shared(text.slice(0, at));
}

/** An edition's word that `text` puts right beside words of `name`, which lacks it. "Ultra-fast" further on is none. */
export function addedEdition(text: string, name: string): string | undefined {
  const named = plainWordsOf(name);
  return clausesOf(text)
    .map(plainWordsOf)
    .flatMap((words) => {
      const shared = sharedWith(words, named);
      const isBeside = (at: number) => shared[at - 1] || shared[at + 1] || words.length === 1;
      return words.filter((word, at) => EDITIONS.has(word) && !shared[at] && isBeside(at));
    })[0];
}

export const isUsed = (name: string) => USED.within.test(fold(name));

export const isColourAt = (words: string[], at: number) =>
  COLOURS.has(words[at] ?? '') && !TOLD_BY_COLOUR.test(words[at + 1] ?? '');

export const coloursOf = (words: string[]) => words.filter((_, at) => isColourAt(words, at));
export const audiencesOf = (words: string[]) => words.filter((word) => AUDIENCES.has(word));
export const variantsOf = (name: string) =>
  plainWordsOf(clausesOf(name).slice(0, 2).join(' ')).filter((word) => VARIANTS.has(word));
