import { compareAmounts } from '#base/money';
import { conflict } from '#base/refusal';
import { settlementOf } from '#reading/model';
import { applySettled } from '../verdict/apply-reading.js';
import type { Watch, WatchChange } from '../watch.js';
import { withoutReview } from './review.js';

// Enough for every doubt in each of a few layouts.
const MAX_SETTLED = 40;

/** The watch's doubts, as they would be kept once settled. */
export const questionsOf = ({ review, latest }: Watch): string[] =>
  review && latest
    ? latest.doubts.map(
        (doubt) => (doubt === 'other-product' && review.mismatch) || settlementOf(doubt, review.footing.form),
      )
    : [];

/** Takes the reading under review for right. One that a single request has shown still waits for a second. */
const confirmed: WatchChange = (watch, watchlist, now) => {
  const { review, latest, unconfirmed } = watch;
  if (!review || !latest) return null;
  const settled = [...watch.settled, ...questionsOf(watch)].slice(-MAX_SETTLED);
  const sure = { ...withoutReview(watch), settled, lastAsked: null, revision: watch.revision + 1 };
  if (unconfirmed) return sure;
  const verdict = { kind: review.story, latest: { ...latest, doubts: [] }, footing: review.footing };
  return applySettled(sure, watchlist, verdict, review.way, now);
};

/** A person's word on one watch. `price` is the one that they saw. Said twice, it changes nothing more. */
export const confirming =
  (price: string | undefined): WatchChange =>
  (watch, watchlist, now) => {
    const shown = (watch.review ? null : watch.unconfirmed) ?? watch.latest;
    if (!shown || (!watch.review && watch.settled.length === 0))
      throw conflict('The watch has no reading in doubt.');
    if (price !== undefined && compareAmounts(price, shown.price) !== 0)
      throw conflict(`The watch reads ${shown.price} now, not ${price}. Look at it again.`);
    return confirmed(watch, watchlist, now) ?? watch;
  };

/** The same word on another watch, if all of its doubts are among those settled. */
export const confirmingAlike =
  (settled: string[]): WatchChange =>
  (watch, watchlist, now) =>
    questionsOf(watch).every((question) => settled.includes(question))
      ? confirmed(watch, watchlist, now)
      : null;
