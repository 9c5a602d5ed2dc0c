import {
  contains,
  type Element,
  isDisabled,
  isOwnUrl,
  lineage,
  namePattern,
  namesOf,
  parseUrl,
  writtenText,
} from '#reading/page';
import { asKey, choicesIn } from '../markup/variant.js';
import type { Scene } from '../scene.js';
import { isMarkedSelected } from './choices.js';
import { elementsNear } from './title.js';

/** One of the sizes, colours or the like among which a buyer picks. */
export interface Option {
  element: Element;
  label: string;
  /** What a URL can name it by. */
  keys: string[];
  isSelected: boolean;
  isDisabled: boolean;
}

const KEY_ATTRIBUTES = [
  'data-variant-id',
  'data-variant',
  'data-sku',
  'data-value',
  'data-size',
  'data-option',
  'data-option-id',
  'data-attr-value',
];
const NOT_OF_VARIANTS = namePattern(
  'qty|quantity|menge|anzahl|sort\\w*|ratings?|stars?|country|currency|language|locale|tabs?|paginat\\w*|pager',
);
// In characters of visible text, tuned on the corpus.
const NEAR_TITLE_CHARS = 2500;
const MAX_OPTIONS = 500;
const MAX_OPTION_RUNS = 6;

/** What the options of one picker have in common; null for an element that is no option. */
function groupOf(element: Element, keyAttributes: string[], { page }: Scene): Element | string | null {
  const { tagName, attribs, parent } = element;
  if (tagName === 'option') return parent?.tagName === 'optgroup' ? parent.parent : parent;
  if (tagName === 'input') return attribs.type === 'radio' ? (attribs.name ?? '') : null;
  const query =
    tagName === 'a' &&
    attribs.href?.includes('?') &&
    isOwnUrl(page, attribs.href) &&
    parseUrl(attribs.href, page.url);
  if (query) return `?${[...query.searchParams.keys()]}`;
  return keyAttributes.some((name) => attribs[name]) && parent
    ? parent.children.length > 1
      ? parent
      : parent.parent
    : null;
}

function optionOf(element: Element, neighbours: (Element | undefined)[], { page }: Scene): Option {
  const { attribs, next, tagName } = element;
  const isOwn = (box: Element) =>
    box.endRun - box.firstRun <= MAX_OPTION_RUNS &&
    !neighbours.some((other) => other && contains(box, other));
  const boxes = lineage(element, isOwn).slice(0, 3);
  const box =
    boxes.findLast(({ firstRun, endRun }) => firstRun < endRun) ??
    (tagName === 'input' ? (next as Element | null) : null);
  const label = box && box.endRun - box.firstRun <= MAX_OPTION_RUNS ? writtenText(page, box) : '';
  const linked = tagName === 'a' ? choicesIn(parseUrl(attribs.href, page.url)) : [];
  const written = [
    attribs.value,
    label,
    writtenText(page, element),
    ...KEY_ATTRIBUTES.map((name) => attribs[name]),
    ...linked,
  ];
  const parts = tagName === 'option' ? [element] : [element, ...boxes];
  return {
    element,
    label,
    keys: written.flatMap((key) => (key && asKey(key)) || []),
    isSelected: parts.some(isMarkedSelected),
    isDisabled: parts.some(isDisabled),
  };
}

function isOfVariants(options: Option[]): boolean {
  const names = lineage((options[0] as Option).element)
    .slice(0, 3)
    .map((box) => `${namesOf(box)}${box.attribs.name ?? ''}`);
  const counts = options.every(({ label }, at) => Number.parseInt(label, 10) === at + 1);
  return options.length > 1 && !counts && !NOT_OF_VARIANTS.test(names.join(''));
}

/** The main product's lists, radio buttons and swatches, each as its options. */
export function findPickers(scene: Scene): Option[][] {
  const { page, title, regions } = scene;
  const groups = new Map<Element | string, Element[]>();
  const keyAttributes = KEY_ATTRIBUTES.filter((name) => page.attributeNames.has(name));
  let count = 0;
  for (const element of elementsNear(page, title, NEAR_TITLE_CHARS)) {
    const group = groupOf(element, keyAttributes, scene);
    if (group === null || regions.of(element)) continue;
    if (!groups.get(group)?.push(element)) groups.set(group, [element]);
    if (++count >= MAX_OPTIONS) break;
  }
  return [...groups.values()]
    .map((all) => all.map((one, at) => optionOf(one, [all[at - 1], all[at + 1]], scene)))
    .filter(isOfVariants);
}
