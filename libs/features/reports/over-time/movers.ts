import { z } from 'zod';
import { text } from '#base/shapes';
import { type Period, periodFields, periodShape, rounded } from '../period.js';
import type { ReportStore } from '../store.js';

export const moversFilter = z.strictObject({ ...periodFields, competitor: z.string().max(300).optional() });

const [count, mean] = [z.number(), z.number().nullable()];

export const moversShape = periodShape.extend({
  items: z
    .array(
      z.object({
        shop: text.describe('Null for us.'),
        cuts: count,
        rises: count,
        meanCutPercent: mean,
        meanRisePercent: mean,
        led: count.describe('Moves that followed nobody, and that another seller followed.'),
        followed: count.describe(
          "Moves within three days of another seller's, on one product and in one direction.",
        ),
        meanLagHours: mean.describe('Of those.'),
      }),
    )
    .describe('Those that lead most come first.'),
});

export async function moversOf(store: ReportStore, watchlistId: string, period: Period, competitor?: string) {
  const sums = await store.records.moveSums(watchlistId, period, competitor);
  return sums.map(({ shop, cuts, rises, cutPercents, risePercents, led, followed, lagHours }) => ({
    ...{ shop, cuts, rises, led, followed },
    meanCutPercent: rounded(cutPercents, cuts),
    meanRisePercent: rounded(risePercents, rises),
    meanLagHours: rounded(lagHours, followed),
  }));
}
