import { RE2JS } from 're2js';
import type { Wish } from '#reading/rules';
import type { Item } from '../item.js';
import { mentions, termsOf } from '../words.js';
import { CONDITION_WORDS, isRange, namesOfAttribute, PRICE, spellingsOf } from './query.js';
import { numbersIn } from './ranges.js';
import type { Plan } from './rewrite.js';

export interface Filtered<Found> {
  /** `unverified` names the wishes that neither the form nor this result speaks of. */
  items: (Found & { unverified: string[] })[];
  /** The wishes that the shop says nothing about at all. */
  unsaid: string[];
}

const textsOf = ({ title, parts }: Item) => [title ?? '', ...parts.map(({ text }) => text)];

/** What a result gives as an attribute's value: in a part of that name, after a label, or by its look. */
function valueIn(item: Item, wish: Wish): string | null {
  if (wish.name === PRICE.name) return item.price;
  const names = namesOfAttribute(wish);
  const isName = (text: string) => names.some((name) => mentions(text, name));
  for (const [at, { name, text }] of item.parts.entries()) {
    const [label = '', value] = text.split(/[:：]/, 2);
    if (value !== undefined && label.length < 30 && isName(label))
      return value.trim() || (item.parts[at + 1]?.text ?? null);
    if (isName(name) && !isName(text)) return text;
  }
  const expression = wish.pattern ? RE2JS.compile(wish.pattern) : null;
  for (const text of textsOf(item)) {
    const matcher = expression?.matcher(text);
    if (matcher?.find()) return matcher.group(Math.min(1, matcher.groupCount()));
  }
  // "New" on a tile is a badge for a new arrival.
  const known = wish.values.filter((value) => !CONDITION_WORDS.new.includes(value));
  const withUnit = isRange(wish)
    ? textsOf(item).find((text) => isName(text) && numbersIn(text).length === 1)
    : undefined;
  return known.find((value) => textsOf(item).some((text) => mentions(text, value))) ?? withUnit ?? null;
}

/** Whether a result meets a wish; null if it does not say. */
function meets(item: Item, wish: Wish): boolean | null {
  const value = valueIn(item, wish);
  if (isRange(wish)) {
    const [number] = wish.name === PRICE.name && value ? [Number(value)] : numbersIn(value ?? '');
    return number === undefined
      ? null
      : number >= (wish.min ?? -Infinity) && number <= (wish.max ?? Infinity);
  }
  const says = (text: string) => spellingsOf(wish).some((one) => mentions(text, one));
  if (value !== null) return says(value);
  return (wish.is !== 'new' && textsOf(item).some(says)) || null;
}

/** Drops the results that fail what the form could not express. */
export function filterItems<Found extends Item>(
  all: Found[],
  keywords: string,
  wishes: Wish[],
  plan: Pick<Plan, 'expressed' | 'takesKeywords'>,
): Filtered<Found> {
  const hasKeywords = (item: Item) => {
    const terms = termsOf(textsOf(item).join(' '));
    return termsOf(keywords).every((term) => terms.includes(term));
  };
  const rows = all
    .filter((item) => plan.takesKeywords || hasKeywords(item))
    .map((item) => ({ item, fails: false, unverified: [] as string[] }));
  const unsaid: string[] = [];
  for (const wish of wishes.filter(({ name }) => !plan.expressed.includes(name))) {
    const verdicts = rows.map(({ item }) => meets(item, wish));
    const isSaid = verdicts.some((verdict) => verdict !== null);
    if (!isSaid && rows.length > 0) unsaid.push(wish.name);
    for (const [at, row] of rows.entries()) {
      // Where others name their brand or say that they are used, one that does not is another brand's, and new.
      const implied = isSaid && !isRange(wish) ? wish.name === 'condition' && wish.is === 'new' : null;
      const verdict = verdicts[at] ?? implied;
      row.fails ||= verdict === false;
      if (verdict === null) row.unverified.push(wish.name);
    }
  }
  return {
    items: rows.filter(({ fails }) => !fails).map(({ item, unverified }) => ({ ...item, unverified })),
    unsaid,
  };
}
