import { canonicalUrl, shopOf } from '#urls';
import type { HistoryRow, Watch } from '#watches';
import { money, plain } from '../terminal.js';
import { type Connection, Refused, type Wire } from './connection.js';
import { type Columns, type OutputOptions, printItems, shortTime } from './output.js';
import { productWithSku } from './product.js';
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
  PRICE: ({ price, currency }) => money(price, currency),
  STOCK: ({ availability }) => availability,
};

async function watchWithId(api: Connection, id: string) {
  if (!/^[0-9a-f]{24}$/.test(id)) return undefined;
  return api.get<Watch>(`/watches/${id}`).catch((error) => {
    if (error instanceof Refused && error.status === 404) return undefined;
    throw error;
  });
}

async function printProduct(api: Connection, id: string, options: OutputOptions) {
  const { own, competitors } = await api.get<Lines>(`/products/${id}/history`, { days: ALL_DAYS });
  const points = [{ watchId: null, shop: null, points: own }, ...competitors]
    .flatMap(({ watchId, shop, points }) => points.map((point) => ({ watchId, shop, ...point })))
    .sort((a, b) => b.observedAt.localeCompare(a.observedAt));
  return printItems(points, { SHOP: ({ shop }) => shop ?? '(ours)', ...POINT }, options, NONE);
}

/** The changes of a watch, by its id or URL, or of a product and its competitors, by its SKU. */
export async function history(api: Connection, subject: string, options: HistoryOptions): Promise<void> {
  const printWatch = (id: string) =>
    printItems(api.each<Point>(`/watches/${id}/history`), POINT, options, NONE);
  const byId = await watchWithId(api, subject);
  if (byId) return printWatch(byId.id);

  const list = await chooseList(api, options);
  if (/^https?:\/\//i.test(subject)) {
    const page = canonicalUrl(subject);
    const watches = api.each<Watch>(`/watchlists/${list.id}/watches`, { shop: shopOf(page), sort: 'shop' });
    for await (const { id, url } of watches) if (canonicalUrl(url) === page) return printWatch(id);
  } else {
    const product = await productWithSku(api, list.id, subject);
    if (product) return printProduct(api, product.id, options);
  }
  throw new Error(plain(`"${list.name}" has nothing with the id, URL or SKU "${subject}".`));
}
