import { z } from 'zod';
import { faultyFields } from '#base/refusal';
import { byId, given } from '#base/shapes';
import { type Columns, type FileFormat, fileOf, formatChoice } from '#base/tables';
import { action, type Viewer } from '#features/access';
import { productFilter, seenBy } from '#features/products';
import { suggestionFilter, suggestionsOf } from '#features/repricing';
import { type Watchlist, watchlistOf } from '#features/watches';
import { selectionOf } from '../over-time/actions.js';
import { cutsOf } from '../over-time/cuts.js';
import { groupsOf, trendFilter } from '../over-time/index-trend.js';
import { matrixFilter, matrixOf } from '../over-time/matrix.js';
import { moversFilter, moversOf } from '../over-time/movers.js';
import { selectionFilter } from '../over-time/selection.js';
import { violationFilter, violationsOf } from '../over-time/violations.js';
import { periodFields, periodOf } from '../period.js';
import type { ReportStore } from '../store.js';
import { historyItems, inBatches, positionItems, productsOf, watchItems } from './items.js';
import { type Entry, HISTORY, POSITIONS, watchColumnsOf } from './layouts.js';
import { CUTS, INDEX, MOVES, matrixColumnsOf, SUGGESTIONS, VIOLATIONS } from './report-layouts.js';

/** Each export takes the filters of its list or report. */
const FILTERS = {
  watches: productFilter,
  positions: productFilter,
  history: productFilter.extend(periodFields),
  suggestions: suggestionFilter,
  index: trendFilter,
  moves: moversFilter,
  matrix: matrixFilter,
  cuts: selectionFilter,
  violations: violationFilter,
};
type What = keyof typeof FILTERS;

const anyFilter = z.strictObject({
  ...suggestionFilter.shape,
  ...trendFilter.shape,
  ...violationFilter.shape,
  ...productFilter.shape,
  status: suggestionFilter.shape.status.unwrap().optional(),
});
type Asked = z.output<typeof anyFilter>;

async function* mapped<From, To>(batches: AsyncIterable<From[]>, map: (batch: From[]) => Promise<To[]>) {
  for await (const batch of batches) yield await map(batch);
}

/** A watchlist's export, which is written as it is read. */
export async function exportOf(
  store: ReportStore,
  viewer: Viewer,
  watchlist: Watchlist,
  what: What,
  format: FileFormat,
  asked: Asked = {},
) {
  const { id: watchlistId, name: title } = watchlist;
  const { from, to, ...narrowed } = asked;
  const filter = { ...narrowed, watchlistId };
  const period = periodOf({ from: from ?? (what === 'history' ? '1970-01-01' : undefined), to }, store.now());
  const file = <Item>(columns: Columns<Item>, items: AsyncIterable<Item[]>) =>
    fileOf(columns, items, { format, title, what });
  // Before any column is made of it: a row's reference holds a digest of each value.
  const seen = <Item extends Pick<Entry, 'product'>>(items: AsyncIterable<Item[]>) =>
    mapped(items, async (batch) =>
      batch.map((item) => ({ ...item, product: item.product && seenBy(viewer, item.product) }) as Item),
    );
  const selection = () => selectionOf(store, watchlistId, asked);

  switch (what) {
    case 'watches':
      return file(watchColumnsOf(watchlistId), seen(watchItems(store, watchlist, filter)));
    case 'positions':
      return file(POSITIONS, seen(positionItems(store, watchlist, filter)));
    case 'history':
      return file(HISTORY, historyItems(store, watchlist, filter, period));
    case 'suggestions': {
      const batches = inBatches((paging) =>
        store.suggestions.list({ ...filter, status: asked.status ?? 'open' }, paging),
      );
      return file(
        SUGGESTIONS,
        mapped(batches, (products) => suggestionsOf(store, viewer, products, watchlist)),
      );
    }
    case 'index':
      return file(INDEX, store.records.allDays(watchlistId, groupsOf(asked), period));
    case 'moves': {
      const items = await moversOf(store, watchlistId, period, asked.competitor);
      return file(
        MOVES,
        inBatches(async () => ({ items, next: null })),
      );
    }
    case 'matrix': {
      const rows = mapped(productsOf(store, filter, false), async (products) =>
        (await matrixOf(store, products, watchlist, period)).map((row) => seenBy(viewer, row)),
      );
      return file(matrixColumnsOf(await store.records.competitorShops(watchlistId)), rows);
    }
    case 'cuts': {
      const chosen = await selection();
      return file(
        CUTS,
        mapped(
          inBatches((paging) => store.cuts.list(chosen, paging)),
          (marks) => cutsOf(store, marks),
        ),
      );
    }
    case 'violations': {
      const chosen = await selection();
      const batches = inBatches((paging) => store.violations.list(chosen, paging));
      return file(
        VIOLATIONS,
        mapped(batches, (batch) => violationsOf(store, batch)),
      );
    }
  }
}

export const createExportActions = ({ store }: { store: ReportStore }) => ({
  exportSheet: action(
    {
      role: 'read',
      of: byId.extend({ what: z.enum(Object.keys(FILTERS) as [What, ...What[]]) }),
      input: anyFilter.extend({ format: formatChoice }),
    },
    async (actor, { id, what, format, ...asked }) => {
      const foreign = Object.keys(given(asked)).filter((field) => !(field in FILTERS[what].shape));
      if (foreign.length > 0)
        throw faultyFields(
          'invalid',
          foreign.map((field) => ({ field, message: `is no filter of the ${what}` })),
        );
      return exportOf(store, actor, await watchlistOf(store, id), what, format, asked);
    },
  ),
});
