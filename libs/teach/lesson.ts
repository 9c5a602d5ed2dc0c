import {
  decide,
  hintsOf,
  type Outcome,
  type PageOptions,
  parseUrl,
  type Scene,
  sameAmount,
  surveyPage,
} from '#extract';
import type { MoneyHints } from '#money';
import { amountsIn } from './amounts.js';
import type { Guide } from './rules.js';
import { createFinder, type Finder } from './spots.js';

const MARKED_WRONG = { name: 'marked-wrong', reason: 'A user has marked the amount in this place as wrong.' };

/** A page that is ready for locators: its amounts are judged by the extractor's rules. */
export interface Lesson extends Finder {
  scene: Scene;
  hints: MoneyHints;
  /** What the extractor makes of it. */
  automatic: Outcome;
}

export function openLesson(bytes: Uint8Array | string, options: PageOptions, guide: Guide): Lesson {
  const scene = surveyPage(bytes, options, guide.tuning);
  const hints = hintsOf(scene.market.locale, guide.tuning.currency ?? scene.market.currencies[0]);
  const finder = createFinder(scene.page);

  for (const locator of [guide.own?.avoid ?? [], guide.shop?.avoid ?? []].flat()) {
    const [wrong] = finder.spotsOf(locator).flatMap((spot) => amountsIn({ scene, hints }, spot, locator));
    if (!wrong) continue;
    for (const candidate of [wrong.candidate, ...scene.claims])
      if (sameAmount(candidate, wrong.candidate)) candidate.discardedBy = MARKED_WRONG;
  }
  return { ...finder, scene, hints, automatic: decide(scene, parseUrl(options.requestedUrl)) };
}
