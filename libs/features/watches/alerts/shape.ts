import { z } from 'zod';
import { readTyped } from '#base/money';
import { parseDurationMs } from '#base/schedule';
import { AMOUNT_FORMAT, currency, duration } from '#base/shapes';
import { MAX_LOWEST_IN_DAYS } from './lows.js';

export const MAX_COOLDOWN_MS = 366 * 86_400_000;

/** The conditions that are amounts. */
export const TARGETS = ['below', 'dropAmount'] as const;
const target = z.string(AMOUNT_FORMAT).optional().meta({
  example: '19.99',
  description: 'A currency that is written with it, as in "19.99 €", becomes `currency`.',
});

export const alertShape = z
  .strictObject({
    below: target,
    dropPercent: z.number().gt(0).max(100).optional(),
    dropAmount: target,
    lowestInDays: z.number().int().min(1).max(MAX_LOWEST_IN_DAYS).optional(),
    inStockOnly: z.boolean().optional().describe('Passes over the prices of what is not in stock.'),
    cooldown: duration
      .refine((value) => (parseDurationMs(value) ?? 0) <= MAX_COOLDOWN_MS, 'must be at most 366d')
      .optional()
      .meta({
        example: '6h',
        description: 'The least time between two events. A new low waits for its end.',
      }),
    currency: currency
      .optional()
      .describe("Of `below` and `dropAmount`; by default the watchlist's, else the page's."),
  })
  .check(({ value, issues }) => {
    for (const field of TARGETS) {
      const input = value[field];
      if (input === undefined) continue;
      const refuse = (message: string) => issues.push({ code: 'custom', path: [field], message, input });
      const read = readTyped(input, value.currency);
      if ('fault' in read) refuse(read.fault);
      else if (read.currency && read.currency !== (value.currency ?? read.currency))
        refuse(`is in ${read.currency}, but the alert is in ${value.currency}`);
      else Object.assign(value, { [field]: read.amount }, read.currency && { currency: read.currency });
    }
  })
  .meta({
    id: 'Alert',
    description: 'When `price.dropped` fires: on any one condition, or with none on any fall.',
  });

export type Alert = z.output<typeof alertShape>;
