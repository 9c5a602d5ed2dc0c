import { DAY_MS } from '#base/schedule';
import { dayOf } from '#features/comparison';
import type { HistoryRow } from '#features/events';
import { comparablePriceOf, type Timeline } from '#features/products';

/** A choice: a move so soon after another seller's, in the same direction, follows it. */
export const FOLLOWS_WITHIN_MS = 3 * DAY_MS;

export const MOVE_SUMS = [
  'cuts',
  'rises',
  'cutPercents',
  'risePercents',
  'led',
  'followed',
  'lagHours',
] as const;
export type MoveSums = Record<(typeof MOVE_SUMS)[number], number>;

/** One seller's changes of price on a day. A null `shop` is ours. */
export type MoveDay = MoveSums & { shop: string | null; day: string };

/** Each change of price within one currency, with the row before it. */
export const changesIn = (rows: HistoryRow[]) =>
  rows.flatMap((row, at) => {
    const before = rows[at - 1];
    const isChange =
      before && (before.currency ?? row.currency) === row.currency && +before.price !== +row.price;
    return isChange ? { row, before, percent: (+row.price / +before.price - 1) * 100 } : [];
  });

function movesOf({ own, rivals, setting }: Timeline, since: Date) {
  const alike = rivals.filter(({ watch, rows }) =>
    rows.slice(-1).some((last) => comparablePriceOf(last, watch, setting)),
  );
  return [{ watch: null, rows: own }, ...alike]
    .flatMap(({ watch, rows }) =>
      changesIn(rows)
        .map(({ row, percent }) => ({
          atMs: row.observedAt.getTime(),
          percent,
          shop: watch?.shop ?? null,
          role: '',
        }))
        // A fresh start, as with another product on the page, is no change of price.
        .filter(({ atMs }) => atMs >= since.getTime() && atMs !== watch?.basis?.since.getTime()),
    )
    .sort((a, b) => a.atMs - b.atMs);
}

const NO_MOVES = Object.fromEntries(MOVE_SUMS.map((name) => [name, 0])) as MoveSums;

/** Sums the moves of products from `start` on into days. A lead counts on the day of its first follower. */
export function createMoves(start: Date) {
  const days = new Map<string, MoveDay>();
  function sumsOf(shop: string | null, atMs: number): MoveSums {
    const key = `${Math.floor(atMs / DAY_MS)} ${shop ?? ''}`;
    const known = days.get(key) ?? { shop, day: dayOf(new Date(atMs)), ...NO_MOVES };
    if (atMs >= start.getTime()) days.set(key, known);
    return known;
  }

  return {
    /** Whether a leader has itself followed takes twice as long a look back. */
    since: new Date(start.getTime() - 2 * FOLLOWS_WITHIN_MS),
    add(timeline: Timeline): void {
      let recent: ReturnType<typeof movesOf> = [];
      for (const move of movesOf(timeline, this.since)) {
        const { shop, atMs, percent } = move;
        const sums = sumsOf(shop, atMs);
        sums[percent < 0 ? 'cuts' : 'rises'] += 1;
        sums[percent < 0 ? 'cutPercents' : 'risePercents'] += Math.abs(percent);
        recent = recent.filter((one) => atMs - one.atMs <= FOLLOWS_WITHIN_MS);
        const leader = recent.find(
          (one) => one.shop !== shop && one.atMs < atMs && one.percent * percent > 0,
        );
        // Only the first of a seller's moves in one direction can lead.
        if (!recent.some((one) => one.shop === shop && one.percent * percent > 0)) recent.push(move);
        if (!leader) continue;
        move.role = 'followed';
        sums.followed += 1;
        sums.lagHours += (atMs - leader.atMs) / 3_600_000;
        if (leader.role) continue;
        leader.role = 'led';
        sumsOf(leader.shop, atMs).led += 1;
      }
    },
    days: () => [...days.values()],
  };
}
