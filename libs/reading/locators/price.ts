import { isFormerPrice, ratio, sameAmount } from '#reading/offer';
import { commonAncestor, lineage, runAt } from '#reading/page';
import type { Locator } from '#reading/rules';
import { amountsIn, type Located, numbersBetween } from './amounts.js';
import type { Lesson } from './lesson.js';
import { SALE_IN_DATA } from './sale-keys.js';

// As far as the extractor looks for a former price.
const SALE_REACH_CHARS = 120;
// An amount further below a former price is a fee or a part.
const MIN_SALE_SHARE = 0.05;

/** Whether the markup leaves no doubt that the amount is crossed out. No example overrules this. */
export function isCrossedOut({ scene }: Lesson, { position }: Located): boolean {
  if (position === null) return false;
  const { visible } = scene.page;
  const digitsAt = position + Math.max(0, visible.text.slice(position, position + 20).search(/\p{Nd}/u));
  return lineage(runAt(visible, digitsAt).element).some(
    ({ tagName, attribs }) => /^(?:del|s|strike)$/.test(tagName) || /line-through/i.test(attribs.style ?? ''),
  );
}

function isSaleOf(former: Located, { candidate }: Located): boolean {
  const share = ratio(candidate, former.candidate);
  return share < 1 && share >= MIN_SALE_SHARE && candidate.currency === former.candidate.currency;
}

/** The price that a locator gives, if any. `despite` names the discarding rules that do not apply. */
export function priceBy(lesson: Lesson, locator: Locator, despite: string[]): Located | null {
  const { scene } = lesson;
  const stands = (one: Located) => {
    const rule = one.candidate.discardedBy;
    if (lesson.isAvoided(one.candidate)) return false;
    return (
      Number(one.candidate.amount) > 0 && (!rule || despite.includes(rule.name)) && !isCrossedOut(lesson, one)
    );
  };
  const isFormer = (one: Located) =>
    !stands(one) && (isFormerPrice(one.candidate) || isCrossedOut(lesson, one));
  const shownAs = ({ spot }: Located) =>
    scene.fragments.map((candidate) => ({ candidate, spot, position: candidate.position }));

  /** The one lower price that is most closely wrapped up with a former one. */
  function saleBeside(former: Located): Located | null {
    const at = former.position ?? 0;
    const elementAt = (position: number | null) => runAt(scene.page.visible, position ?? 0).element;
    const shown = shownAs(former);
    const near = shown.some(({ candidate }) => candidate === former.candidate)
      ? shown.filter(({ position }) => Math.abs(position - at) <= SALE_REACH_CHARS)
      : numbersBetween(lesson, at - SALE_REACH_CHARS, at + SALE_REACH_CHARS);
    const sales = near
      .filter((one) => isSaleOf(former, one) && stands(one))
      .map((sale) => ({ sale, depth: commonAncestor(elementAt(at), elementAt(sale.position)).depth }))
      .sort((first, second) => second.depth - first.depth);
    const [best] = sales;
    const isClear = (other: (typeof sales)[number]) =>
      !best || other.depth < best.depth || sameAmount(other.sale.candidate, best.sale.candidate);
    return best && sales.every(isClear) ? best.sale : null;
  }

  /** An amount in data, or else the lower sale price beside it. */
  function inForce(listed: Located): Located {
    const { spot } = listed;
    if (!spot.sale || despite.includes(SALE_IN_DATA)) return listed;
    const [sale] = amountsIn(lesson, { ...spot, text: spot.sale }, locator);
    return sale && isSaleOf(listed, sale) ? sale : listed;
  }

  const spots = lesson.spotsOf(locator);
  if (spots[0]?.position === null) {
    const [first, ...others] = spots
      .filter(({ element }) => !element || scene.regions.of(element) !== 'other-products')
      .flatMap((spot) => amountsIn(lesson, spot, locator).map(inForce));
    if (!first || !stands(first) || others.some(({ candidate }) => !sameAmount(candidate, first.candidate)))
      return null;
    // Data often keeps the old price through a sale.
    const twins = shownAs(first).filter(({ candidate }) => sameAmount(candidate, first.candidate));
    const former = twins.find(isFormer);
    return former && !twins.some(stands) ? saleBeside(former) : first;
  }

  for (const spot of spots) {
    const amounts = amountsIn(lesson, spot, locator);
    const price = amounts.find(stands);
    if (price) return price;
    const former = amounts.find(isFormer);
    if (former) return saleBeside(former);
  }
  return null;
}
