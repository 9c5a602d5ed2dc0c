import { z } from 'zod';
import { found } from '#base/refusal';
import { byId, listOf, paging } from '#base/shapes';
import { action } from '#features/access';
import { productSort, seenBy } from '#features/products';
import { watchlistOf } from '#features/watches';
import { periodOf } from '../period.js';
import type { ReportStore } from '../store.js';
import { cutShape, cutsOf } from './cuts.js';
import { groupsOf, trendFilter, trendOf, trendShape } from './index-trend.js';
import { matrixFilter, matrixOf, matrixShape, shopsOf } from './matrix.js';
import { moversFilter, moversOf, moversShape } from './movers.js';
import { productIdsOf, selectionFilter } from './selection.js';
import { violationFilter, violationShape, violationsOf, violatorShape } from './violations.js';

const MAX_LINES = 100;

export async function selectionOf(store: ReportStore, id: string, asked: z.output<typeof violationFilter>) {
  const { from, to, competitor: shop, running, ...filter } = asked;
  const { id: watchlistId } = await watchlistOf(store, id);
  const period = periodOf({ from, to }, store.now());
  return {
    watchlistId,
    period,
    shop,
    running,
    productIds: await productIdsOf(store, { ...filter, watchlistId }),
  };
}
export type Selection = Awaited<ReturnType<typeof selectionOf>>;

export const createReportActions = ({ store }: { store: ReportStore }) => ({
  getIndexReport: action(
    {
      role: 'read',
      of: byId,
      input: trendFilter.extend({ limit: z.coerce.number().int().min(1).max(MAX_LINES).default(10) }),
      output: trendShape,
    },
    async (_, { id, limit, ...filter }) =>
      trendOf(
        store,
        (await watchlistOf(store, id)).id,
        groupsOf(filter),
        periodOf(filter, store.now()),
        limit,
      ),
  ),

  getMovesReport: action(
    { role: 'read', of: byId, input: moversFilter, output: moversShape },
    async (_, { id, competitor, ...asked }) => {
      const period = periodOf(asked, store.now());
      return {
        ...period,
        items: await moversOf(store, (await watchlistOf(store, id)).id, period, competitor),
      };
    },
  ),

  getMatrix: action(
    {
      role: 'read',
      of: byId,
      input: paging.extend({ ...matrixFilter.shape, sort: productSort }),
      output: matrixShape,
    },
    async (actor, { id, limit, cursor, count, sort, to, ...filter }) => {
      const watchlist = await watchlistOf(store, id);
      const listed = await store.products.list(
        { ...filter, watchlistId: id },
        { limit, cursor, count },
        sort,
      );
      const items = await matrixOf(store, listed.items, watchlist, periodOf({ to }, store.now()));
      return { ...listed, items: items.map((row) => seenBy(actor, row)), shops: shopsOf(items) };
    },
  ),

  listCuts: action(
    { role: 'read', of: byId, input: paging.extend(selectionFilter.shape), output: listOf(cutShape) },
    async (_, { id, limit, cursor, count, ...filter }) => {
      const listed = await store.cuts.list(await selectionOf(store, id, filter), { limit, cursor, count });
      return { ...listed, items: await cutsOf(store, listed.items) };
    },
  ),

  listViolations: action(
    { role: 'read', of: byId, input: paging.extend(violationFilter.shape), output: listOf(violationShape) },
    async (_, { id, limit, cursor, count, ...filter }) => {
      const listed = await store.violations.list(await selectionOf(store, id, filter), {
        limit,
        cursor,
        count,
      });
      return { ...listed, items: await violationsOf(store, listed.items) };
    },
  ),

  listViolators: action(
    { role: 'read', of: byId, input: violationFilter, output: z.object({ items: z.array(violatorShape) }) },
    async (_, { id, ...filter }) => ({
      items: await store.violations.bySeller(await selectionOf(store, id, filter), MAX_LINES),
    }),
  ),

  // A page that was fetched with a market's cookies can show an account, as the picker's copy can.
  getEvidence: action({ role: 'editor', of: byId }, async (_, { id }) => {
    const { evidence, shop } = found(await store.violations.get(id), 'violation');
    const isKept = evidence && evidence.keptUntil > store.now();
    const file = found(isKept ? await store.violations.pageOf(id) : null, 'evidence, or it has expired');
    const time = evidence?.fetchedAt.toISOString().replace(/[-:]|\.\d+/g, '');
    return {
      file,
      name: `${shop.replace(/[^\w.-]/g, '_')}-${time}.html.txt`,
      type: 'application/octet-stream',
    };
  }),
});
