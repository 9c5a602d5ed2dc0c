import type { Scene } from '#reading/offer';
import { contains, type Element, lengthOf, namePattern, namesOf } from '#reading/page';
import { asideTests } from './asides.js';
import { MAX_ITEMS } from './item.js';
import { kindsOf, withLookAlikes } from './kinds.js';
import { productOf } from './links.js';
import type { RecordReader } from './record.js';
import { isRecordSized, type Stretch, stretchOf } from './stretch.js';

const MAX_LONE_CHARS = 500;
/** So many are a list even where one sign of a product is missing. */
const MIN_SURE_COUNT = 3;
const RECORD_TAG = /^(?:li|tr|article|dd)$/;
const RECORD_NAME = /product|item|result|card|tile|hit|artik/;
const PRODUCT_NAME = /produ[ck]t|produit|artikel|goods/;
const NOT_PRODUCT_NAME = namePattern('(?:sub-?)?categor(?:y|ies)|brands?|blog|thumbnails|gallery|nav|links?');

/** Boxes of one kind, as a possible list. */
interface Candidate {
  stretches: Stretch[];
  /** How many products they tell apart. */
  count: number;
}

const boxOf = (stretch: Stretch) => stretch.at(-1) as Element;
const namesAround = (box: Element) => namesOf(box) + (box.parent ? namesOf(box.parent) : '');
/** Kinds come from the root down, so of equals this is the outermost. */
const longest = (candidates: Candidate[]) =>
  candidates.toSorted((first, second) => second.count - first.count)[0];

/** The records of the main list: the kind of box that most often holds a product and its price. */
export function findRecords(
  scene: Scene,
  reader: RecordReader,
  isPriced: (element: Element) => boolean,
): Stretch[] {
  const { page, title } = scene;
  const { isAside, isDoubtful } = asideTests(scene, isPriced);
  const isUnpricedRecord = (element: Element) => !isPriced(element) && isRecordSized(page, element);
  const countLinks = (stretches: Stretch[]) =>
    new Set(stretches.flatMap((stretch) => productOf(reader.linkOf(stretch)) ?? [])).size;
  const kindsAmong = (enters: (element: Element) => boolean) =>
    kindsOf(page.elements[0] as Element, (element) => enters(element) && !isAside(element)).map((kind) =>
      kind.filter((one) => one.parent && isRecordSized(page, one)).slice(0, MAX_ITEMS),
    );

  function candidateOf(members: Element[]): Candidate {
    const stretches = members.map((one) => stretchOf(one, reader.hasLink, isUnpricedRecord));
    const links = countLinks(stretches);
    if (links > 1) return { stretches, count: links };
    // Without links, only pictured tiles or the rows of a table tell products from any other amounts.
    const unlinked =
      members[0]?.tagName === 'tr' ? members.length : stretches.filter(reader.hasPicture).length;
    return { stretches, count: unlinked < MIN_SURE_COUNT ? links : unlinked };
  }

  /** Adds the neighbours that lack a price. */
  function completed({ stretches }: Candidate): Stretch[] {
    const own = new Map(stretches.map((stretch) => [boxOf(stretch), stretch]));
    const covered = new Set(stretches.flat());
    return withLookAlikes([...own.keys()])
      .filter((one) => own.has(one) || (!covered.has(one) && isUnpricedRecord(one) && !isAside(one)))
      .slice(0, MAX_ITEMS)
      .map((one) => own.get(one) ?? [one]);
  }

  function isLoneRecord({ stretches: [stretch], count }: Candidate): boolean {
    if (!stretch || count === 0) return false;
    const box = boxOf(stretch);
    const holdsHeadline = title?.element.tagName === 'h1' && contains(box, title.element);
    const isRecordShaped = RECORD_TAG.test(box.tagName) || RECORD_NAME.test(namesAround(box));
    return (
      lengthOf(page.visible, box) <= MAX_LONE_CHARS &&
      !holdsHeadline &&
      (isRecordShaped || reader.hasPicture(stretch))
    );
  }

  /** Of the boxes around a single price: the innermost that is whole in itself, and pictured if any is. */
  function loneRecord(candidates: Candidate[]): Candidate | undefined {
    const lone = candidates.filter(isLoneRecord);
    const whole = lone.filter(({ stretches }) => stretches[0]?.length === 1);
    return (
      whole.findLast(({ stretches }) => stretches.some(reader.hasPicture)) ?? whole.at(-1) ?? lone.at(-1)
    );
  }

  /** With no price to go by, the markup must call the tiles products. */
  function unpricedList(): Candidate | undefined {
    const isTile = (box: Element) =>
      PRODUCT_NAME.test(namesAround(box)) &&
      !NOT_PRODUCT_NAME.test(namesAround(box)) &&
      reader.hasPicture([box]);
    return longest(
      kindsAmong((element) => lengthOf(page.visible, element) > 0).map((members) => {
        const stretches = members.filter(isTile).map((one): Stretch => [one]);
        return { stretches, count: countLinks(stretches) };
      }),
    );
  }

  const sure = (candidate: Candidate | undefined) =>
    candidate && candidate.count >= MIN_SURE_COUNT ? candidate : null;
  const candidates = kindsAmong((element) => isPriced(element) && !isDoubtful(element)).map(candidateOf);
  const first = longest(candidates);
  const best =
    sure(first) ??
    sure(longest(kindsAmong(isPriced).map(candidateOf))) ??
    (first && first.count > 1 ? first : (loneRecord(candidates) ?? sure(unpricedList())));
  return best ? completed(best) : [];
}
