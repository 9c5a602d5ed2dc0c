import type { Columns, Value } from '#base/tables';
import type { Suggestion } from '#features/repricing';
import type { Cut } from '../over-time/cuts.js';
import { figuresOf } from '../over-time/index-trend.js';
import type { MatrixRow } from '../over-time/matrix.js';
import type { moversOf } from '../over-time/movers.js';
import type { violationsOf } from '../over-time/violations.js';
import type { GroupDay } from '../record/standings.js';
import { amount } from './layouts.js';

type ItemOf<Read extends (...args: never[]) => Promise<unknown[]>> = Awaited<ReturnType<Read>>[number];

/** Columns under the names of their fields. */
const columns = <Item>(...fields: (keyof Item & string)[]): Columns<Item> =>
  Object.fromEntries(
    fields.map((field) => [
      field,
      (item: Item) =>
        /^map$|price/i.test(field) ? amount(item[field] as string | null) : (item[field] as Value),
    ]),
  );

export const INDEX: Columns<GroupDay> = {
  ...columns<GroupDay>('day', 'by', 'key', 'products'),
  index: (day) => figuresOf(day).index,
  cheapestPercent: (day) => figuresOf(day).cheapestPercent,
};

export const MOVES: Columns<ItemOf<typeof moversOf>> = {
  shop: ({ shop }) => shop ?? 'us',
  ...columns('cuts', 'rises', 'meanCutPercent', 'meanRisePercent', 'led', 'followed', 'meanLagHours'),
};

export const matrixColumnsOf = (shops: string[]): Columns<MatrixRow> => ({
  ...columns('sku', 'name', 'price', 'currency', 'marginPercent'),
  ...Object.fromEntries(
    shops.map((shop) => [
      `at ${shop.replaceAll(';', '')}`,
      ({ cells }: MatrixRow) => amount(cells.find((cell) => cell.shop === shop)?.comparablePrice),
    ]),
  ),
});

export const CUTS: Columns<Cut> = {
  cutAt: ({ at }) => at,
  ...columns('sku', 'name', 'previousPrice'),
  // Not "price": an import would take a past price for ours of today.
  cutPrice: ({ price }) => amount(price),
  ...columns('currency', 'lowestPrice30Days', 'isComplete'),
};

export const VIOLATIONS: Columns<ItemOf<typeof violationsOf>> = {
  ...columns('shop', 'seller', 'sku', 'name', 'url', 'map', 'currency', 'firstPrice', 'lowestPrice'),
  ...columns('startedAt', 'endedAt', 'id'),
  evidenceAt: ({ evidence }) => evidence?.fetchedAt,
  evidenceSha256: ({ evidence }) => evidence?.sha256,
  evidenceShowsPrice: ({ evidence }) => evidence?.showsPrice,
};

export const SUGGESTIONS: Columns<Suggestion> = {
  ...columns(
    'sku',
    'name',
    'status',
    'price',
    'suggestedPrice',
    'currency',
    'changePercent',
    'marginPercent',
  ),
  ...columns('currentMarginPercent', 'lowestPrice30Days', 'rule', 'limitedBy', 'because'),
  followedShop: ({ competitor }) => competitor?.shop,
  followedPrice: ({ competitor }) => amount(competitor?.comparablePrice),
  ...columns('approvedAt', 'approvedBy', 'id'),
};
