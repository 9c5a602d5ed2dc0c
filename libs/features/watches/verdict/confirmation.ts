import Big from 'big.js';
import { isSamePrice } from '#reading/model';
import { type Identity, mayBeSameProduct } from '../alerts/identity.js';

// A choice: long enough for a shop's cache or deployment to settle, short enough for an alert to be news.
export const RECHECK_MS = 60_000;
/** For a second look that has no passing mistake of the shop to wait out. */
export const SECOND_LOOK_MS = 3000;

/** A price that is another at every request counts at this reading, if it moves no more than a repricer's step. */
const DRIFTING_TRIES = 4;
export const DRIFT = 0.05;
/** A lower price that the shop shows on every other request counts at this sighting. */
const ALTERNATING_TIMES = 3;
/** The first fall and the first rise are news at once. */
const FREE_SWINGS = 1;
const MAX_READINGS_TO_SETTLE = 12;

interface Price {
  price: string;
  currency: string | null;
}

/** What a reading that differs from the stored one is, if it holds. */
export type Story = 'change' | 'correction' | 'another-product';

export type Shown = Price & Identity;

export interface Sighting extends Shown {
  story: Story;
  /** What the old way showed instead. A correction rests on both readings, so both have to be confirmed. */
  former?: Shown | undefined;
  observedAt: Date;
}

export interface Unconfirmed extends Sighting {
  /** Readings in a row that differed from the stored one. */
  tries: number;
  /** Sightings of this price, each a single reading of the stored one apart. */
  times: number;
}

/** How steady the stored price is. */
export interface Streak {
  readings: number;
  /** Changes in a row that went back to the price before, each before the last had settled. */
  swings: number;
  /** What the reading before the last one showed, if that was not confirmed. */
  glimpse: Unconfirmed | null;
}

export const NO_STREAK: Streak = { readings: 0, swings: 0, glimpse: null };

const isNearPrice = (a: Price, b: Price) =>
  a.currency === b.currency && Big(a.price).minus(b.price).abs().lte(Big(a.price).times(DRIFT));

function agree(a: Sighting, b: Sighting, isLike: (a: Price, b: Price) => boolean): boolean {
  const showsAlike = (one: Shown, other: Shown) => isLike(one, other) && mayBeSameProduct(one, other);
  return (
    a.story === b.story && showsAlike(a, b) && (!a.former || !b.former || showsAlike(a.former, b.former))
  );
}

const isSameSighting = (a: Sighting, b: Sighting) => agree(a, b, isSamePrice);

/** A sighting as it has to wait, or null if earlier ones confirm it. */
export function awaiting(
  seen: Sighting,
  stored: Price,
  last: Unconfirmed | null,
  { glimpse }: Streak,
): Unconfirmed | null {
  const tries = (last?.tries ?? 0) + 1;
  const times = glimpse && isSameSighting(glimpse, seen) ? glimpse.times + 1 : 1;
  const isLower =
    seen.story === 'change' && seen.currency === stored.currency && Big(seen.price).lt(stored.price);
  const isConfirmed = last
    ? isSameSighting(last, seen) || (tries >= DRIFTING_TRIES && agree(last, seen, isNearPrice))
    : isLower && times >= ALTERNATING_TIMES;
  return isConfirmed ? null : { ...seen, tries, times };
}

/** How soon a sighting is looked at again. Null for a page that shows anything: it keeps to its turns. */
export function confirmationWaitMs({ story, tries }: Unconfirmed): number | null {
  if (tries >= DRIFTING_TRIES) return null;
  return story === 'correction' ? SECOND_LOOK_MS : RECHECK_MS;
}

const hasSettled = ({ readings, swings }: Streak) =>
  readings >= Math.min(2 * swings + 2, MAX_READINGS_TO_SETTLE);

/** Whether the price keeps going back and forth, so that its news waits until one has settled. */
export const isFlapping = (streak: Streak) => streak.swings > FREE_SWINGS && !hasSettled(streak);

/** The longer a price has flapped, the less often it is looked at between its turns. */
export const settlingWaitMs = ({ swings }: Streak) =>
  RECHECK_MS * 2 ** Math.min(swings - FREE_SWINGS - 1, MAX_READINGS_TO_SETTLE);

/** The streak after a reading of the stored price. Another price in between takes away from it. */
export function held(streak: Streak, glimpse: Unconfirmed | null): Streak {
  const readings = glimpse
    ? Math.min(streak.readings, 2)
    : Math.min(streak.readings + 1, MAX_READINGS_TO_SETTLE);
  return { ...streak, readings, glimpse };
}

/** The streak of a price that has just been confirmed. */
export function changed(streak: Streak, isReturn: boolean): Streak {
  const swings = hasSettled(streak) ? 1 : streak.swings + 1;
  return { readings: 2, swings: isReturn ? swings : 0, glimpse: null };
}
