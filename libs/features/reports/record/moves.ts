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
  const isRecent = ({ row }: { row: HistoryRow }) => row.observedAt >= since;
  const theirs = rivals.flatMap(({ watch, rows }) =>
    changesIn(rows)
      .filter(isRecent)
      // A fresh start, as with another product on the page, is no change of price.
      .filter(({ row }) => row.observedAt.getTime() !== watch.basis?.since.getTime())
      .filter(({ row }) => comparablePriceOf(row, watch, setting) !== null)
      .map((change) => ({ ...change, shop: watch.shop as string | null })),
  );
  return [
    ...changesIn(own)
      .filter(isRecent)
      .map((change) => ({ ...change, shop: null })),
    ...theirs,
  ]
    .map(({ row, percent, shop }) => ({ atMs: row.observedAt.getTime(), percent, shop, role: '' }))
    .sort((a, b) => a.atMs - b.atMs);
}

/** Sums the moves of products from `start` on into days. A lead counts on the day of its first follower. */
export function createMoves(start: Date) {
  const days = new Map<string, MoveDay>();
  function add(shop: string | null, atMs: number, sums: Partial<MoveSums>): void {
    if (atMs < start.getTime()) return;
    const day = dayOf(new Date(atMs));
    const known =
      days.get(`${day} ${shop ?? ''}`) ??
      ({ shop, day, ...Object.fromEntries(MOVE_SUMS.map((name) => [name, 0])) } as MoveDay);
    for (const name of MOVE_SUMS) known[name] += sums[name] ?? 0;
    days.set(`${day} ${shop ?? ''}`, known);
  }

  return {
    /** Whether a leader has itself followed takes twice as long a look back. */
    since: new Date(start.getTime() - 2 * FOLLOWS_WITHIN_MS),
    add(timeline: Timeline): void {
      let recent: ReturnType<typeof movesOf> = [];
      for (const move of movesOf(timeline, this.since)) {
        const { shop, atMs, percent } = move;
        add(
          shop,
          atMs,
          percent < 0 ? { cuts: 1, cutPercents: -percent } : { rises: 1, risePercents: percent },
        );
        recent = recent.filter((one) => atMs - one.atMs <= FOLLOWS_WITHIN_MS);
        const leader = recent.find(
          (one) => one.shop !== shop && one.atMs < atMs && one.percent * percent > 0,
        );
        // Only the first of a seller's moves in one direction can lead.
        if (!recent.some((one) => one.shop === shop && one.percent * percent > 0)) recent.push(move);
        if (!leader) continue;
        move.role = 'followed';
        add(shop, atMs, { followed: 1, lagHours: (atMs - leader.atMs) / 3_600_000 });
        if (leader.role) continue;
        leader.role = 'led';
        add(leader.shop, atMs, { led: 1 });
      }
    },
    days: () => [...days.values()],
  };
}
