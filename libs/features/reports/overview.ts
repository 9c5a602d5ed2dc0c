import Big from 'big.js';
import { z } from 'zod';
import { byId, text } from '#base/shapes';
import { action } from '#features/access';
import { type ProductFilter, productFilter } from '#features/products';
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
const narrowing = z.strictObject(productFilter.pick({ brand: true, category: true, competitor: true }).shape);
const rounded = (value: number, decimals: number) => Big(value).round(decimals).toNumber();
const productCounts = z.object({
  products: count,
  compared: count.describe('Products with a price of ours and a competitor that counts.'),
  undercut: count,
  snoozed: count.describe('Of the undercut.'),
  mapViolated: count.describe('Products that a competitor offers under their minimum advertised price.'),
  withoutTerms: count.describe(
    'Products with a competitor that is left out until a VAT rate, its shipping or a pack is set.',
  ),
  withoutRate: count.describe('Products with a competitor that is left out for want of an exchange rate.'),
});

export type UndercutGroup = z.output<typeof undercutGroup>;

export interface ProductSums {
  summary(filter: ProductFilter): Promise<z.output<typeof productCounts> & { index: number | null }>;
  idsOf(filter: ProductFilter): Promise<string[]>;
  /** The groups with most undercut products that are not snoozed. */
  undercutGroups(
    filter: ProductFilter,
    by: z.output<typeof grouping>,
    limit: number,
  ): Promise<UndercutGroup[]>;
}

export const createOverviewActions = ({ store }: { store: ReportStore }) => ({
  getOverview: action(
    {
      role: 'read',
      of: byId,
      input: narrowing,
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
    async (_, { id, ...narrowed }) => {
      const { id: watchlistId } = await watchlistOf(store, id);
      const filter = { ...narrowed, watchlistId };
      const productIds = Object.keys(narrowed).length > 0 ? await store.products.idsOf(filter) : undefined;
      const [{ index, ...summary }, watches, failingWatches, doubtfulWatches] = await Promise.all([
        store.products.summary(filter),
        store.watches.count({ watchlistId, productIds }),
        store.watches.count({ watchlistId, productIds, status: 'failing' }),
        store.watches.count({ watchlistId, productIds, doubtful: true }),
      ]);
      return {
        ...summary,
        priceIndex: index && rounded(index, 1),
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
      input: narrowing.extend({ by: grouping }),
      output: z.object({ groups: z.array(undercutGroup) }),
    },
    async (_, { id, by, ...narrowed }) => {
      const filter = { ...narrowed, watchlistId: (await watchlistOf(store, id)).id };
      const groups = (await store.products.undercutGroups(filter, by, MAX_GROUPS)).map((group) => ({
        ...group,
        meanGapPercent: rounded(group.meanGapPercent, 2),
        worstGapPercent: rounded(group.worstGapPercent, 2),
      }));
      return { groups };
    },
  ),
});
