export const MAX_FIELDS_LISTED = 20;

export type RefusalKind =
  /** The input is wrong in itself. */
  | 'invalid'
  | 'unauthenticated'
  | 'forbidden'
  | 'not-found'
  /** It clashes with what is stored. */
  | 'conflict'
  /** What it changes has been changed since the caller read it. */
  | 'outdated'
  | 'too-large'
  /** The input is well formed, but what it names or holds cannot serve. */
  | 'unusable'
  | 'too-often'
  /** The same call can succeed later. */
  | 'unavailable';

export interface FieldError {
  field: string;
  message: string;
}

/** An error that is the caller's to know. Its `details` are passed on with it. */
export class Refusal extends Error {
  constructor(
    readonly kind: RefusalKind,
    message: string,
    readonly details: { errors?: FieldError[]; retryAfterMs?: number; [more: string]: unknown } = {},
  ) {
    super(message);
  }
}

export function faultyFields(kind: RefusalKind, all: FieldError[], more = {}): Refusal {
  const errors = all.slice(0, MAX_FIELDS_LISTED);
  const message = errors.map(({ field, message }) => `${field}: ${message}`).join('; ');
  return new Refusal(kind, message, { errors, ...more });
}

export const invalidField = (field: string, message: string) => faultyFields('invalid', [{ field, message }]);
export const unusableField = (field: string, message: string) =>
  faultyFields('unusable', [{ field, message }]);
export const takenField = (field: string, message: string) => faultyFields('conflict', [{ field, message }]);
export const conflict = (message: string) => new Refusal('conflict', message);

export const noSuch = (noun: string) => new Refusal('not-found', `There is no such ${noun}.`);

export function found<T>(value: T | null | undefined, noun: string): T {
  if (value === null || value === undefined) throw noSuch(noun);
  return value;
}
