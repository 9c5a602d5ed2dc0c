import type { FieldError } from '#base/refusal';
import { isSame, textOf, type Value, type Values } from './entries.js';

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

/** The fields that both this person and someone else have changed, and differently. Of a masked one, nobody can tell. */
export function clashesOf(seen: Values, typed: Values, stored: Values, masked: string[]): FieldError[] {
  return Object.entries(typed).flatMap(([field, mine]) => {
    const isMine = (other: Value) =>
      Array.isArray(mine) ? isSame(mine, other) : textOf(mine) === textOf(other);
    const isTheirs = !isSame(seen[field], stored[field]);
    if (
      typeof mine === 'boolean' ||
      isMine(seen[field]) ||
      isMine(stored[field]) ||
      !(isTheirs || masked.includes(field))
    )
      return [];
    const what = isTheirs ? whatHappened(stored[field]) : 'may have changed this';
    return { field, message: `someone ${what} meanwhile. Save again to replace that with yours` };
  });
}
