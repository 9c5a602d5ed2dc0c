import { z } from 'zod';
import { invalidField } from '#base/refusal';
import { DAY_MS } from '#base/schedule';
import { dayOf } from '#features/comparison';

const DEFAULT_DAYS = 90;

const day = z.iso.date('must be a day, such as 2026-12-31').optional();

export const periodFields = {
  from: day.describe(`The first day, in UTC. By default, the period has ${DEFAULT_DAYS} days.`),
  to: day.describe('The last day. By default, today.'),
};
export const periodShape = z.object({ from: z.string(), to: z.string() });

export type AskedPeriod = { from?: string | undefined; to?: string | undefined };

/** Whole days in UTC. `end` is the first moment after them. */
export interface Period extends z.output<typeof periodShape> {
  start: Date;
  end: Date;
}

export function periodOf(asked: AskedPeriod, now: Date): Period {
  const to = asked.to ?? dayOf(now);
  const from = asked.from ?? dayOf(new Date(to), DEFAULT_DAYS - 1);
  if (from > to) throw invalidField('from', `must not be after ${to}`);
  return { from, to, start: new Date(from), end: new Date(Date.parse(to) + DAY_MS) };
}

export const daysOf = ({ start, end }: Period) =>
  Array.from({ length: (end.getTime() - start.getTime()) / DAY_MS }, (_, at) => dayOf(start, -at));

export const rounded = (dividend: number, divisor: number) =>
  divisor === 0 ? null : Math.round((dividend / divisor) * 10) / 10;
