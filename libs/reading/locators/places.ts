import { PRICE_NAME } from '#reading/offer';
import { contains, type Element, lengthOf, lineage, plainText, writtenText } from '#reading/page';
import type { Field, Locator } from '#reading/rules';
import { amountsIn } from './amounts.js';
import { type Allowances, availabilityAt, spellingOf } from './finding.js';
import { findInJson } from './json-paths.js';
import type { Lesson } from './lesson.js';
import { isCrossedOut } from './price.js';
import { isRegularKey, saleIn, withoutListPrices } from './sale-keys.js';
import type { Spot } from './spots.js';

const MAX_SHOWN = 4;
const MAX_IN_MARKUP = 4;
const MAX_VALUE_CHARS = 300;
const NUMBER = /\p{Nd}(?:[\p{Nd}.,'’]|\s(?=\p{Nd}{3}\b))*(?<![.,'’])/gu;
const DATA_NAME: Record<Field, RegExp> = {
  price: new RegExp(`${PRICE_NAME.source}|pricing`),
  availability: /availab|stock/,
  title: /name|title/,
};

/** What is being looked for. */
export interface Target extends Allowances {
  field: Field;
  value: string;
}

/** A place where the visible page shows the value. */
export interface Shown {
  element: Element;
  /** Of a price: where it starts in the visible text, and the rule that discards it. */
  position?: number;
  discardedBy?: string | undefined;
  isCrossedOut?: boolean;
}

/** How a text of data holds the value, if it does: as it is, or in hundredths. */
function formOf(lesson: Lesson, target: Target, text: string): Pick<Locator, 'cents'> | null {
  const { field, value } = target;
  if (text.length > MAX_VALUE_CHARS) return null;
  const spot: Spot = { text, element: null, position: null, span: { start: 0, end: 0 } };
  if (field !== 'price')
    return (field === 'title' ? plainText(text) : availabilityAt(spot, target)) === value ? {} : null;
  const forms = /^\d+$/.test(text) ? [{}, { cents: true }] : /\d/.test(text) ? [{}] : [];
  const holds = (form: Locator) =>
    amountsIn(lesson, spot, form).some(({ candidate }) => spellingOf(field, candidate.amount) === value);
  return forms.find(holds) ?? null;
}

/** As `formOf`. The regular price is a way to the sale price beside it, and outlasts the sale. */
function formOfMember(lesson: Lesson, target: Target, text: string, key: unknown, owner: object) {
  const sale = target.field === 'price' && isRegularKey(key) && saleIn(owner);
  return formOf(lesson, target, text) ?? (sale ? formOf(lesson, target, sale) : null);
}

function shownPrices(lesson: Lesson, { value }: Target): Shown[] {
  const { fragments, page } = lesson.scene;
  const isValue = ({ amount }: { amount: string }) => spellingOf('price', amount) === value;
  const spotAt = (text: string, element: Element, position: number) => ({
    text,
    element,
    position,
    span: element.source,
  });
  const known = fragments
    .filter(isValue)
    .map((one) => ({ candidate: one, spot: spotAt('', one.element, one.position), position: one.position }));
  // Numbers that the extractor does not take for money, as beside an icon.
  const bare = page.visible.runs.flatMap(({ text, element }, at) =>
    text.length > MAX_VALUE_CHARS
      ? []
      : [...text.matchAll(NUMBER)]
          .map(({ 0: digits, index }) => spotAt(digits, element, (page.visible.starts[at] ?? 0) + index))
          .flatMap((spot) => amountsIn(lesson, spot, { regex: '.+' }))
          .filter(({ candidate }) => isValue(candidate) && !known.some((one) => one.candidate === candidate)),
  );
  return [...known, ...bare].map((found) => ({
    element: found.spot.element as Element,
    position: found.position ?? 0,
    discardedBy: found.candidate.discardedBy?.name,
    isCrossedOut: isCrossedOut(lesson, found),
  }));
}

function shownTexts(lesson: Lesson, target: Target): Shown[] {
  const { page, regions } = lesson.scene;
  const elements = page.elements.filter((element) => {
    const length = lengthOf(page.visible, element);
    if (length === 0 || length > MAX_VALUE_CHARS || element.hidden) return false;
    const text = writtenText(page, element);
    const value = target.field === 'title' ? plainText(text) : availabilityAt({ text, position: 0 }, target);
    return value === target.value;
  });
  return elements
    .filter((element, at) => !contains(element, elements[at + 1] ?? (page.elements[0] as Element)))
    .map((element) => ({ element, discardedBy: regions.of(element) ?? undefined }));
}

/**
 * Where the page shows the value, nearest to the title first. With `picked`, only there; else only where no rule
 * discards it, unless there is no such place.
 */
export function shownPlaces(lesson: Lesson, target: Target, picked?: Element): Shown[] {
  const all = (target.field === 'price' ? shownPrices : shownTexts)(lesson, target);
  const anchor = (picked ?? lesson.scene.title?.element)?.index ?? 0;
  const distance = ({ element }: Shown) => Math.abs(element.index - anchor);
  all.sort((first, second) => distance(first) - distance(second));
  if (picked)
    return all.filter(({ element }) => contains(picked, element) || contains(element, picked)).slice(0, 1);
  const standing = all.filter(({ discardedBy }) => !discardedBy);
  if (standing.length > 0) return standing.slice(0, MAX_SHOWN);
  return [all.find((one) => !one.isCrossedOut) ?? all[0] ?? []].flat();
}

/** The attributes and hidden elements that hold the value, and are named for the field. */
export function markupPlaces(lesson: Lesson, target: Target) {
  const { page, regions } = lesson.scene;
  const isNamed = (...names: (string | undefined)[]) =>
    DATA_NAME[target.field].test(names.join().toLowerCase());
  const places = page.elements
    .flatMap((element) => {
      const { id, name, itemprop, property, class: classes } = element.attribs;
      const isLeaf = element.hidden && element.children.length === 0 && element.endRun > element.firstRun;
      const texts = [
        ...Object.entries(element.attribs),
        ...(isLeaf ? [['textContent', writtenText(page, element)]] : []),
      ];
      return texts.flatMap(([attribute = '', text = '']) => {
        const isGeneral = /^(?:content|value|href|textContent)$/.test(attribute);
        const named = isGeneral
          ? isNamed(id, name, itemprop, property, classes)
          : attribute.startsWith('data-') && isNamed(attribute);
        const form = named && formOfMember(lesson, target, text, attribute, element.attribs);
        return form ? { element, attribute, ...form } : [];
      });
    })
    .filter(({ element }) => !lineage(element).some((box) => regions.of(box) === 'other-products'))
    .slice(0, MAX_IN_MARKUP);
  return withoutListPrices(places, ({ attribute, element }) => [attribute, element.attribs]);
}

export function jsonPlaces(lesson: Lesson, target: Target) {
  const isNamed = (keys: (string | number)[]) =>
    DATA_NAME[target.field].test(keys.slice(-3).join().toLowerCase());
  const formAt = (text: string, keys: (string | number)[], owner: object) =>
    isNamed(keys) ? formOfMember(lesson, target, text, keys.at(-1), owner) : null;
  const places = findInJson(lesson.documents(), (...member) => !!formAt(...member));
  return withoutListPrices(places, ({ keys, owner }) => [keys.at(-1), owner]).map(
    ({ keys, text, owner }) => ({
      keys,
      ...formAt(text, keys, owner),
    }),
  );
}

/** The keys in the source, such as `finalPrice`, that stand right before a price. */
export function sourceKeys(lesson: Lesson, target: Target) {
  const assignments = lesson.scene.page.source
    .whole()
    .matchAll(/\b([A-Za-z_]{3,40})["']?\s{0,3}[:=]\s{0,3}["']?(\d[\d.]{0,15})/g);
  return [...assignments].flatMap(([, key = '', text = '']) => {
    const form =
      target.field === 'price' && PRICE_NAME.test(key.toLowerCase()) && formOf(lesson, target, text);
    return form ? { key, ...form } : [];
  });
}
