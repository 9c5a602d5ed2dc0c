import type { z } from 'zod';
import { reasonOfDoubt } from '#reading/model';
import type { watchShape } from '../shapes.js';
import type { News, Step } from '../verdict/news.js';
import type { Accepted, Doubtful } from '../verdict/verdict.js';
import type { Way } from '../verdict/way.js';
import type { Latest, Watch, WatchInBrief } from '../watch.js';

/** A shop that tries two layouts in turn raises one doubt again and again. */
const ASK_AGAIN_MS = 86_400_000;

/** A reading with doubts, which the watch shows as `latest` until a person, or a sure reading, settles it. */
export interface Review extends NonNullable<z.output<typeof watchShape>['review']> {
  previous: Latest | null;
  /** What the reading is to the watch if it is right. */
  story: Accepted['kind'];
  footing: NonNullable<Watch['footing']>;
  way: Way;
  /** What settles the doubt that it is another product. */
  mismatch?: string;
}

/** The watch as its sure readings have left it. */
export const withoutReview = <One extends WatchInBrief>(watch: One): One =>
  watch.review ? { ...watch, latest: watch.review.previous, review: null } : watch;

/** Puts a reading up for review. `watch` is without one; `since` is when the running one began. */
export function withReview(
  watch: Watch,
  verdict: Doubtful,
  way: Way,
  since: Date | undefined,
  now: Date,
): Step {
  const { latest, story, mismatch } = verdict;
  const { amounts, ...footing } = verdict.footing;
  const { latest: previous, lastAsked, createdAt } = watch;
  const reasons = latest.doubts.map((doubt) =>
    [reasonOfDoubt(doubt), doubt === 'other-product' && mismatch?.reason].filter(Boolean).join(' '),
  );
  const review = {
    since: since ?? now,
    reasons,
    amounts,
    previous,
    story,
    footing,
    way,
    ...(mismatch && { mismatch: mismatch.settlement }),
  };

  const isAsked =
    since || (lastAsked?.form === footing.form && now.getTime() - lastAsked.at.getTime() < ASK_AGAIN_MS);
  if (isAsked) return { watch: { ...watch, latest, review }, news: [] };
  const { price, currency, doubts } = latest;
  const question: News = {
    type: 'watch.needs_review',
    details: { price, currency, doubts, amounts, previousPrice: previous?.price ?? null },
    since: previous?.observedAt ?? createdAt,
  };
  return {
    watch: { ...watch, latest, review, lastAsked: { form: footing.form, at: now } },
    news: [question],
  };
}
