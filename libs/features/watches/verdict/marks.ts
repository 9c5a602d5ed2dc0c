import type { HistoryRow, Misreading } from '#features/events';
import { isSamePrice } from '#reading/model';

/**
 * Each spell with the time `from` which it is misread: after its last row with the right price. Going back, what
 * is right is the price with which the last good spell began. `rows` are oldest first.
 */
export function misreadStretches(rows: Omit<HistoryRow, 'id'>[], { spells, right: last }: Misreading) {
  let right = last;
  return spells.toReversed().map(({ since, until, isRight }) => {
    const own = rows.filter(({ observedAt }) => observedAt >= since && observedAt < until);
    const good = isRight ? own.length : own.findLastIndex((row) => right && isSamePrice(row, right)) + 1;
    if (good > 0) right = own[0] ?? right;
    return { since, from: own[good]?.observedAt ?? until, until };
  });
}
