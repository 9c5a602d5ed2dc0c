import { fold } from '#extract';
import { parseMoney } from '#money';

/** Each dimension's units, as multiples of its first. */
const UNITS: Record<string, Record<string, number>> = {
  volume: {
    ml: 1,
    cl: 10,
    dl: 100,
    'l|ltr|lit(?:er|re)s?': 1000,
    'fl\\.? ?oz': 29.57,
    'qt|quarts?': 946.4,
    'gal(?:lons?)?': 3785,
  },
  weight: { 'g|gr|grams?': 1, mg: 0.001, kg: 1000, 'oz|ounces?': 28.35, 'lbs?': 453.6 },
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
      `(?<![a-wyz\\d.,])((?:\\d{1,6}(?:[.,]\\d{1,3})? ?[x×] ?){0,2}\\d{1,6}(?:[.,]\\d{1,3})?)[ -]?(?:${unit})(?![a-z\\d])`,
      'g',
    ),
  })),
);
const PACK =
  /(?<![\w.,])(?:(\d{1,4})[ -]?(?:er[ -]?(?:pack|set)|packs?|pk|pcs?|pieces?|ct|count|stuck|stk|pz|uds|unidades|szt|stuks)\b|(?:pack|set|box|case|lot|pacco|paquete|confezione) (?:of|de|da|di|mit|van) (\d{1,4})\b|(\d{1,3}) ?[x×](?= ?[a-z]{3}| ?\d[\d.,]* ?(?:ml|cl|l|g|kg|oz)\b)|[x×] ?(\d{1,3})$)|\b(twin ?pack|doppelpack|double pack)\b/g;
const GARMENT_SIZE =
  /\b(?:size|grosse|große|gr\.|taille|talla|taglia|maat|eu|uk|us) ?:? ?(x{0,3}[sl]|m|\d{1,2}(?:[.,]5)?)\b|(?:[,/(-] ?)(x{0,3}[sl]|m)\)?$/g;
// Converted units are rounded: 12 fl oz is sold as 355 ml, and 1 TB as 1024 GB.
const TOLERANCE = 0.025;

export interface Measured {
  /** By dimension. */
  measures: Map<string, number[]>;
  pack: number | null;
  garmentSize: string | null;
  /** The name without them. */
  rest: string;
}

export function measuredOf(name: string): Measured {
  const measured: Measured = { measures: new Map(), pack: null, garmentSize: null, rest: fold(name) };
  const take = (pattern: RegExp, use: (groups: string[]) => void) => {
    measured.rest = measured.rest.replace(pattern, (_, ...rest: unknown[]) => {
      use(rest.slice(0, -2).filter((group) => typeof group === 'string'));
      return ' ';
    });
  };
  take(PACK, ([count = '']) => {
    measured.pack = Number(count) || 2;
  });
  for (const { dimension, factor, pattern } of MEASURES)
    take(pattern, ([numbers = '']) => {
      const values = numbers.split(/ ?[x×] ?/).map((one) => Number(parseMoney(one)?.amount) * factor);
      measured.measures.set(dimension, [...(measured.measures.get(dimension) ?? []), ...values]);
    });
  take(GARMENT_SIZE, ([size = '']) => {
    measured.garmentSize = size.replace(',', '.');
  });
  return measured;
}

/** The first dimension in which two products differ, such as "volume". */
export function differingMeasure(ours: Measured, theirs: Measured): string | null {
  const holdsAll = (many: number[], few: number[]) =>
    few.every((one) => many.some((other) => Math.abs(other - one) <= TOLERANCE * one));
  for (const [dimension, values] of ours.measures) {
    const others = theirs.measures.get(dimension);
    if (others && !holdsAll(values, others) && !holdsAll(others, values)) return dimension;
  }
  return ours.garmentSize && theirs.garmentSize && ours.garmentSize !== theirs.garmentSize ? 'size' : null;
}
