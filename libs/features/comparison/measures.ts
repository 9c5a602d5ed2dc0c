import { parseMoney } from '#base/money';
import { fold } from '#base/text';

/** Each dimension's units, as multiples of its first. */
const UNITS: Record<string, Record<string, number>> = {
  volume: {
    'ml|millilit(?:er|re)s?': 1,
    cl: 10,
    dl: 100,
    'l|lt|ltr|lit(?:er|re|ro)s?|litri|litr(?:y|ow)?|л': 1000,
    'fl\\.? ?oz': 29.57,
    'qt|quarts?': 946.4,
    'gal(?:lons?)?': 3785,
  },
  weight: {
    'g|gr|gram(?:m|me|o)?s?|grammi|г': 1,
    mg: 0.001,
    'kg|kilos?|kilogramm?s?|кг': 1000,
    'oz|ounces?': 28.35,
    'lbs?': 453.6,
  },
  size: {
    mm: 1,
    cm: 10,
    'm|met(?:er|re)s?': 1000,
    "inch(?:es)?|in(?! ?\\d)|zoll|\"|″|''": 25.4,
    'ft|feet': 304.8,
  },
  capacity: { 'gb|go': 1, 'tb|to': 1000, mb: 0.001 },
  power: { 'w|watts?': 1, kw: 1000 },
  voltage: { 'v|volts?': 1 },
  charge: { mah: 1, ah: 1000 },
  cups: { 'cups?|tassen': 1 },
};
const MEASURES = Object.entries(UNITS).flatMap(([dimension, units]) =>
  Object.entries(units).map(([unit, factor]) => ({
    dimension,
    factor,
    pattern: new RegExp(
      `(?<![a-wyz\\d.,])((?:\\d{1,6}(?:[.,]\\d{1,3})? ?[x×] ?){0,2}\\d{1,6}(?:[.,]\\d{1,4})?)[ -]?(?:${unit})(?![a-z\\d])`,
      'g',
    ),
  })),
);
const ANY_UNIT = new RegExp(`\\d[ -]?(?:${Object.values(UNITS).flatMap(Object.keys).join('|')})(?![a-z\\d])`);
const COUNT = '(\\d{1,2}[.,]\\d{3}|\\d{1,4})';
const anyOf = (...forms: string[]) => new RegExp(forms.join('|'), 'g');
/** Several of a thing that is also sold alone. */
const PACK = anyOf(
  `(?<![\\w.,])${COUNT}[ -]?(?:er[ -]?(?:pack|set)|packs?|pk|pairs?|paare?|paires?)\\b`,
  `(?<![\\w.,])${COUNT} (?:bottles|cans|jars|bars|flaschen|dosen|tafeln|glaser|bouteilles|canettes|pots)\\b`,
  `\\b(?:pack|set|box|case|lot|boite|pacco|paquete|confezione) (?:of|de|da|di|mit|van) ${COUNT}\\b`,
  '(?<![\\w.,])(\\d{1,3}) ?[x×](?= ?[a-z]{3}| ?\\d[\\d.,]* ?(?:ml|cl|l|g|kg|oz)\\b)',
  '(?<=\\d ?(?:ml|cl|l|g|kg|oz) ?)[x×] ?(\\d{1,3})\\b',
  '\\b(?:twin ?pack|doppelpack|double pack)\\b',
);
/** What is in one box. */
const CONTENTS = anyOf(
  `(?<![\\w.,])${COUNT}[ -]?(?:pcs?|pieces?|ct|count|stuck|stk|teile|teilig|pz|uds|unidades|szt|stuks)\\b`,
  `(?<![\\w.,])${COUNT} (?=(?:(?:tea|coffee|dishwasher|toilet) )?(?:bags|tabs|tablets|capsules|pods|rolls|beutel|kapseln|tabletten|rollen|sachets)\\b)`,
  '(?<=(?:bags|tabs|tablets|capsules|pods|rolls) )[x×] ?(\\d{1,3})\\b',
);
const LETTER_SIZES: Record<string, string> = { small: 's', medium: 'm', large: 'l' };
const GARMENT_SIZE = anyOf(
  '\\b(?:size|grosse|große|gr\\.|taille|talla|taglia|maat|eu|uk|us) ?:? ?(x{0,3}[sl]|m|small|medium|large|\\d{1,2}(?:[.,]5)?)\\b',
  '\\b(\\d{1,2}(?:[.,]5)?) ?(?:eu|uk|us)\\b',
  '(?:[,/(]| -) ?(x{0,3}[sl]|m|small|medium|large)\\)?$',
);
const WAIST_AND_LEG = anyOf('\\bw(\\d\\d)[ /x]{0,3}l(\\d\\d)\\b', '\\b(\\d\\d)w[ /x]{0,3}(\\d\\d)l\\b');
/** The "1 l" of "14,98 €/1 l" is no contents. */
const UNIT_PRICE =
  /(?<=(?:\p{Sc}|eur|chf)[\d.,]{0,8} ?)(?:\/|per|pro|je) ?\d{1,4} ?[a-z]{1,2}\b|\b1(?:00)? ?(?:ml|l|g|kg) ?[=:](?= ?\p{Sc}?\d)/gu;
/** As Italian shops write it. "Gr. 42" is a German size. */
const UNIT_FIRST = /(?<![\d.,] ?)\b(ml|cl|lt|kg)\.? (\d[\d.,]{0,5})$/;
const FRACTION = /(?<![\d/])(\d{1,2})\/(2|4|8|16)(?= ?(?:"|in\b|inch|zoll))/g;
/** An ounce may be a fluid one, which has this many millilitres for each gram of the other. */
const FLUID_OUNCE = 29.57 / 28.35;
// Converted units are rounded: 12 fl oz is sold as 355 ml, and 1 TB as 1024 GB.
const TOLERANCE = 0.025;

export interface Measured {
  /** By dimension. */
  measures: Map<string, number[]>;
  /** The number of items, all packs together. */
  pack: number | null;
  /** Whether that number only counts what is in one box. */
  isContents: boolean;
  garmentSize: string | null;
  hasOunces: boolean;
  /** The name without them. */
  rest: string;
}

/** Only a mark before three digits takes more than a glance. */
const numberOf = (text: string) =>
  Number(/[.,]\d{3}$/.test(text) ? parseMoney(text)?.amount : text.replace(',', '.'));

export function measuredOf(name: string): Measured {
  const rest = fold(name.replace(/[™℠]/g, ''))
    .replace(UNIT_PRICE, ' ')
    .replace(UNIT_FIRST, '$2 $1')
    .replace(FRACTION, (_, above, below) => (above / below).toFixed(4));
  const measured: Measured = {
    measures: new Map(),
    pack: null,
    isContents: false,
    garmentSize: null,
    hasOunces: /\d ?oz\b/.test(rest),
    rest,
  };
  const take = (pattern: RegExp, use: (groups: string[]) => void) => {
    if (measured.rest.search(pattern) < 0) return;
    measured.rest = measured.rest.replace(pattern, (_, ...groups: unknown[]) => {
      use(groups.slice(0, -2).filter((group) => typeof group === 'string'));
      return ' ';
    });
  };
  const counts = [PACK, CONTENTS].map((pattern) => {
    let count = 0;
    take(pattern, ([digits = '2']) => {
      count = Number(digits.replace(/\D/, ''));
    });
    return count;
  });
  const [packs = 0, contents = 0] = counts;
  // "6 pack, 6 pieces" says one thing twice.
  measured.pack = packs && contents && packs !== contents ? packs * contents : packs || contents || null;
  measured.isContents = !packs && contents > 0;
  take(WAIST_AND_LEG, (sizes) => {
    measured.garmentSize = sizes.join('/');
  });
  for (const { dimension, factor, pattern } of MEASURES) {
    if (!ANY_UNIT.test(measured.rest)) break;
    take(pattern, ([numbers = '']) => {
      const values = numbers.split(/ ?[x×] ?/).map((one) => numberOf(one) * factor);
      measured.measures.set(dimension, [...(measured.measures.get(dimension) ?? []), ...values]);
    });
  }
  take(GARMENT_SIZE, ([size = '']) => {
    measured.garmentSize = LETTER_SIZES[size] ?? size.replace(',', '.');
  });
  return measured;
}

function statedBy({ measures, hasOunces }: Measured, dimension: string): number[] | undefined {
  const fluid = dimension === 'volume' && hasOunces ? measures.get('weight') : undefined;
  return measures.get(dimension) ?? fluid?.map((grams) => grams * FLUID_OUNCE);
}

/** A dimension that our name states and theirs does not. */
export const unstatedMeasure = (ours: Measured, theirs: Measured) =>
  [...ours.measures.keys()].find((dimension) => !statedBy(theirs, dimension));

export const isSameMeasure = (one: number, other: number) => Math.abs(other - one) <= TOLERANCE * one;

/** The first dimension in which two products differ, such as "volume". */
export function differingMeasure(ours: Measured, theirs: Measured): string | null {
  const holdsAll = (many: number[], few: number[]) =>
    few.every((one) => many.some((other) => isSameMeasure(one, other)));
  for (const [dimension, values] of ours.measures) {
    const others = statedBy(theirs, dimension);
    if (others && !holdsAll(values, others) && !holdsAll(others, values)) return dimension;
  }
  return ours.garmentSize && theirs.garmentSize && ours.garmentSize !== theirs.garmentSize ? 'size' : null;
}
