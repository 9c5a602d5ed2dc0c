import type { Change, Touch } from '#features/access';
import type { Heading } from '#features/audit';

/** The field in which a document names the last write that the log has recorded of it. */
export const STAMP = 'audited';

const MAX_TOUCHES = 1000;
/** A character takes three bytes at most, and an open part holds its touches twice. */
const MAX_CHARS = 1_000_000;

export interface StoredEntry extends Omit<Heading, 'id'> {
  _id: string;
  watchlistIds: string[];
  isForAdmins: boolean;
}

/** What shows, if nobody saw it, that a write has reached its document. */
export interface Proof {
  /** The stamp that this write replaces, which shows that the write before it was made. */
  replaces?: string | undefined;
  /** It is a deletion. */
  isGone?: true | undefined;
  /** The history row that it stores. */
  rowId?: string | undefined;
}

export interface StoredTouch extends Proof, Pick<Touch, 'id' | 'name'> {
  /** As JSON, which is smaller than BSON and quicker to write. */
  changes: string;
}

/** What one write does to things of one type and watchlist. An entry has any number of parts. */
export interface Part extends Omit<Heading, 'id'> {
  _id: string;
  entryId: string;
  stamp: string;
  collection: string;
  type: string;
  watchlistId: string | null;
  /** Those that are known to have happened, and their number. */
  touches?: StoredTouch[];
  count: number;
  /** These two are there until it is known what has become of the write. */
  intended?: StoredTouch[];
  openedAt?: Date;
}

export type OpenPart = Part & Required<Pick<Part, 'intended' | 'openedAt'>>;

export function partsOf(
  { id: entryId, ...heading }: Heading,
  write: Pick<OpenPart, 'stamp' | 'collection' | 'openedAt'>,
  touches: (Touch & Proof)[],
): OpenPart[] {
  const parts: OpenPart[] = [];
  const filling = new Map<string, { part: OpenPart; chars: number }>();
  for (const { type, watchlistId, id, name, changes: all, replaces, isGone, rowId } of touches) {
    const changes = JSON.stringify(all.map(({ field, from, to }) => [field, from, to]));
    let last = filling.get(`${type} ${watchlistId}`);
    if (!last || last.part.intended.length === MAX_TOUCHES || last.chars > MAX_CHARS) {
      const _id = `${write.stamp}_${String(parts.length).padStart(5, '0')}`;
      last = {
        part: { _id, entryId, ...heading, ...write, type, watchlistId, count: 0, intended: [] },
        chars: 0,
      };
      filling.set(`${type} ${watchlistId}`, last);
      parts.push(last.part);
    }
    last.part.intended.push({ id, name, changes, replaces, isGone, rowId });
    last.chars += changes.length + (name?.length ?? 0);
  }
  return parts;
}

export const touchesIn = ({ type, watchlistId, touches = [] }: Part): Touch[] =>
  touches.map(({ id, name, changes }) => ({
    ...{ type, id, name, watchlistId },
    changes: (JSON.parse(changes) as [string, unknown, unknown][]).map(
      ([field, from, to]): Change => ({ field, from, to }),
    ),
  }));
