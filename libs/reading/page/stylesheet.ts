import type { Element } from './element.js';

export type Effect = 'hides' | 'shows' | 'strikes';

/** A selector such as `.item:not(.sold) .tag[data-kind=sold]`: each step lists what one element must have. */
interface StyleRule {
  steps: string[][];
  effect: Effect;
}

/** Rules under the first class or id of their last step. */
export type Stylesheet = Map<string, StyleRule[]>;

const BRACE = /[{}]/g;
const DECLARATION = /display\s*:\s*([a-z-]+)|visibility\s*:\s*(hidden|visible)|line-through/g;
const CONDITION = /[.#][\w-]+|:not\(\.[\w-]+\)|\[[\w-]+=[\w-]+\]/g;
// What `body:not(.ready)` hides, a script is about to show.
const SIMPLE_STEP = new RegExp(`^(?!(?:html|body)[:[])[a-z\\d]*((?:${CONDITION.source})+)$`, 'i');
const ON_EVERY_SCREEN = /@(?:media (?:only )?(?:screen|all)|layer [\w-]+)\s*$/;
// These bound the work for each element, whatever the stylesheet holds.
const MAX_RULES_FOR_A_NAME = 12;
const MAX_SELECTOR_CHARS = 1000;
const MAX_AT_RULE_CHARS = 30;
const MAX_SELECTOR_REACH = 12;
const MAX_REDUCED_CHARS = 500_000;

/** Reads the few rules that hide or strike text. */
export function readStylesheet(styles: string[]): Stylesheet {
  const sheet: Stylesheet = new Map();
  for (const text of styles) {
    // For each open block, whether it holds on some screens only.
    const isConditional: boolean[] = [];
    let from = 0;
    let selectors = '';
    for (BRACE.lastIndex = 0; BRACE.test(text); ) {
      const index = BRACE.lastIndex - 1;
      if (text[index] === '{') {
        selectors = text.slice(from, index);
        isConditional.push(
          !!isConditional.at(-1) ||
            !selectors.includes('@') ||
            !ON_EVERY_SCREEN.test(selectors.slice(-MAX_AT_RULE_CHARS)),
        );
      } else {
        isConditional.pop();
        const effect = selectors && effectOf(text.slice(from, index));
        // Inside a media query, an element is hidden on some screens only.
        if (effect && (!isConditional.at(-1) || effect !== 'hides')) addRules(sheet, selectors, effect);
        selectors = '';
      }
      from = index + 1;
    }
  }
  return sheet;
}

const DECLARATIONS: Record<Effect, string> = {
  hides: 'display:none',
  shows: 'display:block',
  strikes: 'text-decoration:line-through',
};

/** A style sheet with only the rules that are read, of which it keeps a bounded number. */
export function reduceStylesheet(bytes: Uint8Array): string {
  const rules = [...readStylesheet([new TextDecoder().decode(bytes)]).values()].flat();
  let reduced = '';
  for (const { steps, effect } of rules) {
    if (reduced.length > MAX_REDUCED_CHARS) break;
    reduced += `${steps.map((step) => step.join('')).join(' ')}{${DECLARATIONS[effect]}}`;
  }
  return reduced;
}

export function effectOf(declarations: string): Effect | null {
  let effect: Effect | null = null;
  DECLARATION.lastIndex = 0;
  for (let found = DECLARATION.exec(declarations); found; found = DECLARATION.exec(declarations)) {
    if (found[1] === 'none' || found[2] === 'hidden') return 'hides';
    effect = found[0] === 'line-through' ? 'strikes' : (effect ?? 'shows');
  }
  return effect;
}

function addRules(sheet: Stylesheet, selectors: string, effect: Effect) {
  if (selectors.length > MAX_SELECTOR_CHARS) return;
  const afterComment = selectors.slice(selectors.lastIndexOf('/') + 1).replace(/["']/g, '');
  for (const selector of afterComment.split(',')) {
    const steps = stepsOf(selector);
    const key = steps?.at(-1)?.[0];
    if (!steps || !key || key.startsWith('[')) continue;
    const rules = sheet.get(key) ?? [];
    if (rules.length < MAX_RULES_FOR_A_NAME) sheet.set(key, [...rules, { steps, effect }]);
  }
}

function stepsOf(selector: string): string[][] | null {
  const steps: string[][] = [];
  for (const step of selector.trim().split(/[\s>]+/)) {
    const conditions = SIMPLE_STEP.exec(step)?.[1];
    // A step of `:not()` alone would match nearly any ancestor.
    if (!conditions || conditions.startsWith(':')) return null;
    steps.push(conditions.match(CONDITION) ?? []);
  }
  return steps;
}

function selectorNames(element: Element): string[] {
  const { attribs } = element;
  if (element.selectorNames) return element.selectorNames;
  element.selectorNames = attribs.class ? attribs.class.split(/\s+/).map((name) => `.${name}`) : [];
  if (attribs.id) element.selectorNames.push(`#${attribs.id}`);
  return element.selectorNames;
}

function meets({ attribs }: Element, names: string[], condition: string): boolean {
  if (condition.startsWith(':')) return !names.includes(condition.slice(':not('.length, -1));
  if (!condition.startsWith('[')) return names.includes(condition);
  const [name = '', value] = condition.slice(1, -1).split('=');
  return attribs[name] === value;
}

function matches(steps: string[][], element: Element): boolean {
  let step = steps.length - 1;
  let at: Element | null = element;
  for (let reach = 0; at && step >= 0 && reach < MAX_SELECTOR_REACH; reach++, at = at.parent) {
    const [box, names] = [at, selectorNames(at)];
    if (steps[step]?.every((condition) => meets(box, names, condition))) step--;
    else if (at === element) return false;
  }
  return step < 0;
}

export function rulesOfClasses(sheet: Stylesheet, classes: string): StyleRule[] {
  const rules: StyleRule[] = [];
  if (sheet.size > 0) for (const name of classes.match(/\S+/g) ?? []) rules.push(...(sheet.get(`.${name}`) ?? []));
  return rules;
}

const UNSTYLED = { hides: false, strikes: false };

/** Whether the sheet hides or strikes an element. Of hiding and showing, the longer selector wins. */
export function styleOf(sheet: Stylesheet, element: Element, ofClasses: StyleRule[]): typeof UNSTYLED {
  const { id } = element.attribs;
  const ofId = id && sheet.get(`#${id}`);
  const rules = ofId ? [...ofClasses, ...ofId] : ofClasses;
  if (rules.every(({ effect }) => effect === 'shows')) return UNSTYLED;
  const weights = { hides: 0, shows: 0, strikes: 0 };
  for (const { steps, effect } of rules)
    if (matches(steps, element)) weights[effect] = Math.max(weights[effect], steps.flat().length);
  // Two rules of one weight, such as `.hide` and `.badge`, are usually a state laid over a look.
  const onlyOneName = weights.hides > 0 && selectorNames(element).length === 1;
  return {
    hides:
      weights.hides > weights.shows || (weights.hides === weights.shows && weights.hides > 0 && !onlyOneName),
    strikes: weights.strikes > 0,
  };
}
