import { isDeepStrictEqual } from 'node:util';
import type { Change, Deed, Touch } from '#features/access';

/** No list of rules or locators that a person reads is longer, and a part of the log has room for dozens. */
const MAX_VALUE_CHARS = 200_000;

export type Held = Record<string, unknown>;

export interface Field {
  /** Where it is stored, if not under its name. */
  path?: string[];
  /** What is compared, if not all that is there. */
  read?(value: never, held: Held): unknown;
  /** What the log keeps of a value that is not null. */
  show(value: never): unknown;
  /** What a new value is said to replace. */
  replaces?(value: never): unknown;
  /** It is a change only in these actions: others move it in passing. */
  onlyIn?: string[];
}

/** What the log says of a collection. It keeps nothing of a field that is not listed. */
export interface Subject {
  type: string;
  fields: Record<string, Field>;
  nameOf(held: never): string | null;
  /** What is read beside the fields themselves. */
  needs?: string[];
  /** What holds while there is no document. */
  blank?: object;
  isForAdmins?: true;
}

export const valueAt = (held: unknown, path: string[]) =>
  path.reduce((value, key) => (value as Held | null | undefined)?.[key], held);

const isUnset = (value: unknown) =>
  value === null || value === false || (Array.isArray(value) && value.length === 0);

// What MongoDB gives back lacks the fields that were undefined.
const asStored = (value: unknown) => JSON.parse(JSON.stringify(value));
const isSame = (a: unknown, b: unknown) =>
  a === b || (!!a && !!b && typeof a === 'object' && isDeepStrictEqual(asStored(a), asStored(b)));

function shown({ show }: Field, value: unknown): unknown {
  const kept = value === null ? null : show(value as never);
  const chars = kept && typeof kept === 'object' ? JSON.stringify(kept).length : 0;
  return chars > MAX_VALUE_CHARS ? `(${chars} characters, too long to keep)` : kept;
}

/** How a deed's writes to a collection are judged. Null if none of them can be a change. */
export function judgeOf(subject: Subject, { action, fields: only }: Deed) {
  const fields = Object.entries(subject.fields)
    .filter(([name, { onlyIn }]) => (onlyIn?.includes(action) ?? true) && (only?.includes(name) ?? true))
    .map(([name, field]) => ({ name, path: [name], ...field }));
  if (fields.length === 0) return null;

  function valueIn(held: Held | null, { path, read }: (typeof fields)[number]): unknown {
    const value = valueAt(held ?? subject.blank, path) ?? null;
    return read && held ? (read(value as never, held) ?? null) : value;
  }

  /** A null stands for a document that is not there. Of one that comes or goes, only what is set is told. */
  function touchOf(before: Held | null, after: Held | null): Touch | null {
    const changes: Change[] = [];
    for (const field of fields) {
      const [from, to] = [valueIn(before, field), valueIn(after, field)];
      const isNew = from === null || to === null;
      if (isNew ? isUnset(from) && isUnset(to) : isSame(from, to)) continue;
      const replaced = to !== null && field.replaces?.(to as never);
      changes.push({ field: field.name, from: replaced || shown(field, from), to: shown(field, to) });
    }
    const held = after ?? before;
    if (!held || changes.length === 0) return null;
    const [{ type }, id] = [subject, String(held._id)];
    const watchlistId = type === 'watchlist' ? id : ((held.watchlistId as string | undefined) ?? null);
    return { type, id, name: subject.nameOf(held as never), watchlistId, changes };
  }

  const roots = new Set(fields.map(({ name, path }) => path[0] ?? name));
  return { touchOf, roots, reads: [...roots, 'watchlistId', ...(subject.needs ?? [])] };
}

export type Judge = NonNullable<ReturnType<typeof judgeOf>>;
