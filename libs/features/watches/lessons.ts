import { isDeepStrictEqual } from 'node:util';
import type { Rules } from '#reading/rules';
import type { Watch } from './watch.js';

// A choice: more wrong clicks than anyone makes in a row. Each check loads them with its watch.
const MAX_LESSONS = 10;

/** A change of how a watch is read, with what it replaced. */
export interface Lesson extends Pick<Watch, 'rules' | 'settled'> {
  at: Date;
  scope: 'watch' | 'shop';
  /** The version of the shop's profile that it made, if it made one. */
  profileVersion: number | null;
}

/** Null for rules that say nothing, so that the watch shares readings with others again. */
export function unlessEmpty(rules: Rules | null): Rules | null {
  const all = rules ? [...Object.values(rules.selectors), ...Object.values(rules.taught), rules.avoid] : [];
  return all.some((some) => some?.length) ? rules : null;
}

/** The watch with other rules of its own. It is the same object if neither they nor the shop's have changed. */
export function withRules(
  watch: Watch,
  given: Rules | null,
  at: Date,
  profileVersion: number | null = null,
): Watch {
  const rules = unlessEmpty(given);
  if (profileVersion === null && isDeepStrictEqual(rules, watch.rules)) return watch;
  const scope = profileVersion === null ? 'watch' : 'shop';
  const lesson: Lesson = { at, scope, profileVersion, rules: watch.rules, settled: watch.settled };
  return {
    ...watch,
    rules,
    lessons: [...watch.lessons, lesson].slice(-MAX_LESSONS),
    revision: watch.revision + 1,
  };
}

export function withoutLastLesson(watch: Watch): Watch {
  const { rules, settled } = watch.lessons.at(-1) ?? watch;
  return { ...watch, rules, settled, lessons: watch.lessons.slice(0, -1), revision: watch.revision + 1 };
}
