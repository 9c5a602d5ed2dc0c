import { z } from 'zod';
import { invalidField } from '#base/refusal';
import { text } from '#base/shapes';
import { productFilter } from '#features/products';
import { type Period, periodFields, periodShape, rounded } from '../period.js';
import { GROUPINGS, type GroupDay, type Grouping } from '../record/standings.js';
import type { ReportStore } from '../store.js';

export const trendFilter = z.strictObject({
  ...periodFields,
  by: z.enum(GROUPINGS).optional().describe('By default `all`, or the grouping of the one that is named.'),
  ...productFilter.pick({ brand: true, category: true }).shape,
  competitor: z.string().max(300).optional(),
});

const figures = {
  index: z
    .number()
    .nullable()
    .describe("Our price in percent of the competitors' mean, or of the one competitor's."),
  cheapestPercent: z
    .number()
    .nullable()
    .describe('The share of the products than which none of them is cheaper.'),
};

export const trendShape = periodShape.extend({
  by: z.enum(GROUPINGS),
  groups: z
    .array(
      z.object({
        key: text,
        ...figures,
        points: z.array(z.object({ day: z.string(), products: z.number(), ...figures })),
      }),
    )
    .describe("The largest on the period's last recorded day, with their means over the period."),
  total: z.number().describe('How many groups that day has.'),
});

export interface Groups {
  by: Grouping;
  /** One of them. */
  key?: string | null;
}

/** The record has each grouping on its own, so one group can be named, and no two crossed. */
export function groupsOf(filter: z.output<typeof trendFilter>): Groups {
  const [named, other] = (['brand', 'category', 'competitor'] as const).filter(
    (one) => filter[one] !== undefined,
  );
  if (!named) return { by: filter.by ?? 'all' };
  if (other || (filter.by ?? named) !== named)
    throw invalidField(
      other ?? 'by',
      `cannot be combined with ${named}: the record keeps each grouping apart`,
    );
  return { by: named, key: filter[named] ?? null };
}

export const figuresOf = ({ products, indexSum, cheapest }: Omit<GroupDay, 'by' | 'key' | 'day'>) => ({
  index: rounded(indexSum, products),
  cheapestPercent: rounded(cheapest * 100, products),
});

export async function trendOf(
  store: ReportStore,
  watchlistId: string,
  { by, key }: Groups,
  period: Period,
  limit: number,
) {
  const all = key === undefined ? await store.records.largestGroups(watchlistId, by, period) : [key];
  const groups = await Promise.all(
    all.slice(0, limit).map(async (key) => {
      const days = await store.records.daysOf(watchlistId, by, key, period);
      const sum = (field: 'products' | 'indexSum' | 'cheapest') =>
        days.reduce((all, day) => all + day[field], 0);
      return {
        key,
        ...figuresOf({ products: sum('products'), indexSum: sum('indexSum'), cheapest: sum('cheapest') }),
        points: days.map((one) => ({ day: one.day, products: one.products, ...figuresOf(one) })),
      };
    }),
  );
  return { ...period, by, groups: groups.filter(({ points }) => points.length > 0), total: all.length };
}
