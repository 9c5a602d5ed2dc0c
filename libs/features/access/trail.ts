import type { Actor } from './actor.js';

/** Whom the audit log names. */
export interface Author extends Pick<Actor, 'id' | 'name'> {
  kind: Actor['kind'] | 'range';
}

/** Who does what. All that it writes is one entry of the audit log. */
export interface Deed {
  author: Author;
  action: string;
  /** Those of an earlier try, which make both tries one entry. */
  startedAt?: Date | null;
  key?: string;
  /** The only fields that are its doing, if its writes hold more. */
  fields?: string[];
}

export interface Change {
  field: string;
  from: unknown;
  to: unknown;
}

/** What one write does to one thing. */
export interface Touch {
  type: string;
  id: string;
  name: string | null;
  watchlistId: string | null;
  changes: Change[];
}

/** The writing side of the audit log. */
export interface Trail {
  /** What `work` changes in an audited collection is recorded as this deed; with null, as nobody's. */
  during<Result>(deed: Deed | null, work: () => Promise<Result>): Promise<Result>;
  /** Within a deed, records past prices that `write` stores. Each touch names one of its history rows. */
  withHistory(touches: (Touch & { rowId: string })[], write: () => Promise<void>): Promise<void>;
}
