import { type Offered, titleOf } from './facts.js';
import { isSameMeasure, type Measured } from './measures.js';
import { CONTENTS, measured, type Sized, statedBy, tidy } from './sizes.js';

/** Their pack and ours, in one unit. */
export interface Packs {
  theirs: number;
  ours: number;
  /** Empty for a count. */
  unit: string;
}

/** A size of ours and the page make a difference `known`. Two names only `state` one, and one side's count makes it `possible`. */
type Difference = Packs & { is: 'known' | 'stated' | 'possible' };

const BASE_UNITS: Record<string, string> = { ...CONTENTS, size: 'mm' };

// Choices. A size is misread if it takes a price away from ours, to so many times under or over it.
const TOO_FAR = { under: 1.5, over: 3 };
/** Of two readings of a title, one that comes so much nearer to our price is the right one. */
const CLEARLY = 1.4;
/** So much more an item costs alone than in a pack. */
const SINGLES_PREMIUM = 1.3;

const apart = (times: number) => Math.max(times, 1 / times);

/** Contents that our name and their title both state, and differently. */
function otherContentsOf(named: Measured, titled: Measured): Difference | null {
  for (const [dimension, unit] of Object.entries(CONTENTS)) {
    const [[theirs, ...more], [ours, ...others]] = [statedBy(titled, dimension), statedBy(named, dimension)];
    const isShared = [theirs, ...more].some((one) =>
      [ours, ...others].some((own) => one && own && isSameMeasure(own, one)),
    );
    if (theirs && ours && !isShared) return { theirs, ours, unit, is: 'stated' };
  }
  return null;
}

/** Their contents against a size of ours in a unit. Null if the title states none. */
function byContents(
  title: string,
  count: number | null,
  size: number,
  unit: string,
  level: number | null,
): Difference | null {
  const [dimension = '', [factor = 1] = []] = [...measured(`1 ${unit}`).measures][0] ?? [];
  const [ours, stated] = [tidy(size * factor), statedBy(measured(title), dimension)];
  const each = stated.find((one) => stated.length === 1 || isSameMeasure(ours, one)) ?? stated[0];
  if (!each) return null;
  const packs = { ours, unit: BASE_UNITS[dimension] ?? '' };
  if (stated.length > 1) return { ...packs, theirs: each, is: 'stated' };

  // Only "6 x 330 ml" says that the amount is each item's. In "2 pieces, 250 g" it may be the whole's, and the price may tell.
  const whole = tidy(each * (count ?? 1));
  if (whole === each || /\d ?[x×]|[x×] ?\d/i.test(title)) return { ...packs, theirs: whole, is: 'known' };
  const fit = (theirs: number) => (level ? apart((level * ours) / theirs) : 1);
  if (fit(each) * CLEARLY <= fit(whole)) return { ...packs, theirs: each, is: 'known' };
  const isClear = !measured(title).isContents || fit(whole) * CLEARLY <= fit(each);
  return { ...packs, theirs: whole, is: isClear ? 'known' : 'stated' };
}

function differenceOf(
  offer: Offered,
  { name, size, unit }: Sized,
  isOurs: boolean,
  level: number | null,
): Difference | null {
  // The title may be that of another variant, and a code says more than it does.
  const title = isOurs ? '' : titleOf(offer);
  const [named, titled] = [measured(name), measured(title)];
  const count = offer.quantity ?? titled.pack;
  const otherContents = otherContentsOf(named, titled);
  const isSameCount = named.pack !== null && [count, titled.pack].includes(named.pack);
  if (isSameCount && !otherContents) return null;

  const isCounted = !!size && (unit ?? 'piece') === 'piece';
  const contents = size && unit && !isCounted ? byContents(title, count, size, unit, level) : otherContents;
  if (contents) return contents;
  const ours = isCounted ? size : (named.pack ?? 1);
  const is = count === null ? 'possible' : size ? 'known' : named.pack && !isOurs ? 'stated' : 'possible';
  return { theirs: count ?? 1, ours, unit: '', is };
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
  const difference = differenceOf(offer, product, isOurs, level);
  if (!difference) return null;
  const { is, ...packs } = difference;
  const { theirs, ours, unit } = packs;
  if (unit ? isSameMeasure(ours, theirs) : theirs === ours) return null;

  const scaled = level ? (level * ours) / theirs : 1;
  const fitsBetter = (one: number) => !!level && apart(one) < apart(level);
  if (is === 'known' && (fitsBetter(scaled) || (scaled >= 1 / TOO_FAR.under && scaled <= TOO_FAR.over)))
    return packs;
  const isLikely =
    theirs > ours
      ? fitsBetter(scaled)
      : !isOurs && (scaled <= SINGLES_PREMIUM || fitsBetter(scaled / SINGLES_PREMIUM));
  if (is === 'possible' ? !(level && isLikely) : isOurs) return null;
  const remedy = product.size ? "the watch's quantity" : "the product's size or the watch's quantity";
  return {
    unclear: `It seems to be ${inWords(theirs, unit)}, and ours ${inWords(ours, unit)}. Set ${remedy}.`,
  };
}
