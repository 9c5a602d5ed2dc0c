import { memoized } from '#base/memo';
import { contains, type Element, withAncestors } from './element.js';
import { effectOf, readStylesheet, rulesOfClasses, type Stylesheet, styleOf } from './stylesheet.js';
import { type Tree, tagged } from './tree.js';

const UNRENDERED_TAGS = new Set(['template', 'svg', 'iframe', 'datalist', 'noscript']);
const STRIKING_TAGS = new Set(['del', 's', 'strike']);
const HIDING_WORDS = 'hidden|hide|d-none|display-?none|invisible|no-display';
export const hidingClassOf = (prefixes: string) =>
  new RegExp(`(?:^|\\s)(?:${prefixes})(?:${HIDING_WORDS})(?:\\s|$)`, 'i');
const HIDING_CLASS = hidingClassOf('|(?:is|u|js|tw|ng|uk|w|cc)-|\\S{1,40}--');
const SHOWN_ON_WIDE_SCREENS =
  /(?:^|\s)(?:(?:sm|md|lg|xl):(?:tw-)?|d-(?:sm|md|lg|xl)-)(?:block|flex|inline|grid|table|visible)/;
const STRIKING_CLASS =
  /(?<!no-?|:)(?:line-?through|strike|crossed|cross-out|slashed)|(?:^|[\s_-])(?:price[_-]{1,2}through|barred?|tachado|barrato|riscado|durchgestrichen)(?:[\s_-]|$)/i;

/** What a platform's linked stylesheets hide or strike, since they are fetched only for a page in doubt. */
export interface Looks {
  styles?: string;
  hidingClass?: RegExp;
  isStruck?(element: Element): boolean;
}

export function stylesheetOf({ styles }: Tree, looks: Looks[], linked: string[]): Stylesheet {
  const own = styles
    .filter(({ element }) => element.parent?.tagName !== 'noscript' && element.attribs.media !== 'print')
    .map(({ text }) => text);
  return readStylesheet([...looks.flatMap((one) => one.styles ?? []), ...linked, ...own]);
}

/** Sets `hidden` and `struck` on every element, as far as the page itself tells. */
export function markAppearance(tree: Tree, sheet: Stylesheet, looks: Looks[], revealsTiles: boolean): void {
  const revealed = revealsTiles ? tileHolders(tree) : null;
  const headings = tagged(tree, 'h1');
  // A page uses each list of classes many times.
  const lookOf = memoized((classes: string) => lookOfClasses(classes, sheet, looks));
  const struckTests = looks.flatMap(({ isStruck }) => isStruck ?? []);
  for (const element of tree.elements) {
    const { parent } = element;
    // Elements without text are most of a page, and only a control's own look matters among them.
    if (!parent || parent.hidden || (element.firstRun === element.endRun && element.tagName !== 'input')) {
      element.hidden = parent?.hidden ?? false;
      continue;
    }
    const { attribs } = element;
    const look = lookOf(attribs.class ?? '');
    const inline = attribs.style ? effectOf(attribs.style.toLowerCase()) : null;
    const styled = styleOf(sheet, element, look.rules);
    const isHiddenByClass = (styled.hides || look.hides) && !SHOWN_ON_WIDE_SCREENS.test(attribs.class ?? '');
    const hides = isUnrendered(element) || inline === 'hides' || (isHiddenByClass && inline !== 'shows');
    element.hidden = hides && !isRevealedOnLoad(element, headings) && !revealed?.has(element);
    element.struck =
      parent.struck ||
      STRIKING_TAGS.has(element.tagName) ||
      inline === 'strikes' ||
      styled.strikes ||
      struckTests.some((isStruck) => isStruck(element)) ||
      (look.strikes && element.endRun - element.firstRun <= MAX_STRUCK_RUNS);
  }
}

function tileHolders(tree: Tree): Set<Element> {
  const pictured = withAncestors(tagged(tree, 'img'));
  const linking = [...withAncestors(tagged(tree, 'a'))];
  return new Set(linking.filter((box) => pictured.has(box) && !UNRENDERED_TAGS.has(box.tagName)));
}

function lookOfClasses(classes: string, sheet: Stylesheet, looks: Looks[]) {
  return {
    hides: HIDING_CLASS.test(classes) || looks.some(({ hidingClass }) => hidingClass?.test(classes)),
    strikes: STRIKING_CLASS.test(classes),
    rules: rulesOfClasses(sheet, classes),
  };
}

function isUnrendered({ tagName, attribs }: Element): boolean {
  return (
    UNRENDERED_TAGS.has(tagName) ||
    attribs.hidden !== undefined ||
    (tagName === 'dialog' && attribs.open === undefined)
  );
}

// A larger box with "strike" in its class has a struck price somewhere inside; it is not struck itself.
const MAX_STRUCK_RUNS = 5;

/** Pages hide all of their content until a script has run, and React streams finished parts as hidden `S:n`. */
function isRevealedOnLoad(element: Element, headings: readonly Element[]): boolean {
  if (element.tagName === 'body' || element.tagName === 'html') return true;
  if (/^S:[\da-f]+$/.test(element.attribs.id ?? '')) return true;
  const [first, last] = [headings[0], headings.at(-1)];
  if (!first || !last || element.endRun - element.firstRun <= first.endRun - first.firstRun) return false;
  return contains(element, first) && contains(element, last);
}
