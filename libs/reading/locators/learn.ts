import { type Availability, MAX_AVOIDED, MAX_EXAMPLES, MAX_TEMPLATES } from '#reading/model';
import { type Element, shownText } from '#reading/page';
import type { Field, Locator, Rules, Template } from '#reading/rules';
import { BARE } from './amounts.js';
import { findingOf, spellingOf, stockWordsOf } from './finding.js';
import { generateLocators } from './generate.js';
import type { Lesson } from './lesson.js';
import { shownPlaces, type Target } from './places.js';
import { SALE_IN_DATA } from './sale-keys.js';
import { VOTERS } from './vote.js';

/** Why an example teaches nothing. */
export type Unlearnable = 'nowhere' | 'crossed-out' | 'no-locator';

export interface Example {
  field: Field;
  value: string;
  /** The element that the user clicked. */
  picked?: Element | undefined;
}

export const isVisible = ({ css, attribute }: Locator) => css !== undefined && attribute === undefined;

/** What the extractor made of the page's price; null for no price. */
export const automaticPrice = ({ automatic: { chosen } }: Lesson) =>
  chosen && spellingOf('price', chosen.amount);

/** A template of its own for one example. */
export function templateOf(lesson: Lesson, { field, value, picked }: Example): Template | Unlearnable {
  const { scene, automatic } = lesson;
  const said = field === 'availability' && picked && stockWordsOf(shownText(scene.page.visible, picked));
  const words = said ? [{ text: said, availability: value as Availability }] : [];
  const found = shownPlaces(lesson, { field, value, words, despite: [] }, picked);
  if (found[0]?.isCrossedOut) return 'crossed-out';

  const despite = found.flatMap(({ discardedBy }) => discardedBy ?? []);
  const generated = () => generateLocators(lesson, { field, value, words, despite }, found);
  let locators = generated();
  // Data can hold a sale price that is not in force.
  if (locators.length === 0 && field === 'price') {
    despite.push(SALE_IN_DATA);
    locators = generated();
  }
  if (locators.length === 0) return found.length === 0 ? 'nowhere' : 'no-locator';
  const automatically = automaticPrice(lesson);
  return {
    locators,
    despite: field !== 'price' ? [] : automatically === value ? despite : [...despite, automatic.rule.name],
    corroborated: field === 'price' && (automatically ?? value) === value,
    words,
    examples: [{ url: scene.page.url?.href ?? '', value }],
  };
}

/** Pages on which the extractor finds no offer are of another kind than those on which it finds one. */
const isOfferless = ({ corroborated, despite }: Template) => corroborated && despite.length > 0;

function merged(known: Template, fresh: Template): Template {
  const isNew = ({ text }: Template['words'][number]) => !fresh.words.some((word) => word.text === text);
  return {
    locators: known.locators,
    despite: [...new Set([...known.despite, ...fresh.despite])],
    corroborated: known.corroborated && fresh.corroborated,
    words: [...fresh.words, ...known.words.filter(isNew)].slice(0, MAX_EXAMPLES),
    examples: [...fresh.examples, ...known.examples].slice(0, MAX_EXAMPLES),
  };
}

function keeping(
  templates: Template[],
  keeps: (locator: Locator, template: Template) => boolean,
): Template[] {
  return templates
    .map((template) => ({ ...template, locators: template.locators.filter((one) => keeps(one, template)) }))
    .filter(({ locators }) => locators.length > 0);
}

/** The templates without the locators that read another value on this page. */
export function withoutWrong(lesson: Lesson, { field, value }: Example, templates: Template[]): Template[] {
  return keeping(
    templates,
    (locator, template) => (findingOf(lesson, field, locator, template)?.value ?? value) === value,
  );
}

/** The rules after a positive example: a template keeps what is common to its pages, or a new one begins. */
export function learn(lesson: Lesson, example: Example, rules: Rules): Rules | Unlearnable {
  const { field, value } = example;
  const fresh = templateOf(lesson, example);
  if (typeof fresh === 'string') return fresh;

  const known = withoutWrong(lesson, example, rules.taught[field] ?? []);
  const needsVisible = fresh.locators.some(isVisible);
  const [closest] = known
    .filter((template) => isOfferless(template) === isOfferless(fresh))
    .flatMap((template) =>
      keeping(
        [merged(template, fresh)],
        (locator) => findingOf(lesson, field, locator, fresh)?.value === value,
      ).map((common) => ({ template, common })),
    )
    .filter(({ template, common }) => {
      const voters = template.locators.slice(0, VOTERS).filter((one) => !needsVisible || isVisible(one));
      // Fewer in common are a coincidence rather than one template.
      return 2 * voters.filter((one) => common.locators.includes(one)).length > voters.length;
    })
    .sort((first, second) => second.common.locators.length - first.common.locators.length);

  const templates = [closest?.common ?? fresh, ...known.filter((template) => template !== closest?.template)];
  const selectors = rules.selectors[field]?.filter(
    (locator) => (findingOf(lesson, field, locator, fresh)?.value ?? value) === value,
  );
  return {
    avoid: rules.avoid.filter(
      (locator) => field !== 'price' || findingOf(lesson, field, locator, fresh)?.value !== value,
    ),
    selectors: selectors ? { ...rules.selectors, [field]: selectors } : rules.selectors,
    taught: { ...rules.taught, [field]: templates.slice(0, MAX_TEMPLATES) },
  };
}

/** The rules after a negative example: nothing points at this price any more. */
export function unlearn(lesson: Lesson, price: string, rules: Rules): Rules | Unlearnable {
  const { fragments, claims } = lesson.scene;
  const despite = [
    BARE.name,
    ...[...fragments, ...claims].flatMap(({ discardedBy }) => discardedBy?.name ?? []),
  ];
  const target: Target = { field: 'price', value: price, words: [], despite };
  const places = shownPlaces(lesson, target);
  const all = generateLocators(lesson, target, places);
  if (all.length === 0) return 'nowhere';
  const pointing = places.flatMap((place) => generateLocators(lesson, target, [place]).find(isVisible) ?? []);
  const misses = (locator: Locator, allowed: Target | Template) =>
    findingOf(lesson, 'price', locator, allowed)?.value !== price;
  return {
    selectors: {
      ...rules.selectors,
      price: (rules.selectors.price ?? []).filter((one) => misses(one, target)),
    },
    taught: { ...rules.taught, price: keeping(rules.taught.price ?? [], misses) },
    avoid: [...(pointing.length > 0 ? pointing : all.slice(0, 1)), ...rules.avoid].slice(0, MAX_AVOIDED),
  };
}
