import { z } from 'zod';
import { byId, text } from '#base/shapes';
import { action } from '#features/access';
import { watchlistOf } from '#features/watches';
import type { ReportStore } from './store.js';

const MAX_GROUPS = 100;

const count = z.number();
const undercutGroup = z.object({
  key: text,
  products: count,
  snoozed: count,
  meanGapPercent: count,
  worstGapPercent: count,
});
const grouping = z.enum(['brand', 'category', 'competitor']);
const productCounts = z.object({
  products: count,
  compared: count.describe('Products with a price of ours and a competitor that counts.'),
  undercut: count,
  snoozed: count.describe('Of the undercut.'),
  mapViolated: count.describe('Products that a competitor offers under their minimum advertised price.'),
});

export type UndercutGroup = z.output<typeof undercutGroup>;

export interface ProductSums {
  summary(watchlistId: string): Promise<z.output<typeof productCounts> & { index: number | null }>;
  /** The groups with most undercut products that are not snoozed. */
  undercutGroups(watchlistId: string, by: z.output<typeof grouping>, limit: number): Promise<UndercutGroup[]>;
}

export const createOverviewActions = ({ store }: { store: ReportStore }) => ({
  getOverview: action(
    {
      role: 'read',
      of: byId,
      output: productCounts.extend({
        priceIndex: z
          .number()
          .nullable()
          .describe("The mean of the products' `index`: over 100, we are dearer."),
        watches: count,
        failingWatches: count,
        doubtfulWatches: count.describe('Those that need a look.'),
      }),
    },
    async (_, { id }) => {
      const { id: watchlistId } = await watchlistOf(store, id);
      const [{ index, ...summary }, watches, failingWatches, doubtfulWatches] = await Promise.all([
        store.products.summary(watchlistId),
        store.watches.count({ watchlistId }),
        store.watches.count({ watchlistId, status: 'failing' }),
        store.watches.count({ watchlistId, doubtful: true }),
      ]);
      return {
        ...summary,
        priceIndex: index && Math.round(index * 10) / 10,
        watches,
        failingWatches,
        doubtfulWatches,
      };
    },
  ),

  listUndercuts: action(
    {
      role: 'read',
      of: byId,
      input: z.strictObject({ by: grouping }),
      output: z.object({ groups: z.array(undercutGroup) }),
    },
    async (_, { id, by }) => ({
      groups: await store.products.undercutGroups((await watchlistOf(store, id)).id, by, MAX_GROUPS),
    }),
  ),
});
