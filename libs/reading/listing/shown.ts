import { fold } from '#base/text';
import { ADVERT, createTilePricer, type Scene } from '#reading/offer';
import { type Element, endOf, lastAtOrBefore, startOf } from '#reading/page';
import type { Item } from './item.js';
import { createRecordReader } from './record.js';
import { findRecords } from './records.js';
import type { Stretch } from './stretch.js';

export interface Shown {
  items: Item[];
  /** Where the list stands in the visible text. */
  start: number;
  end: number;
}

const folderOf = ({ url }: Item) =>
  url && new URL(url).pathname.replace(/\/$/, '').split('/').slice(0, -1).join('/').replace(/\d+/g, '');

/** A promotion among the tiles has no price, and leads elsewhere than the products do. */
function withoutPromotions(records: { item: Item; isPriced: boolean }[]): Item[] {
  const folders = new Set(records.filter(({ isPriced }) => isPriced).map(({ item }) => folderOf(item)));
  const foldersTell = folders.size > 0 && folders.size <= records.length / 2;
  return records
    .filter(({ item, isPriced }) => isPriced || !foldersTell || folders.has(folderOf(item)))
    .map(({ item }) => item);
}

/** The main list as the page shows it. */
export function shownItems(scene: Scene): Shown {
  const { page, amounts } = scene;
  const { visible } = page;
  const starts = amounts.map(({ start }) => start);
  const countBefore = (offset: number) => lastAtOrBefore(starts, offset - 1) + 1;
  const amountsIn = (box: Element) =>
    amounts.slice(countBefore(startOf(visible, box)), countBefore(endOf(visible, box)));
  const isPriced = (box: Element) => countBefore(startOf(visible, box)) < countBefore(endOf(visible, box));
  const reader = createRecordReader(page);
  const priceOf = createTilePricer(scene);

  function itemOf(stretch: Stretch): Item {
    const { title, ...record } = reader.read(stretch);
    const price = priceOf(stretch.flatMap(amountsIn), stretch[0], title?.element ?? null);
    return { ...record, ...price, title: title?.text ?? null, gtin: null, sku: null };
  }

  const stretches = findRecords(scene, reader, isPriced);
  const all = stretches.map((stretch) => ({ item: itemOf(stretch), isPriced: stretch.some(isPriced) }));
  const hasLinks = all.some(({ item }) => item.url);
  const isProduct = ({ title, url, parts }: Item) =>
    title && (url || !hasLinks) && !parts.some(({ text }) => ADVERT.whole.test(fold(text)));
  const [first, last] = [stretches[0]?.[0], stretches.at(-1)?.at(-1)];
  return {
    items: withoutPromotions(all.filter(({ item }) => isProduct(item))),
    start: first ? startOf(visible, first) : Infinity,
    end: last ? endOf(visible, last) : Infinity,
  };
}
