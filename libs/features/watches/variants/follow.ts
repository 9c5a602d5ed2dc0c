import {
  type Codes,
  codesOf,
  followedOn,
  isIdentified,
  otherProductOf,
  type Rival,
} from '#features/comparison';
import { isSamePrice, type Reading } from '#reading/model';
import { pointsAtPrices } from '#reading/rules';
import { compareIdentities } from '../alerts/identity.js';
import { isReadByThisReader } from '../doubt/doubts.js';
import { withoutReview } from '../doubt/review.js';
import { hasMoved } from '../verdict/way.js';
import type { Latest, Watch, WatchInBrief } from '../watch.js';

export const rivalOf = ({ shop, quantity, packGtin, settled, rules }: WatchInBrief): Rival => ({
  shop,
  quantity,
  settled,
  packGtin,
  isPinned: pointsAtPrices(rules) || !!rules?.avoid.length || (quantity ?? 1) !== 1,
});

/** Whether a reading can depend on the codes of the watch's product. */
export const needsCodes = ({ productId, latest }: Watch, { gtin, variants }: Reading) =>
  productId !== null && (gtin !== null || variants.length > 0 || !!latest?.variant);

/** A page's reading as that of the watch's product: its variant's, if the page lists it. */
export function readingFor<Read extends Reading>(watch: Watch, read: Read, codes: Codes | null): Read {
  const { price, footing } = read;
  const rival = rivalOf(watch);
  if (!codes || price === null || rival.isPinned) return read;
  const followed: (Read & Pick<Latest, 'price' | 'variant'>) | null = followedOn(
    { ...read, price },
    rival,
    codes,
  );
  if (followed?.variant) {
    const { variant, currency } = followed;
    const doubts = read.doubts.filter((doubt) => doubt !== 'variant-unsure');
    if (followed.price === price || !footing) return { ...followed, doubts };
    const amounts = [{ amount: followed.price, currency, source: 'variants', text: variant.name ?? '' }];
    return {
      ...followed,
      doubts,
      footing: { ...footing, amounts, place: `${footing.place} ${variant.code}` },
    };
  }

  const stored = hasMoved(watch) ? null : withoutReview(watch).latest;
  const last = stored?.variant;
  if (!last || !Object.values(codesOf(codes)).includes(last.code)) return read;
  const isStillShown = last.shownPrice === stored.price && compareIdentities(stored, read) === 'same';
  if (read.variants.length === 0 && (isStillShown || isIdentified(read, codes))) return read;
  // The price of the variant that it shows instead would pass for a change.
  const reason = `The page no longer lists our variant${last.name ? `, ${last.name}` : ''}.`;
  return { ...read, status: 'no-price', reason, price: null, availability: null };
}

/**
 * What it is to a watch that it now follows another variant than it did, or none: a `correction` if its prices
 * were never our product's, and a fresh start if they were. Null if the two had the same offer, so that it goes on.
 */
export function restartOf(watch: Watch, stored: Latest, latest: Latest, codes: Codes | null) {
  const rival = rivalOf(watch);
  const then = followedOn(stored, rival, codes);
  if (then)
    return isSamePrice(then, stored) && then.availability === stored.availability ? null : 'correction';
  if (latest.variant) {
    // A page that has only now listed its variants had one price for all, unless an earlier reader overlooked them.
    const hasOtherGtin = !!stored.gtin && compareIdentities(stored, latest) === 'different';
    const wasOther = !isReadByThisReader(watch) || hasOtherGtin;
    return wasOther &&
      latest.price !== latest.variant.shownPrice &&
      compareIdentities(stored, latest) !== 'same'
      ? 'correction'
      : null;
  }
  if (stored.price === stored.variant?.shownPrice || isSamePrice(stored, latest)) return null;
  return rival.isPinned ? 'correction' : 'first';
}

/** Why the reading is another product's, if nobody has answered that. */
export const mismatchFor = (watch: WatchInBrief, latest: Latest, codes: Codes | null) =>
  codes && !watch.excluded ? otherProductOf(latest, rivalOf(watch), codes) : null;

/** Whether a check now would take the page otherwise, since the product's codes have changed or the watch is new to it. */
export function isJudgedByOtherCodes(watch: WatchInBrief, codes: Codes): boolean {
  const { latest, review, status, gapMs, checkRequestedAt, recheckAt } = watch;
  if (!latest || status !== 'ok' || gapMs === null || checkRequestedAt || recheckAt) return false;
  const followed = followedOn(latest, rivalOf(watch), codes);
  return (
    followed?.variant?.code !== latest.variant?.code ||
    mismatchFor(watch, latest, codes)?.settlement !== review?.mismatch
  );
}
