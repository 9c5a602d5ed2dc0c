import type { MoneyHints } from '#base/money';
import type { PageOptions } from '#reading/model';
import {
  type Candidate,
  decide,
  hintsOf,
  type Outcome,
  type Scene,
  sameAmount,
  surveyPage,
} from '#reading/offer';
import { parseUrl } from '#reading/page';
import { type Guide, pointsAtPrices } from '#reading/rules';
import { amountsIn } from './amounts.js';
import { createFinder, type Finder } from './spots.js';

const MARKED_WRONG = { name: 'marked-wrong', reason: 'A user has marked the amount in this place as wrong.' };

/** A page that is ready for locators: its amounts are judged by the extractor's rules. */
export interface Lesson extends Finder {
  scene: Scene;
  hints: MoneyHints;
  /** What the extractor makes of it. */
  automatic: Outcome;
  /** It would have chosen otherwise, had nothing been marked as wrong. */
  isDiverted: boolean;
  /** Whether it is an amount that was marked as wrong: in that very place, or in the page's data. */
  isAvoided(candidate: Candidate): boolean;
}

export function openLesson(bytes: Uint8Array | string, options: PageOptions, guide: Guide): Lesson {
  const scene = surveyPage(bytes, options, guide.tuning);
  const hints = hintsOf(scene.territory.locale, guide.tuning.currency ?? scene.territory.currencies[0]);
  const finder = createFinder(scene.page);

  const avoided = [guide.own?.avoid ?? [], (pointsAtPrices(guide.own) ? null : guide.shop)?.avoid ?? []]
    .flat()
    .flatMap((locator) => {
      const [first] = finder.spotsOf(locator).flatMap((spot) => amountsIn({ scene, hints }, spot, locator));
      return first?.candidate ?? [];
    });
  const isAvoided = (candidate: Candidate) =>
    avoided.some(
      (wrong) =>
        (candidate.source === 'visible' ? candidate.span.start === wrong.span.start : true) &&
        sameAmount(candidate, wrong),
    );
  const requested = parseUrl(options.requestedUrl);
  // On a scene of its own, since deciding adds to one.
  const unaided = avoided.length > 0 ? decide(surveyPage(bytes, options, guide.tuning), requested) : null;
  for (const candidate of [...scene.fragments, ...scene.claims].filter(isAvoided))
    candidate.discardedBy = MARKED_WRONG;

  const outcome = decide(scene, requested);
  // Embedded state is read late, and a recovering rule can bring a discarded amount back.
  const isWrong = outcome.chosen && isAvoided(outcome.chosen);
  const automatic: Outcome = isWrong ? { status: 'no-price', rule: MARKED_WRONG, chosen: null } : outcome;
  const isDiverted = !!unaided && unaided.chosen?.amount !== automatic.chosen?.amount;
  return { ...finder, scene, hints, automatic, isDiverted, isAvoided };
}
