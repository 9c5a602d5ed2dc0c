import { compareAmounts } from '#base/money';
import { ourComparablePrice } from '#features/comparison';
import { type Moment, marginOf } from '#features/products';
import { type Decision, decide } from '../decision/decide.js';
import { type Grounds, isFollowed } from '../decision/grounds.js';
import type { Rule } from '../rules.js';

type Own = Omit<Grounds, 'rivals' | 'unseen' | 'stepsFrom' | 'followers'>;

/** Sums over days of products, each with a price of ours and a competitor. */
export const noScore = () => ({ days: 0, daysCheapest: 0, changes: 0, marginSum: 0, marginDays: 0 });
export type Score = ReturnType<typeof noScore>;

/** Adds one product's days to a score. `priceOn` gives its price on each, from that of the day before. */
function play(
  score: Score,
  days: Moment[],
  own: Own,
  priceOn: (day: Moment, before: string) => string,
): void {
  let last:
    | { day: Moment; from: string; price: string; isCheapest: boolean; margin: number | null }
    | undefined;
  for (const day of days) {
    const from = last?.price ?? day.price;
    if (from === null || day.price === null) continue;
    // A day like the last, on which the price stayed, ends alike.
    if (last?.day !== day || last.from !== from) {
      const price = priceOn(day, from);
      const ours = ourComparablePrice(price, own.currency, own.terms);
      const isCheapest = day.rivals.every((rival) => compareAmounts(ours, rival.price) <= 0);
      last = { day, from, price, isCheapest, margin: marginOf(price, own) };
    }
    if (compareAmounts(last.price, from) !== 0) score.changes += 1;
    if (day.rivals.length === 0) continue;
    score.days += 1;
    score.daysCheapest += Number(last.isCheapest);
    score.marginSum += last.margin ?? 0;
    score.marginDays += Number(last.margin !== null);
  }
}

/** Adds what we charged, and what a rule would have: one decision a day, approved and live at once. */
export function replay(
  scores: Record<'actual' | 'rules', Score>,
  rule: Rule,
  own: Own,
  days: Moment[],
): void {
  const decided = ({ rivals }: Moment, price: string): Decision =>
    decide(rule, {
      ...own,
      price,
      rivals: rivals.filter((rival) => isFollowed(rule, rival)),
      ...{ unseen: [], stepsFrom: [], followers: {} },
    });
  play(scores.actual, days, own, (day, before) => day.price ?? before);
  play(scores.rules, days, own, (day, before) => decided(day, before).price ?? before);
}
