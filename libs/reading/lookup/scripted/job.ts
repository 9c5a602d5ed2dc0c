import { askFor, type Network, type Way } from '#reading/browser';
import type { DataAnswer, DataRequest } from '#reading/replay';
import type { Guide } from '#reading/rules';
import { PLAIN_RECIPE, type Recipe } from '../recipe.js';
import type { Readers } from '../visit.js';
import { type LessonRecords, lessonsOf, pageOfWords } from './lessons.js';

export interface JobParts extends Pick<Network, 'fetchPage'>, Pick<Readers, 'readFromScratch'> {
  lessons: LessonRecords;
  now(): Date;
}

export interface Asked {
  url: string;
  recipe: Recipe;
  way: Way;
  formerGuide?: Guide | undefined;
}

/** One page as it is asked for, with all that can be done for it without a browser. */
export function jobOf({ fetchPage, readFromScratch, lessons, now }: JobParts, asked: Asked) {
  const { url, recipe, way } = asked;
  return {
    ...asked,
    now,
    readFromScratch,
    lessons: () => lessonsOf(lessons, url, recipe, now),

    async ask(requests: DataRequest[]) {
      const answers = [];
      for (const request of requests) answers.push(await askFor(fetchPage, request, url, way));
      return answers;
    },

    async sampleOf(answers: DataAnswer[]) {
      const { offer } = await readFromScratch(pageOfWords(answers), {}, PLAIN_RECIPE);
      const { quantity, condition, couponPrice, shipping, taxIncluded, availability } = offer;
      const wording = [quantity, condition, couponPrice, shipping, taxIncluded, availability];
      return { pageUrl: url, answers, wording };
    },
  };
}

export type Job = ReturnType<typeof jobOf>;
