import type { Misreading } from '#features/events';
import { isSamePrice } from '#reading/model';
import { mayBeSameProduct } from '../alerts/identity.js';
import type { Tracking } from '../alerts/track.js';
import type { Latest, Watch } from '../watch.js';

// A choice. The first always stays, since it is the likeliest to be returned to.
const MAX_SPELLS = 20;

/** A stretch of a watch's history that was read in one way, until a correction. A later one may show it right after all. */
export interface Spell {
  since: Date;
  until: Date;
  /** That of its last price's footing; null if it is not known. */
  place: string | null;
  /** Where the watch stood at its end; null if that is not known. */
  end: (Pick<Latest, 'price' | 'currency'> & Pick<Watch, 'lastChange'> & { tracking: Tracking }) | null;
}

/** The watch's spells once the running one has been ended by a correction, which reads at `nextPlace`. */
export function ended(watch: Watch, until: Date, nextPlace?: string): Spell[] {
  const { spells, basis, latest, tracking, lastChange } = watch;
  if (!basis || !latest) return spells;
  const place = watch.footing?.place ?? null;
  const end = { price: latest.price, currency: latest.currency, tracking, lastChange };
  // Two ways that have just given two prices do not read one place.
  const spell = { since: basis.since, until, place: nextPlace === place ? null : place, end };
  return [...spells.toSpliced(1, spells.length < MAX_SPELLS ? 0 : 1), spell];
}

/** What alerts go on from if a correction returns to an earlier spell. Null if it is a fresh start. */
export function resumed(
  spells: Spell[],
  latest: Latest,
  nextPlace: string | undefined,
): Pick<Watch, 'tracking' | 'lastChange'> | null {
  const { end, until } =
    spells.findLast(({ place, end }) => place === nextPlace || (end && isSamePrice(end, latest))) ?? {};
  if (!end || !until || end.currency !== latest.currency || !mayBeSameProduct(end.tracking, latest))
    return null;
  const lastChange = isSamePrice(end, latest)
    ? end.lastChange
    : { at: latest.observedAt, from: end.price, since: until };
  return { tracking: end.tracking, lastChange };
}

export const misreadingOf = ({
  id: watchId,
  productId,
  own,
  spells,
  footing,
  latest,
}: Watch): Misreading => ({
  watchId,
  productId,
  isOwn: own,
  spells: spells.map(({ since, until, place }) => ({
    since,
    until,
    isRight: place === footing?.place,
  })),
  right: latest && { price: latest.price, currency: latest.currency },
});
