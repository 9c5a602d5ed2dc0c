import { Parser } from 'htmlparser2';
import { amount } from '#base/shapes';
import type { RateDay } from './rate.js';

/** The days of one of the bank's files. A day that a cut-off file leaves open is not among them. */
export function readRateDays(xml: string): RateDay[] {
  const days: RateDay[] = [];
  const open: (RateDay | null)[] = [];
  const parser = new Parser(
    {
      onopentag(_, { time = '', currency = '', rate }) {
        const day = open.at(-1);
        if (day && /^[A-Z]{3}$/.test(currency) && rate && amount.safeParse(rate).success)
          day.perEuro[currency] = rate;
        open.push(/^\d{4}-\d\d-\d\d$/.test(time) ? { day: time, perEuro: {} } : null);
      },
      onclosetag(_, isImplied) {
        const day = open.pop();
        if (day && !isImplied && Object.keys(day.perEuro).length > 0) days.push(day);
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return days;
}
