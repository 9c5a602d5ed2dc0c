import type { Availability, PageOptions } from '#reading/model';
import { type Element, lineage, shownText, startOf } from '#reading/page';
import { FIELDS, type Field, type Guide, NO_RULES, type Rules } from '#reading/rules';
import { amountsIn } from './amounts.js';
import { availabilityAt, NO_ALLOWANCES, spellingOf } from './finding.js';
import { learn, type Unlearnable, unlearn } from './learn.js';
import { type Lesson, openLesson } from './lesson.js';

const MAX_LISTED = 40;
// A click may land on the sign or the cents.
const PRICE_WRAPPERS = 3;

/** What a user says about one page. */
export interface Teaching {
  price?: string | undefined;
  availability?: Availability | undefined;
  title?: string | undefined;
  wrongPrice?: string | undefined;
  /** The number of the element that was clicked in the picker. It gives the value, if that is left out. */
  picks?: { [Name in Field]?: number | undefined } | undefined;
}

export interface PageAmount {
  amount: string;
  currency: string | null;
  text: string;
  /** Its element in the picker; null if it is only in the page's data. */
  element: number | null;
}

export type Taught =
  | { rules: Rules; fields: Field[] }
  | { refusal: Unlearnable | 'unreadable-pick'; field: Field | 'wrongPrice'; amounts: PageAmount[] };

/** The page's amounts, those that no rule discards first. */
export function amountsOf({ scene: { fragments, claims } }: Lesson): PageAmount[] {
  const shown = fragments.toSorted((a, b) => Number(!!a.discardedBy) - Number(!!b.discardedBy));
  const all = [
    ...shown.map((one) => ({ ...one, element: one.element.index })),
    ...claims.map((one) => ({ ...one, element: null })),
  ];
  return all
    .filter((one, at) => all.findIndex(({ amount }) => Number(amount) === Number(one.amount)) === at)
    .slice(0, MAX_LISTED)
    .map(({ amount, currency, text, element }) => ({ amount, currency, text: text.slice(0, 120), element }));
}

function valueAt(lesson: Lesson, field: Field, picked: Element): string | null {
  const { visible } = lesson.scene.page;
  const spotOf = (element: Element) => ({
    text: shownText(visible, element),
    position: startOf(visible, element),
    element,
    span: element.source,
  });
  if (field === 'title') return spotOf(picked).text || null;
  if (field === 'availability') return availabilityAt(spotOf(picked), NO_ALLOWANCES);
  const boxes = lineage(picked).slice(0, PRICE_WRAPPERS);
  const whole = lesson.scene.fragments.find(({ element }) => boxes.includes(element));
  return (whole ?? amountsIn(lesson, spotOf(picked), {})[0]?.candidate)?.amount ?? null;
}

/** The watch's or the shop's rules after a user's examples, or why one of them teaches nothing. */
export function teach(
  bytes: Uint8Array,
  options: PageOptions,
  { guide, scope, teaching }: { guide: Guide; scope: 'own' | 'shop'; teaching: Teaching },
): Taught {
  const { wrongPrice, picks } = teaching;
  const fields = FIELDS.filter((field) => (teaching[field] ?? picks?.[field]) !== undefined);
  let rules = guide[scope] ?? NO_RULES;
  const lesson = openLesson(bytes, options, { ...guide, own: null, shop: null });
  const refused = (refusal: Unlearnable | 'unreadable-pick', field: Field | 'wrongPrice') => ({
    refusal,
    field,
    amounts: amountsOf(lesson),
  });

  if (wrongPrice) {
    const unlearned = unlearn(lesson, spellingOf('price', wrongPrice), rules);
    if (typeof unlearned === 'string') return refused(unlearned, 'wrongPrice');
    rules = unlearned;
  }
  for (const field of fields) {
    const picked = lesson.scene.page.elements[picks?.[field] ?? -1];
    const written = teaching[field] ?? (picked && valueAt(lesson, field, picked));
    if (!written) return refused('unreadable-pick', field);
    const learned = learn(lesson, { field, value: spellingOf(field, written), picked }, rules);
    if (typeof learned === 'string') return refused(learned, field);
    rules = learned;
  }
  return { rules, fields: wrongPrice ? [...fields, 'price'] : fields };
}
