import { isDeepStrictEqual } from 'node:util';
import { withoutParameters } from '#base/urls';
import type { Pace } from '#reading/fetch';
import type { ReadPage } from '#reading/lookup';
import { withoutReview } from '../doubt/review.js';
import { isNews } from '../verdict/verdict.js';
import type { Checked, Way } from '../verdict/way.js';
import type { WatchOnList } from '../watch.js';
import { needOf } from './need.js';
import type { Recipes } from './recipes.js';

/** Watches of one page that one reading serves. */
export interface Group extends Recipes {
  due: WatchOnList[];
  /** If their way has been edited: that of their stored prices, and its recipe if it can be used again. */
  edit: { way: Way; former: Recipes | null } | null;
}

const requestOf = ({ way, recipe: { ignoreParams, browser, request } }: Recipes) => [
  withoutParameters(way.url, ignoreParams),
  request.headers ?? {},
  request.proxy ?? null,
  request.renderer ?? null,
  browser,
];

/** Reads a page, and after an edit also the old way, so that the edit's doing can be told from the shop's. */
export async function readBothWays(
  readPage: ReadPage,
  group: Group,
  pace: Pace,
  now: Date,
): Promise<Checked> {
  const { due, way, recipe, edit } = group;
  const { observedAfter, fromScratch } = needOf(due, now);
  const request = { url: way.url, recipe, pace, observedAfter, fromScratch };
  if (!edit?.former) {
    const old = edit ? { way: edit.way, reading: null, isSameCopy: false } : undefined;
    return { ...(await readPage(request)), way, old };
  }

  const { former } = edit;
  if (isDeepStrictEqual(requestOf(former), requestOf(group))) {
    const { guide } = former.recipe;
    const answer = await readPage({
      ...request,
      formerGuide: isDeepStrictEqual(guide, recipe.guide) ? undefined : guide,
    });
    return { ...answer, way, old: { way: edit.way, reading: answer.former ?? answer, isSameCopy: true } };
  }

  // Leave to ignore robots.txt is not a way of reading, and ends when it is taken back.
  const asBefore = { ...former.recipe.request, ignoreRobots: recipe.request.ignoreRobots ?? false };
  const readOld = () =>
    readPage({
      ...request,
      url: edit.way.url,
      recipe: { ...former.recipe, request: asBefore },
      fromScratch: true,
    });
  // The confirming check asks in the other order, or a shop that alternates would seem to answer by the edit.
  const first = due.some(({ watch }) => watch.unconfirmed) ? await readOld() : null;
  const answer = await readPage(request);
  const reading =
    first ?? (due.some(({ watch }) => isNews(withoutReview(watch), answer)) ? await readOld() : null);
  return { ...answer, way, old: { way: edit.way, reading, isSameCopy: false } };
}
