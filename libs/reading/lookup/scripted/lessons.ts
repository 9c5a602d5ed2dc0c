import { hash } from 'node:crypto';
import { escapeText } from 'entities';
import { DAY_MS } from '#base/schedule';
import { shopOf } from '#base/urls';
import { EXTRACTOR_VERSION } from '#reading/model';
import { type DataAnswer, type Form, PROOFS, proseOf } from '#reading/replay';
import type { Recipe } from '../recipe.js';

/** What renderings have shown about a shop, for its other pages. */
export interface Lessons {
  forms: Form[];
  /** When the last pages in a row declared the price that their scripts then showed, without a request for it. */
  trueMarkup: Date[];
}

export interface LessonRecords {
  get(key: string, now: Date): Promise<Lessons | null>;
  put(key: string, lessons: Lessons, expiresAt: Date): Promise<void>;
}

const KEEP_MS = 7 * DAY_MS;
/** How long a page that has borne out its markup goes unrendered, at a shop whose pages all do. */
export const TRUSTED_MS = 7 * DAY_MS;

export const afterMarkup = ({ trueMarkup }: Lessons, isTrue: boolean, now: Date) => ({
  trueMarkup: isTrue ? [...trueMarkup, now].slice(-PROOFS) : [],
});

export const trustsMarkup = ({ trueMarkup }: Lessons, now: Date) =>
  trueMarkup.filter((at) => now.getTime() - at.getTime() < KEEP_MS).length >= PROOFS;

/** One shop's lessons. If two workers change them at once, one change is lost, and learned again. */
export function lessonsOf(records: LessonRecords, url: string, recipe: Recipe, now: () => Date) {
  const key = hash('sha256', `${EXTRACTOR_VERSION}${recipe.key} ${shopOf(url)}`, 'base64url');
  const get = async (): Promise<Lessons> => (await records.get(key, now())) ?? { forms: [], trueMarkup: [] };
  return {
    get,
    async change(by: (lessons: Lessons) => Partial<Lessons>): Promise<Lessons> {
      const known = await get();
      const lessons = { ...known, ...by(known) };
      await records.put(key, lessons, new Date(now().getTime() + KEEP_MS));
      return lessons;
    },
  };
}

/** A page that says only what some data says in words, so that the extractor can tell what those words imply. */
export function pageOfWords(answers: DataAnswer[]): Buffer {
  const words = proseOf(answers).map(escapeText);
  const title = words
    .filter(({ length }) => length < 200)
    .slice(0, 3)
    .join(' ');
  const rest = words.map((one) => `<p>${one}</p>`).join('');
  return Buffer.from(
    `<main><h1>${title}</h1><p class="price">$87.65</p><button>Add to cart</button>${rest}</main>`,
  );
}
