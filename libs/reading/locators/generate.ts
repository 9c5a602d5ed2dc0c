import { RE2JS } from 're2js';
import { type Element, endOf, lengthOf, lineage, startOf } from '#reading/page';
import type { Locator } from '#reading/rules';
import { findingOf } from './finding.js';
import { jsonPathsTo } from './json-paths.js';
import type { Lesson } from './lesson.js';
import { type Path, pathsTo } from './paths.js';
import { jsonPlaces, markupPlaces, type Shown, sourceKeys, type Target } from './places.js';

const KEPT_LOCATORS = 40;
const WRAPPERS = 4;
const MAX_WRAPPER_CHARS = 200;
const AFFIX_CHARS = 24;
const AMOUNT = "([^\\pL\\pN\\s]{0,3}\\s?\\pN(?:[\\pN.,'’]|[\\s\\pZ]\\pN{3})*)";
// What a locator costs more for each better one that rests on the same name, or points at the same place.
const SHARED_NAME_COST = 1.2;
const SHARED_PLACE_COST = 0.3;
// The same amount further from the title may be another seller's.
const FURTHER_PLACE_COST = 1.5;

interface Proposal {
  locator: Locator;
  cost: number;
  parts: string[];
  place: unknown;
}

/** Text as an expression in which spaces and numbers may vary. */
const loosened = (text: string) =>
  text
    .split(/[\s\u2502]+/)
    .map((word) => word.split(/\d+/).map(RE2JS.quote).join('\\d+'))
    .join('[\\s\\pZ│]*');

/** Expressions that find a price by the words before or after it. */
function affixExpressions({ scene: { page, title } }: Lesson, position: number): string[] {
  const { text } = page.visible;
  const from = Math.max(0, position - AFFIX_CHARS, title && title.end <= position ? title.end : 0);
  const prefix = /(?:\p{L}+ )?\p{L}{2,}[^\p{L}\p{N}]{0,6}$/u.exec(text.slice(from, position))?.[0];
  const suffix = /^\P{N}{0,4}\p{N}[\p{N}.,'’ ]*([^\p{N}\n]{0,4}\p{L}{2,12})/u.exec(
    text.slice(position, position + 40),
  )?.[1];
  return [
    ...(prefix ? [`${loosened(`${prefix} `)}${AMOUNT}`] : []),
    ...(suffix ? [`${AMOUNT}${loosened(` ${suffix}`)}`] : []),
  ];
}

function proposalsOfShown(lesson: Lesson, place: Shown): Proposal[] {
  const { page, title } = lesson.scene;
  const isSmall = (box: Element) => box === place.element || lengthOf(page.visible, box) <= MAX_WRAPPER_CHARS;
  const pathsOf = (box: Element) => pathsTo(box, title?.element);
  const whole = lineage(place.element, isSmall)
    .slice(0, WRAPPERS)
    .flatMap((box, height) =>
      pathsOf(box).map(({ css, cost, parts }) => ({
        locator: { css },
        cost: cost + height * 0.3,
        parts,
        place,
      })),
    );
  const { position } = place;
  if (position === undefined) return whole;

  // The label may stand outside the price's own element.
  const labelled = lineage(place.element).find(
    (box) => startOf(page.visible, box) < position - 2 || endOf(page.visible, box) > position + AFFIX_CHARS,
  );
  const scopes = [place.element, labelled ?? place.element].flatMap((box) =>
    pathsOf(box)
      .sort((first, second) => first.cost - second.cost)
      .slice(0, 4),
  );
  const byAffix = affixExpressions(lesson, position).flatMap((regex) =>
    scopes.map(({ css, cost, parts }) => ({
      locator: { css, regex },
      cost: cost + 1.5,
      parts: [...parts, regex],
      place,
    })),
  );
  return [...whole, ...byAffix];
}

function proposalsOfData(lesson: Lesson, target: Target): Proposal[] {
  const inMarkup = markupPlaces(lesson, target).flatMap(({ element, ...form }) => {
    const byAttribute: Path[] = /^data-[\w-]+$/.test(form.attribute)
      ? [{ css: `[${form.attribute}]`, cost: 2, parts: [form.attribute] }]
      : [];
    return [...pathsTo(element, undefined), ...byAttribute].map(({ css, cost, parts }) => ({
      locator: { css, ...form },
      cost: cost + 0.5,
      parts,
      place: element,
    }));
  });
  const inJson = jsonPlaces(lesson, target).flatMap(({ keys, ...form }) =>
    jsonPathsTo(keys).map(({ css: json, cost, parts }) => ({
      locator: { json, ...form },
      cost,
      parts,
      place: keys,
    })),
  );
  return [...inMarkup, ...inJson];
}

function proposalsOfSource(lesson: Lesson, target: Target): Proposal[] {
  return sourceKeys(lesson, target)
    .slice(0, WRAPPERS)
    .map(({ key, ...form }) => ({
      locator: { regex: `\\b${key}["']?\\s*[:=]\\s*["']?(\\d[\\d.]*)`, ...form },
      cost: 5,
      parts: [key],
      place: key,
    }));
}

/** The cheapest first, but spread over names and places, so that the voters do not all break at once. */
function ranked(proposals: Proposal[]): Locator[] {
  const left = [...proposals];
  const chosen: Proposal[] = [];
  const costOf = ({ cost, parts, place }: Proposal) =>
    chosen.reduce(
      (sum, other) =>
        sum +
        (other.parts.some((part) => parts.includes(part)) ? SHARED_NAME_COST : 0) +
        (other.place === place ? SHARED_PLACE_COST : 0),
      cost,
    );
  while (left.length > 0 && chosen.length < KEPT_LOCATORS) {
    const costs = left.map(costOf);
    chosen.push(...left.splice(costs.indexOf(Math.min(...costs)), 1));
  }
  return chosen.map(({ locator }) => locator);
}

/** Locators that read the target on this page, the best first. */
export function generateLocators(lesson: Lesson, target: Target, places: Shown[]): Locator[] {
  function working(proposals: Proposal[]): Proposal[] {
    const distinct = new Map(proposals.toReversed().map((one) => [JSON.stringify(one.locator), one]));
    return [...distinct.values()]
      .filter(({ locator }) => findingOf(lesson, target.field, locator, target)?.value === target.value)
      .map((one) => {
        // A selector that matches much is right only by the order of things.
        const matches = one.locator.css ? lesson.elementsOf(one.locator.css).length : 1;
        return { ...one, cost: one.cost + Math.log2(matches) };
      });
  }
  const found = working([
    ...places.flatMap((place, rank) =>
      proposalsOfShown(lesson, place).map((one) => ({ ...one, cost: one.cost + rank * FURTHER_PLACE_COST })),
    ),
    ...proposalsOfData(lesson, target),
  ]);
  return ranked(found.length > 0 ? found : working(proposalsOfSource(lesson, target)));
}
