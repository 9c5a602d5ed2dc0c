import type { Form, FormField, Option, Wish } from '#reading/rules';
import { isSameWording, mentions } from '../words.js';
import { anyOf, endOf, fieldsFor, isChoice, isPresentation, realOptions, textOf } from './fields.js';
import { keywordFieldOf } from './learn.js';
import { isRange, spellingsOf } from './query.js';
import { cover, numbersIn, rangeOf } from './ranges.js';
import { type Pair, requestOf, type SearchRequest, TERMS, untouched } from './request.js';

const OPTIONS_NAMED = 15;
const OTHER = /^(?:others?|andere|sonstige|autres?|otr[oa]s?|altr[oi])\b/i;
const PAGE_SIZE = /per.?page|page.?size|limit|pro.?seite/i;

/** A query, as one form can take it. */
export interface Plan {
  /** How many submissions it takes. */
  count: number;
  /** The first of them, as many as were asked for. */
  requests: SearchRequest[];
  /** The wishes that the form expresses exactly. */
  expressed: string[];
  takesKeywords: boolean;
  /** Why nothing is submitted, if so. */
  obstacle: string | null;
}

/** The ways to fill in one field, each of which needs submissions of its own. */
type Ways = Pair[][];

function waysOf({ name, kind }: FormField, options: Option[]): Ways {
  const pairs = options.map(({ value }): Pair => [name, value]);
  return kind === 'many' ? [pairs] : pairs.map((pair) => [pair]);
}

/** Options with a number each, the lowest first. */
function numbered(field: FormField) {
  return realOptions(field)
    .flatMap((option) =>
      numbersIn(textOf(option))
        .slice(0, 1)
        .map((number) => ({ option, number })),
    )
    .sort((first, second) => first.number - second.number);
}

/** How to fill in a field that the query says nothing about, so that it hides nothing. */
function unrestricted(field: FormField): Ways {
  if (!isChoice(field)) return [untouched([field])];
  const [any, options, numbers, end] = [anyOf(field), realOptions(field), numbered(field), endOf(field)];
  if (PAGE_SIZE.test(`${field.name} ${field.label}`) && numbers.length > 0)
    return waysOf(
      field,
      numbers.slice(-1).map(({ option }) => option),
    );
  if (isPresentation(field)) return [untouched([field])];
  if (any) return waysOf(field, [any]);
  // Boxes and buttons that nobody has ticked, and nobody must.
  if (options.length === 0 || (!field.required && !field.options.some(({ selected }) => selected)))
    return [[]];
  const widest = end && numbers.length === options.length ? numbers.at(end === 'min' ? 0 : -1) : undefined;
  return waysOf(field, widest ? [widest.option] : options);
}

interface Filling {
  ways: Map<FormField, Ways>;
  isExact: boolean;
  obstacle?: string;
}

function fillValue(wish: Wish, [field]: FormField[]): Filling {
  if (!field) return { ways: new Map(), isExact: false };
  if (!isChoice(field)) return { ways: new Map([[field, [[[field.name, wish.is ?? '']]]]]), isExact: true };
  const options = realOptions(field);
  const saying = (test: typeof mentions) =>
    options.filter((option) =>
      spellingsOf(wish).some((one) => test(textOf(option).replace(/\(\d+\)\s*$/, ''), one)),
    );
  const exact = [saying(isSameWording), saying(mentions)].find((some) => some.length > 0);
  const chosen = exact ?? options.filter((option) => OTHER.test(textOf(option)));
  if (chosen.length > 0) return { ways: new Map([[field, waysOf(field, chosen)]]), isExact: !!exact };
  // A lone box such as "used only" is no list of all values.
  if (options.length < 2) return { ways: new Map(), isExact: false };
  const offered = options.slice(0, OPTIONS_NAMED).map(textOf).join(', ');
  return {
    ways: new Map(),
    isExact: false,
    obstacle: `The shop has no ${wish.name} "${wish.is}". It offers: ${offered}${options.length > OPTIONS_NAMED ? ', …' : '.'}`,
  };
}

function fillEnd(
  field: FormField,
  end: 'min' | 'max',
  bound: number,
): { ways: Ways; isExact: boolean } | null {
  if (!isChoice(field)) return { ways: [[[field.name, String(bound)]]], isExact: true };
  const outer =
    end === 'min'
      ? numbered(field).findLast(({ number }) => number <= bound)
      : numbered(field).find(({ number }) => number >= bound);
  return outer ? { ways: waysOf(field, [outer.option]), isExact: outer.number === bound } : null;
}

function fillRange(wish: Wish, fields: FormField[]): Filling {
  const wanted = { low: wish.min ?? -Infinity, high: wish.max ?? Infinity };
  const rangesOf = (field: FormField) =>
    realOptions(field).flatMap((option) =>
      [rangeOf(option) ?? []].flat().map((range) => ({ ...range, option })),
    );
  const banded = fields.find(
    (field) => rangesOf(field).some(({ low, high }) => low !== high) && !(endOf(field) && fields.length > 1),
  );
  const listed =
    fields.length === 1 && isChoice(fields[0] as FormField) && !endOf(fields[0] as FormField)
      ? fields[0]
      : undefined;
  const choice = banded ?? listed;
  if (choice) {
    const ranges = rangesOf(choice);
    const touching = ranges.filter(({ low, high }) => high >= wanted.low && low <= wanted.high);
    // Without an "any", the form's ranges are all that there is.
    const chosen = (banded && cover(ranges, wanted)) || (banded && anyOf(choice) ? ranges : touching);
    if (chosen.length === 0)
      return { ways: new Map(), isExact: false, obstacle: `The shop offers no ${wish.name} in that range.` };
    const isExact = chosen.every(({ low, high }) => Math.max(low, 0) >= wanted.low && high <= wanted.high);
    return {
      ways: new Map(
        chosen.length === ranges.length
          ? []
          : [
              [
                choice,
                waysOf(
                  choice,
                  chosen.map(({ option }) => option),
                ),
              ],
            ],
      ),
      isExact,
    };
  }

  const filling: Filling = { ways: new Map(), isExact: true };
  for (const [at, end] of (['min', 'max'] as const).entries()) {
    const bound = wish[end];
    const field = fields.find((one) => endOf(one) === end) ?? (fields.length === 2 ? fields[at] : undefined);
    const filled = field && bound !== undefined ? fillEnd(field, end, bound) : null;
    if (field && filled) filling.ways.set(field, filled.ways);
    filling.isExact &&= bound === undefined || !!filled?.isExact;
  }
  return filling;
}

/** Rewrites a query for a form. At most `limit` of its submissions are written out. */
export function rewrite(form: Form, keywords: string, wishes: Wish[], limit: number): Plan {
  const keywordField = keywordFieldOf(form);
  const filled = new Map<FormField, Ways>(
    keywordField ? [[keywordField, [[[keywordField.name, keywords]]]]] : [],
  );
  const expressed: string[] = [];
  const obstacles: string[] = [];
  for (const wish of wishes) {
    const free = form.fields.filter(
      (field) => !filled.has(field) && field.kind !== 'hidden' && field.kind !== 'submit',
    );
    const { ways, isExact, obstacle } = (isRange(wish) ? fillRange : fillValue)(wish, fieldsFor(wish, free));
    for (const [field, some] of ways) filled.set(field, some);
    if (isExact) expressed.push(wish.name);
    if (obstacle) obstacles.push(obstacle);
  }
  const unfilled = form.fields.find(
    (field) => field.kind === 'text' && field.required && !field.value && !filled.has(field),
  );
  if (unfilled)
    obstacles.push(
      `The form requires "${unfilled.label || unfilled.name}". Give it as an attribute named "${unfilled.name}".`,
    );

  const all = form.fields.map((field) => filled.get(field) ?? unrestricted(field));
  const [obstacle = null] = obstacles;
  const submissions = obstacle
    ? []
    : all.reduce<Ways>(
        (partial, ways) => partial.flatMap((pairs) => ways.map((way) => [...pairs, ...way])).slice(0, limit),
        [[]],
      );
  return {
    count: obstacle ? 0 : all.reduce((product, ways) => product * ways.length, 1),
    requests: submissions.map((pairs) => requestOf(form, pairs, keywords)),
    expressed,
    takesKeywords: !!keywordField || form.action.includes(TERMS),
    obstacle,
  };
}
