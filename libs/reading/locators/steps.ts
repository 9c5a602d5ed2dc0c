import { PRICE_NAME } from '#reading/offer';
import type { Element } from '#reading/page';

/** A piece of a selector, with how likely it is to break: the lower the cost, the more stable. */
export interface Step {
  css: string;
  cost: number;
}

const MEANINGFUL_ATTRIBUTE =
  /^(?:itemprop|property|name|role|data-(?:test-?id|test|qa|cy|automation(?:-id)?|component|hook|role|price-type|feature-name|selenium|e2e))$/;
const MEANINGFUL_TAG = /^(?:main|article|form|h[1-3]|ins)$|-/;
const PLAIN_NAME = /^[A-Za-z_][\w-]{0,60}$/;
const TELLING_NAME = /product|buy|offer|stock|avail|title|name/i;
// Names that come and go with a sale or the stock.
const STATE_NAME =
  /sale|deal|promo|discount|special|regular|reduced|offer-?price|active|selected|(?:in|out)[-_]?(?:of[-_]?)?stock|success|green|red\b|^(?:is|has)-/i;
const LAYOUT_NAME =
  /^(?:col|row|grid|flex|[mp][trblxy]?-|text-|font-|w-|h-|d-|clear|left|right|bold|container|wrap|inner|a-(?:size|text|section|row|spacing|color|span))/i;
// What a build appends to a name: a hash with digits, or in mixed case.
const GENERATED_END = /(?<=[-_])(?=[\w-]*\d|[a-z]?[A-Z]\w*[A-Z])[A-Za-z\d_-]{4,}$|\d{3,}.*$/;
const GENERATED_WHOLE =
  /^(?:css|sc|jsx|svelte|emotion)-|^_?(?=[a-z]{0,3}[A-Z\d][a-z]{0,3}[A-Z\d])[A-Za-z\d]{4,12}$/;
const MIN_STEM_CHARS = 5;
const MAX_CLASSES = 12;

function costOfName(name: string): number {
  if (STATE_NAME.test(name)) return 3;
  if (PRICE_NAME.test(name.toLowerCase())) return 1;
  return LAYOUT_NAME.test(name) ? 4 : TELLING_NAME.test(name) ? 1.5 : 2.5;
}

function stepsOfName(name: string, attribute: 'id' | 'class'): Step[] {
  if (!PLAIN_NAME.test(name) || GENERATED_WHOLE.test(name)) return [];
  const stem = name.replace(GENERATED_END, '');
  if (stem === name)
    return [
      {
        css: `${attribute === 'id' ? '#' : '.'}${name}`,
        cost: costOfName(name) - (attribute === 'id' ? 0.5 : 0),
      },
    ];
  const operator = attribute === 'id' ? '^=' : '*=';
  return stem.length < MIN_STEM_CHARS
    ? []
    : [{ css: `[${attribute}${operator}"${stem}"]`, cost: costOfName(stem) + 1 }];
}

export const tagOf = ({ tagName }: Element) => (PLAIN_NAME.test(tagName) ? tagName : '*');

/** The ways to name an element by itself, the most stable first. Generated names are never among them. */
export function stepsOf(element: Element): Step[] {
  const { id = '', class: classes = '' } = element.attribs;
  const byAttribute = Object.entries(element.attribs).flatMap(([name, value]) =>
    MEANINGFUL_ATTRIBUTE.test(name) && /^[\w:. -]{1,60}$/.test(value) && !/\d{3}/.test(value)
      ? { css: `[${name}="${value}"]`, cost: costOfName(value) - 0.5 }
      : [],
  );
  return [
    ...stepsOfName(id, 'id'),
    ...byAttribute,
    ...classes.split(/\s+/, MAX_CLASSES).flatMap((name) => stepsOfName(name, 'class')),
    { css: tagOf(element), cost: MEANINGFUL_TAG.test(element.tagName) ? 2 : 5 },
  ].sort((first, second) => first.cost - second.cost);
}

/** Names an element by its place among its parent's children. */
export function placeOf(element: Element): Step {
  const peers = element.parent?.children.filter(({ tagName }) => tagName === element.tagName) ?? [];
  return { css: `${tagOf(element)}:nth-of-type(${peers.indexOf(element) + 1})`, cost: 4.5 };
}
