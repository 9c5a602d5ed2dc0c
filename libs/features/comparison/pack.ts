import { LRUCache } from 'lru-cache';
import type { Offered } from './facts.js';
import { isSameMeasure, type Measured, measuredOf } from './measures.js';

export const UNITS = ['piece', 'ml', 'cl', 'l', 'fl oz', 'mg', 'g', 'kg', 'oz', 'lb', 'cm', 'm'] as const;

export interface Sized {
  name: string | null;
  size: number | null;
  unit: (typeof UNITS)[number] | null;
}

/** Their pack and ours, in one unit. */
export interface Packs {
  theirs: number;
  ours: number;
  /** Empty for a count. */
  unit: string;
}

/** Those that a pack is sold by. A length counts only where a product's unit says so. */
const CONTENTS = { volume: 'ml', weight: 'g' };
const BASE_UNITS: Record<string, string> = { ...CONTENTS, size: 'mm' };

// Choices, in times our price: a size that takes a price so far from ours is misread, and a
// price that would be this near if the packs differed shows that they do.
const TOO_FAR = 2;
const NEAR = 1.25;

/** Our name is measured for each competitor, and a title for each of its prices. */
const lately = new LRUCache<string, Measured>({ max: 64, memoMethod: (text) => measuredOf(text) });
const recalled = (text: string) => lately.memo(text);

/** The one amount that a name states of a dimension, perhaps in two units. */
function statedBy({ measures }: Measured, dimension: string): number | null {
  const [first, ...others] = measures.get(dimension) ?? [];
  return first && others.every((one) => isSameMeasure(first, one)) ? Number(first.toPrecision(12)) : null;
}

/** How the packs differ. It `isKnown` if a size of ours and the page say so, and `isStated` if two names do. */
function packsOf(offer: Offered, product: Sized, isOurs: boolean) {
  const named = recalled(product.name ?? '');
  const { size, unit } = product;
  const count = offer.quantity ?? null;
  if (!size && !count && !named.pack && named.measures.size === 0) return null;

  // The title may be that of another variant, and a GTIN says more than it does.
  const titled = recalled(isOurs ? '' : (offer.title ?? ''));
  const isSameCount = named.pack !== null && [count, titled.pack].includes(named.pack);
  const counts = {
    theirs: isSameCount ? 1 : (count ?? 1),
    ours: isSameCount ? 1 : (named.pack ?? 1),
    unit: '',
  };
  const contents = Object.entries(CONTENTS).flatMap(([dimension, unit]) => {
    const [theirs, ours] = [statedBy(titled, dimension), statedBy(named, dimension)];
    return theirs && ours && !isSameMeasure(ours, theirs) ? { theirs, ours, unit } : [];
  });
  if (isSameCount && !contents[0]) return null;

  if (size && (unit ?? 'piece') === 'piece') {
    if (contents[0]) return { ...contents[0], isStated: true };
    return { theirs: count ?? 1, ours: size, unit: '', isKnown: count !== null };
  }
  if (!size)
    return contents[0]
      ? { ...contents[0], isStated: true }
      : { ...counts, isStated: !isOurs && !!count && !!named.pack };

  const [dimension = '', [factor = 1] = []] = [...recalled(`1 ${unit}`).measures][0] ?? [];
  const each = statedBy(titled, dimension);
  if (!each) return { ...counts, isKnown: count !== null };
  const [theirs = 0, ours = 0] = [each * (count ?? 1), size * factor].map((one) =>
    Number(one.toPrecision(12)),
  );
  return { theirs, ours, unit: BASE_UNITS[dimension] ?? '', isKnown: true };
}

const inWords = (amount: number, unit: string) =>
  unit ? `${amount} ${unit}` : amount === 1 ? 'a single' : `a pack of ${amount}`;

/**
 * What brings a page's price to our pack, or why that cannot be told; null if the packs are alike. `level` is
 * that price in times ours, if both are known. `isOurs` says that the offer has our product's code.
 */
export function judgePack(
  offer: Offered,
  product: Sized,
  isOurs: boolean,
  level: number | null,
): Packs | { unclear: string } | null {
  const packs = packsOf(offer, product, isOurs);
  if (!packs) return null;
  const { theirs, ours, unit } = packs;
  if (unit ? isSameMeasure(ours, theirs) : theirs === ours) return null;

  const apart = (times: number) => Math.max(times, 1 / times);
  const [asShown, adjusted] = level ? [apart(level), apart((level * ours) / theirs)] : [1, 1];
  const isKnown = 'isKnown' in packs && packs.isKnown;
  if (isKnown && (adjusted <= TOO_FAR || adjusted < asShown)) return { theirs, ours, unit };
  // Leaving out a dear offer loses no alert, so less evidence is asked of it.
  const isLikely = adjusted < asShown && (theirs > ours || (adjusted <= NEAR && !isOurs));
  if (!isLikely && !(isKnown && !isOurs) && !('isStated' in packs && packs.isStated)) return null;
  const remedy = product.size ? "the watch's quantity" : "the product's size or the watch's quantity";
  return {
    unclear: `It seems to be ${inWords(theirs, unit)}, and ours ${inWords(ours, unit)}. Set ${remedy}.`,
  };
}
