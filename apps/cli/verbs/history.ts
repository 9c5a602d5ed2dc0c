import { eachOf } from '#base/paging';
import type { Client, ItemOf } from '#client';
import { money, plain } from '../terminal.js';
import { type OutputOptions, printItems, shortTime, type Table } from './output.js';
import { findWatch, productWithSku } from './subjects.js';
import { chooseList, type ListChoice } from './watchlist.js';

const ALL_DAYS = 3660;
const NONE = 'No price has been read yet.';

export type HistoryOptions = ListChoice & OutputOptions;

const POINT: Table<ItemOf<'listWatchHistory'>> = {
  'TIME (UTC)': ({ observedAt }) => shortTime(observedAt),
  PRICE: ({ price, currency, misread }) => `${money(price, currency)}${misread ? ' (misread)' : ''}`,
  STOCK: ({ availability }) => availability,
};

async function printProduct(api: Client, id: string, options: OutputOptions) {
  const { own, competitors } = await api.getProductHistory(id, { days: ALL_DAYS });
  const points = [{ watchId: null, shop: null, points: own }, ...competitors]
    .flatMap(({ watchId, shop, points }) => points.map((point) => ({ watchId, shop, ...point })))
    .sort((a, b) => b.observedAt.localeCompare(a.observedAt));
  return printItems(
    points,
    { SHOP: ({ shop }) => shop ?? '(ours)', ...POINT, COMPARABLE: ({ comparablePrice }) => comparablePrice },
    options,
    NONE,
  );
}

/** The changes of a watch, by its id or URL, or of a product and its competitors, by its SKU. */
export async function history(api: Client, subject: string, options: HistoryOptions): Promise<void> {
  const watch = await findWatch(api, subject, options);
  if (watch)
    return printItems(
      eachOf((paging) => api.listWatchHistory(watch.id, paging)),
      POINT,
      options,
      NONE,
    );

  const list = await chooseList(api, options);
  const product = !/^https?:\/\//i.test(subject) && (await productWithSku(api, list.id, subject));
  if (product) return printProduct(api, product.id, options);
  throw new Error(plain(`"${list.name}" has nothing with the id, URL or SKU "${subject}".`));
}
