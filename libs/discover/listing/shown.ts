import {
  ADVERT,
  type Amount,
  contains,
  createTilePricer,
  type Element,
  endOf,
  fold,
  lastAtOrBefore,
  lengthOf,
  type Scene,
  startOf,
} from '#extract';
import { asideTest } from './asides.js';
import { type Item, MAX_ITEMS } from './item.js';
import { withoutHash } from './links.js';
import { createRecordReader, type Stretch } from './record.js';
import { kindsOf, withLookAlikes } from './shapes.js';

const MAX_RECORD_CHARS = 2500;
const MAX_RECORD_ELEMENTS = 1000;
const MAX_LEADING_SIBLINGS = 4;
const MAX_LONE_CHARS = 500;
const MIN_UNLINKED = 3;
// An outer box is the record as long as it yields nearly as many products as the boxes inside it.
const NEARLY = 0.9;

/** The main list as the page shows it: the kind of box that most often holds a product and its price. */
export function shownItems(scene: Scene): { items: Item[]; position: number } {
  const { page, amounts } = scene;
  const { visible } = page;
  const starts = amounts.map(({ start }) => start);
  const reader = createRecordReader(page);
  const isAside = asideTest(scene);
  const firstAmountFrom = (offset: number) => lastAtOrBefore(starts, offset - 1) + 1;
  const amountsIn = (stretch: Stretch): Amount[] =>
    amounts.slice(
      firstAmountFrom(startOf(visible, stretch[0])),
      firstAmountFrom(endOf(visible, stretch.at(-1) as Element)),
    );
  const isPriced = (element: Element) =>
    (starts[firstAmountFrom(startOf(visible, element))] ?? Infinity) < endOf(visible, element);
  const isSmall = (element: Element) =>
    lengthOf(visible, element) <= MAX_RECORD_CHARS &&
    element.lastIndex - element.index <= MAX_RECORD_ELEMENTS;

  /** In flat markup and in tables, the name may stand in the siblings before the price. */
  function stretchOf(element: Element): Stretch {
    let stretch: Stretch = [element];
    for (let at = element.prev as Element | null; !reader.linkOf(stretch); at = at.prev as Element | null) {
      if (!at || isPriced(at) || !isSmall(at) || stretch.length > MAX_LEADING_SIBLINGS) return [element];
      stretch = [at, ...stretch];
    }
    return stretch;
  }

  const entered = (element: Element) => isPriced(element) && !isAside(element);
  const candidates = kindsOf(page.elements[0] as Element, entered)
    .map((kind) => kind.filter((one) => one.parent && isSmall(one)).slice(0, MAX_ITEMS))
    .filter((members) => members.length > 0)
    .map((members) => {
      const stretches = members.map(stretchOf);
      const links = new Set(stretches.flatMap((stretch) => withoutHash(reader.linkOf(stretch)) ?? []));
      const pictured = stretches.filter(reader.hasPicture).length;
      // Without links, only pictured tiles or the rows of a table tell products from any other amounts.
      const unlinked = members[0]?.tagName === 'tr' ? members.length : pictured;
      return {
        members,
        stretches,
        count: links.size > 1 || unlinked < MIN_UNLINKED ? links.size : unlinked,
        pictured,
      };
    });
  const most = Math.max(0, ...candidates.map(({ count }) => count));
  const fitting = candidates.filter(({ count }) => count > 0 && count >= NEARLY * most);
  const best =
    most === 1
      ? fitting.filter(isLoneRecord).at(-1)
      : (fitting.find(({ count }) => count === most) ?? fitting[0]);
  if (!best) return { items: [], position: Infinity };

  function isLoneRecord({ members: [one], stretches: [stretch] }: (typeof candidates)[number]): boolean {
    if (
      !one ||
      !stretch ||
      lengthOf(visible, one) > MAX_LONE_CHARS ||
      (scene.title && scene.title.element.tagName === 'h1' && contains(one, scene.title.element))
    )
      return false;
    const isRecordShaped =
      /^(?:li|tr|article|dd)$/.test(one.tagName) ||
      /product|item|result|card|tile|hit|artik/i.test(`${one.attribs.class} ${one.parent?.attribs.class}`);
    return isRecordShaped || reader.hasPicture(stretch);
  }

  const priceOf = createTilePricer(scene);
  const own = new Map(best.members.map((member, at) => [member, best.stretches[at] as Stretch]));
  const covered = new Set(best.stretches.flat());
  const hasLinks = best.stretches.some(reader.linkOf);
  const items = withLookAlikes(best.members)
    .filter(
      (element) =>
        own.has(element) ||
        (!covered.has(element) && !isPriced(element) && isSmall(element) && !isAside(element)),
    )
    .map((element): Stretch => own.get(element) ?? [element])
    .map((stretch) => ({
      ...reader.read(stretch),
      ...priceOf(amountsIn(stretch), stretch[0]),
      isPriced: stretch.some(isPriced),
    }))
    .filter(
      ({ title, url, parts }) =>
        title && (url || !hasLinks) && !parts.some(({ text }) => ADVERT.whole.test(fold(text))),
    );

  // A promotion among the tiles has no price either, and leads elsewhere than the products do.
  const folderOf = ({ url }: Item) =>
    url && new URL(url).pathname.replace(/[^/]+\/?$/, '').replace(/\d+/g, '');
  const folders = new Set(items.filter((item) => item.isPriced).map(folderOf));
  const products = items.filter(
    (item) => item.isPriced || folders.has(folderOf(item)) || folders.size > items.length / 2,
  );
  return {
    items: products.map(({ isPriced, ...item }) => item),
    position: startOf(visible, best.stretches[0]?.[0] as Element),
  };
}
