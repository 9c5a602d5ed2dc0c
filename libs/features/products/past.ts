import {
  compare,
  dayOf,
  lastingFactsOf,
  needsDailyRate,
  type Offered,
  ourComparablePrice,
} from '#features/comparison';
import type { HistoryRow } from '#features/events';
import { rivalOf, type WatchInBrief, withoutReview } from '#features/watches';
import type { Setting } from './setting.js';

/** What a row of a competitor's history comes to on today's terms, at the rate of a time. */
function comparedOf(row: HistoryRow, watch: WatchInBrief, { market, ours }: Setting, at: Date) {
  if (!market || watch.excluded) return null;
  const { price, currency, availability, facts = lastingFactsOf(withoutReview(watch).latest ?? {}) } = row;
  const offer = { ...facts, price, currency, availability } as Offered;
  return compare(offer, rivalOf(watch), ours, { ...market, at });
}

/** At the rate of its own day. Null if it cannot be compared. */
export const comparablePriceOf = (row: HistoryRow, watch: WatchInBrief, setting: Setting) =>
  comparedOf(row, watch, setting, row.observedAt)?.price ?? null;

/** The same of a price of ours. */
export const ourComparablePriceOf = ({ price, currency }: HistoryRow, setting: Setting) =>
  (currency ?? setting.currency) === setting.currency
    ? ourComparablePrice(price, currency, setting.terms)
    : null;

/** A competitor's comparable price at each change, be it of the page or of the rate. `rows` are oldest first. */
export function comparableLineOf(
  rows: HistoryRow[],
  watch: WatchInBrief,
  setting: Setting,
  since: Date,
  until: Date,
) {
  const points = rows.flatMap((row, index) => {
    const [start, end] = [
      row.observedAt > since ? row.observedAt : since,
      rows[index + 1]?.observedAt ?? until,
    ];
    const times = [start];
    if (needsDailyRate(row.currency, setting))
      for (let day = nextDay(start); day < end; day = nextDay(day)) times.push(day);
    return times.map((at) => {
      const compared = comparedOf(row, watch, setting, at);
      return {
        price: compared?.price ?? null,
        currency: setting.currency,
        availability: row.availability,
        counts: compared?.leftOut === null,
        observedAt: at,
      };
    });
  });
  return points.filter((point, at) =>
    (['price', 'availability', 'counts'] as const).some((field) => point[field] !== points[at - 1]?.[field]),
  );
}

const nextDay = (time: Date) => new Date(dayOf(time, -1));
