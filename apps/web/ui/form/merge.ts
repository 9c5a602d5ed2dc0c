import type { FieldError } from '#base/refusal';
import { ApiError } from '#client';
import { isSame, isSameValue, textOf, type Value, type Values } from './entries.js';

const MAX_QUOTED_CHARS = 80;

/** The members of a request that are not as they were. */
export const changesOf = <Body extends object>(before: Body, after: Body) =>
  Object.fromEntries(
    Object.entries(after).filter(([key, value]) => !isSame(value, before[key as keyof Body])),
  ) as Partial<Body>;

function whatHappened(value: Value): string {
  const text = typeof value === 'object' && value ? null : textOf(value);
  if (text === null || text.length > MAX_QUOTED_CHARS || text.includes('\n')) return 'has changed this';
  return text ? `has changed this to “${text}”` : 'has emptied this';
}

const masksIn = (value: Value) => JSON.stringify(value ?? '').split('***').length - 1;

/**
 * The fields that both this person and someone else have changed, and differently. Nobody can tell that of a
 * secret which is being replaced: one that was masked, or that stands in an `unseen` field.
 */
export function clashesOf(seen: Values, typed: Values, stored: Values, unseen: string[]): FieldError[] {
  return Object.entries(typed).flatMap(([field, mine]) => {
    const isTheirs = !isSameValue(seen[field], stored[field]);
    const replacesSecret = unseen.includes(field) || masksIn(mine) < masksIn(seen[field]);
    if (isSameValue(mine, stored[field]) || !(isTheirs || replacesSecret)) return [];
    const what = isTheirs ? whatHappened(stored[field]) : 'may have changed this';
    return { field, message: `someone ${what} meanwhile. Save again to replace that with yours` };
  });
}

/** Whether the other edit has taken away the effect of a typed field, as a switch to cron does that of an interval. */
export function isOverruled(
  seen: Values,
  typed: Values,
  stored: Values,
  bodyOf: (values: Values) => object,
): boolean {
  function counts(field: string, base: Values): boolean {
    const whole = bodyOf({ ...base, ...typed });
    try {
      return !isSame(whole, bodyOf({ ...base, ...typed, [field]: base[field] }));
    } catch (error) {
      // The form is faulty without it.
      if (error instanceof ApiError) return true;
      throw error;
    }
  }
  return Object.keys(typed).some(
    (field) => !isSameValue(typed[field], stored[field]) && counts(field, seen) && !counts(field, stored),
  );
}
