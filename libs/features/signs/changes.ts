import Big from 'big.js';
import type { Harvest } from '#features/assortments';
import { nextSign, planned, type SignKind, type WatchChange } from '#features/watches';

/** What a catalogue says of a variant, or a sitemap of a page. */
export interface Entry extends Record<SignKind, string | null> {
  key: string;
  url: string;
  sku?: string | null;
  gtin?: string | null;
}

/** An entry of a watched page, as it was last seen. It is only ever compared with the next. */
export interface Mark extends Record<SignKind, string | null> {
  id: string;
  /** The sweep that saw it change; null if none has. */
  changedIn: number | null;
  writtenAt: Date;
}

/** Below this, a share of the entries says nothing about their catalogue. */
const MANY = 10;
/** A shop does not edit most of its pages at once: its sitemap has been made anew. */
const MAX_TOUCHED_SHARE = 1 / 2;
/** Nor does it change this much of its range in one sweep, and the same again in the next. */
const MAX_RESTLESS_SHARE = 1 / 4;

export const entriesOf = ({ items, steps }: Harvest): Entry[] => [
  ...items.map(({ key, url, sku, gtin, price, availability: stock }) => ({
    ...{ key, url, sku, gtin },
    ...{ price, stock, lastmod: null },
  })),
  ...steps.flatMap(({ kind, url, lastmod }) =>
    kind === 'page' && lastmod ? { key: url, url, price: null, stock: null, lastmod } : [],
  ),
];

export const isNoise = (restless: number, entries: number) =>
  restless >= MANY && restless > entries * MAX_RESTLESS_SHARE;

/** Of the entries of one request, each with its mark: which have changed and how, and which of those are signs. */
export function changesAmong<Seen extends { entry: Entry; mark: Mark | undefined }>(
  all: Seen[],
  round: number,
) {
  const changes = all.flatMap((seen) => {
    const { entry, mark } = seen;
    const kind =
      mark && (['price', 'stock', 'lastmod'] as const).find((field) => entry[field] !== mark[field]);
    return kind ? { ...seen, kind, isRestless: mark.changedIn === round - 1 } : [];
  });
  const restless = changes.filter(({ isRestless }) => isRestless).length;
  const isMadeAnew = changes.length >= MANY && changes.length > all.length * MAX_TOUCHED_SHARE;
  const signs = changes.filter(
    ({ kind, isRestless }) =>
      !(kind === 'lastmod' && isMadeAnew) && !(isRestless && isNoise(restless, all.length)),
  );
  return { changes, signs, restless };
}

export interface Change {
  kind: SignKind;
  entry: Pick<Entry, 'price'>;
}

/** Has a watch's page read, unless it is paused, or was ahead of the catalogue and shows the new price already. */
export const signing =
  (changes: Change[], now: Date): WatchChange =>
  (watch, watchlist) => {
    if (watch.paused || watchlist.paused) return null;
    const shown = (watch.unconfirmed ?? watch.latest)?.price;
    let { sign } = watch;
    for (const { kind, entry } of changes)
      if (kind !== 'price' || !entry.price || !shown || !Big(shown).eq(entry.price))
        sign = nextSign({ sign, observedAt: watch.observedAt }, kind, now);
    return sign === watch.sign ? null : planned({ ...watch, sign }, watchlist);
  };
