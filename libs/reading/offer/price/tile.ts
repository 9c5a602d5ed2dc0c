import { normalizeAmount } from '#base/money';
import { type Element, endOf, type Layout, namesOf, shownText, startOf } from '#reading/page';
import { CURRENCY } from '../details/currency.js';
import { settle } from '../details/detail.js';
import type { Scene } from '../scene.js';
import type { Amount } from '../visible/amounts.js';
import { makeFragments } from '../visible/fragments.js';
import { isStanding } from './candidate.js';
import { BY_COMPANY } from './rules/by-company.js';
import { BY_WORDING } from './rules/by-wording.js';
import { discard } from './rules/rule.js';

const NO_REGIONS = { of: () => null };
const MAX_AMOUNTS = 12;

/** Words and amounts in a product's name say nothing about its price. */
const titleAt = (layout: Layout, element: Element) => ({
  element,
  text: shownText(layout, element),
  start: startOf(layout, element),
  end: endOf(layout, element),
});

/** Returns a reader of the price among one tile's amounts, by the rules that judge wording and company. */
export function createTilePricer(whole: Scene) {
  const { page } = whole;
  const bare = { ...whole, title: null, button: null, claims: [], regions: NO_REGIONS };
  const currencies = new Map<string | null, string | null>();

  return (amounts: Amount[], tile: Element, name: Element | null) => {
    const title = name && titleAt(page.visible, name);
    const isInTitle = ({ start }: Amount) => !!title && start >= title.start && start < title.end;
    const beside = amounts.every(isInTitle) ? amounts : amounts.filter((one) => !isInTitle(one));
    const priced = beside.filter(({ amount }) => Number(amount) > 0).slice(0, MAX_AMOUNTS);
    const fragments = makeFragments(page, page.visible, priced, title, NO_REGIONS).map((one) => {
      // What the tile is called describes the product, not its price.
      const wrappers = one.wrappers.filter(({ depth }) => depth > tile.depth || one.element === tile);
      return {
        ...one,
        choice: null,
        option: null,
        note: '',
        wrappers,
        names: wrappers.map(namesOf).join(''),
      };
    });
    const scene = { ...bare, fragments };
    discard(fragments, [...BY_WORDING, ...BY_COMPANY], scene);
    const standing = fragments.filter(isStanding);
    const chosen = standing.find(({ clue }) => clue) ?? standing[0];
    if (!chosen) return { price: null, currency: null };
    if (!currencies.has(chosen.clue))
      currencies.set(
        chosen.clue,
        settle('currency', CURRENCY, { ...scene, chosen, shown: chosen }).value ?? null,
      );
    const currency = currencies.get(chosen.clue) ?? null;
    return { price: normalizeAmount(chosen.amount, currency), currency };
  };
}
