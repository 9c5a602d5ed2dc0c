import {
  type Codes,
  codesOf,
  followVariant,
  isIdentified,
  otherProductOf,
  type Rival,
} from '#features/comparison';
import { isSamePrice, type Reading } from '#reading/model';
import { pointsAtPrices } from '#reading/rules';
import { compareIdentities } from '../alerts/identity.js';
import { withoutReview } from '../doubt/review.js';
import { hasMoved } from '../verdict/way.js';
import type { Latest, Watch, WatchInBrief } from '../watch.js';

export const rivalOf = ({ shop, quantity, settled, rules }: WatchInBrief): Rival => ({
  shop,
  quantity,
  settled,
  isTaught: pointsAtPrices(rules) || !!rules?.avoid.length,
});

/** Whether a reading can depend on the codes of the watch's product. */
export const needsCodes = ({ productId, latest }: Watch, { gtin, variants }: Reading) =>
  productId !== null && (gtin !== null || variants.length > 0 || !!latest?.variant);

/** A page's reading as that of the watch's product: its variant's, if the page lists it. */
export function readingFor<Read extends Reading>(watch: Watch, read: Read, codes: Codes | null): Read {
  const { price, footing } = read;
  if (!codes || price === null || rivalOf(watch).isTaught) return read;
  const followed: (Read & Pick<Latest, 'price' | 'variant'>) | null = followVariant(
    { ...read, price },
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

  const last = hasMoved(watch) ? undefined : withoutReview(watch).latest?.variant;
  const isMissed =
    last &&
    Object.values(codesOf(codes)).includes(last.code) &&
    !isIdentified(read, codes) &&
    compareIdentities(watch.tracking, read) !== 'same';
  if (!isMissed) return read;
  // The price of the variant that it shows instead would pass for a change.
  const reason = `The page no longer lists our variant${last.name ? `, ${last.name}` : ''}.`;
  return { ...read, status: 'no-price', reason, price: null, availability: null };
}

/**
 * What it is to a watch that it now follows another variant than it did, or none: a `correction` if its prices
 * were never our product's, and a fresh start if they were. Null if the two had the same offer, so that it goes on.
 */
export function restartOf(watch: Watch, stored: Latest, latest: Latest, codes: Codes | null) {
  const { isTaught } = rivalOf(watch);
  const then = codes && !isTaught ? followVariant(stored, codes) : null;
  if (then)
    return isSamePrice(then, stored) && then.availability === stored.availability ? null : 'correction';
  if (latest.variant)
    return latest.price === latest.variant.shownPrice || compareIdentities(stored, latest) === 'same'
      ? null
      : 'correction';
  if (stored.price === stored.variant?.shownPrice || isSamePrice(stored, latest)) return null;
  return isTaught ? 'correction' : 'first';
}

/** Why the reading is another product's, if nobody has answered that. */
export const mismatchFor = (watch: WatchInBrief, latest: Latest, codes: Codes | null) =>
  codes && !watch.excluded ? otherProductOf(latest, rivalOf(watch), codes) : null;

/** Whether a check now would take the page otherwise, since the product's codes have changed or the watch is new to it. */
export function isJudgedByOtherCodes(watch: WatchInBrief, codes: Codes): boolean {
  const { latest, review, status, gapMs, checkRequestedAt, recheckAt } = watch;
  if (!latest || status !== 'ok' || gapMs === null || checkRequestedAt || recheckAt) return false;
  const followed = rivalOf(watch).isTaught ? null : followVariant(latest, codes);
  return (
    followed?.variant?.code !== latest.variant?.code ||
    mismatchFor(watch, latest, codes)?.settlement !== review?.mismatch
  );
}
