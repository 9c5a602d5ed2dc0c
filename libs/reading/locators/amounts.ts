import Big from 'big.js';
import { type MoneyHints, parseMachineAmount, parseMoney } from '#base/money';
import { type Candidate, type Fragment, type Rule, type Scene, sameAmount } from '#reading/offer';
import {
  type Element,
  lastAtOrBefore,
  lengthOf,
  lineage,
  namePattern,
  namesOf,
  plainText,
  runAt,
} from '#reading/page';
import type { Locator } from '#reading/rules';
import type { Spot } from './spots.js';

// Longer text is prose, in which only an amount with a currency sign counts.
const MAX_BARE_CHARS = 40;
// A currency sign may stand before what an expression has captured.
const MAX_SIGN_CHARS = 8;
const ONE_NUMBER = /^\P{Nd}*\p{Nd}(?:[\p{Nd}.,'’]|\s(?=\p{Nd}{3}))*[^\p{Nd}%]*$/u;
const STRUCK: Rule = {
  name: 'struck-through',
  finds: 'former-price',
  reason: 'A crossed-out amount is a former price.',
};
const NAMED_FORMER: Rule = {
  name: 'named-former',
  finds: 'former-price',
  reason: 'Its element is named for a former price.',
};
const FORMER_NAME = namePattern('old|was|former|previous|compare|rrp|mrp|msrp');
export const BARE = { name: 'bare-number', reason: 'Nothing marks the number as money.' };

/** An amount at a spot. It is one of the scene's fragments, if the extractor saw it too. */
export interface Located {
  candidate: Candidate;
  spot: Spot;
  position: number | null;
}

/** The extractor's rules never see a number that it does not take for money. */
function ruleOfBare({ page }: Scene, box: Element) {
  if (box.struck) return STRUCK;
  const wrappers = lineage(box, (one) => lengthOf(page.visible, one) <= lengthOf(page.visible, box));
  return wrappers.some((one) => FORMER_NAME.test(namesOf(one))) ? NAMED_FORMER : BARE;
}

/** The numbers that stand alone in their piece of the visible text, between two positions. */
export function numbersBetween(
  lesson: { scene: Scene; hints: MoneyHints },
  from: number,
  to: number,
): Located[] {
  const { runs, starts } = lesson.scene.page.visible;
  const first = lastAtOrBefore(starts, Math.max(0, from));
  return runs.slice(first, lastAtOrBefore(starts, to) + 1).flatMap(({ text, element }, at) => {
    const spot = { text, element, position: starts[first + at] ?? 0, span: element.source };
    return /\p{L}/u.test(text) ? [] : amountsIn(lesson, spot, {});
  });
}

export function amountsIn(
  { scene, hints }: { scene: Scene; hints: MoneyHints },
  spot: Spot,
  { regex, cents }: Locator,
): Located[] {
  const { position, span } = spot;
  const shown = (from: number, to: number) =>
    scene.fragments.filter((fragment) => fragment.position >= from && fragment.position < to);
  const located = (candidate: Fragment) => ({ candidate, spot, position: candidate.position });
  const within = position === null || cents ? [] : shown(position, position + spot.text.length);
  if (within.length > 0 && !regex) return within.map(located);

  const text = plainText(spot.text.slice(0, 10 * MAX_BARE_CHARS));
  if (text.length > MAX_BARE_CHARS || !ONE_NUMBER.test(text)) return within.map(located);
  const money = parseMoney(text, hints);
  const written = position === null ? parseMachineAmount(text, hints) : money?.amount;
  if (!written) return [];
  const amount = cents ? Big(written).div(100).toFixed() : written;
  const same =
    position !== null &&
    shown(position - MAX_SIGN_CHARS, position + spot.text.length).find((one) => sameAmount(one, { amount }));
  if (same) return [located(same)];

  const digitsAt = position === null ? null : position + spot.text.search(/\p{Nd}/u);
  const box = digitsAt === null ? null : runAt(scene.page.visible, digitsAt).element;
  if (box && (scene.regions.of(box) === 'other-products' || box === scene.title?.element)) return [];
  const currency = /[^\p{Nd}\s.,'’]/u.test(text) ? (money?.currency ?? null) : null;
  const source = position === null ? 'data' : 'visible';
  const candidate = {
    amount,
    currency,
    source,
    text,
    span,
    discardedBy: box && ruleOfBare(scene, box),
  };
  return [{ candidate, spot, position: digitsAt }];
}
