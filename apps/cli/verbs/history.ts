import type { HistoryRow } from '#watches';
import { money, plain } from '../terminal.js';
import type { Connection, Wire } from './connection.js';
import { type Columns, type OutputOptions, printItems, shortTime } from './output.js';
import { productWithSku } from './product.js';
import { findWatch } from './watch.js';
import { chooseList, type ListChoice } from './watchlist.js';

const ALL_DAYS = 3660;
const NONE = 'No price has been read yet.';

export type HistoryOptions = ListChoice & OutputOptions;

type Point = Omit<HistoryRow, 'id' | 'watchId'>;

interface Lines {
  own: Point[];
  competitors: { watchId: string; shop: string; points: Point[] }[];
}

const POINT: Columns<Wire<Point>> = {
  'TIME (UTC)': ({ observedAt }) => shortTime(observedAt),
  PRICE: ({ price, currency, misread }) => `${money(price, currency)}${misread ? ' (misread)' : ''}`,
  STOCK: ({ availability }) => availability,
};

async function printProduct(api: Connection, id: string, options: OutputOptions) {
  const { own, competitors } = await api.get<Lines>(`/products/${id}/history`, { days: ALL_DAYS });
  const points = [{ watchId: null, shop: null, points: own }, ...competitors]
    .flatMap(({ watchId, shop, points }) => points.map((point) => ({ watchId, shop, ...point })))
    .sort((a, b) => b.observedAt.localeCompare(a.observedAt));
  return printItems(points, { SHOP: ({ shop }) => shop ?? '(ours)', ...POINT }, options, NONE);
}

/** The changes of a watch, by its id or URL, or of a product and its competitors, by its SKU. */
export async function history(api: Connection, subject: string, options: HistoryOptions): Promise<void> {
  const watch = await findWatch(api, subject, options);
  if (watch) return printItems(api.each<Point>(`/watches/${watch.id}/history`), POINT, options, NONE);

  const list = await chooseList(api, options);
  const product = !/^https?:\/\//i.test(subject) && (await productWithSku(api, list.id, subject));
  if (product) return printProduct(api, product.id, options);
  throw new Error(plain(`"${list.name}" has nothing with the id, URL or SKU "${subject}".`));
}
