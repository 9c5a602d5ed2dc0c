import { findMoney } from '#base/money';
import type { DeclaredProduct } from '../markup/product.js';
import { isStanding, sameAmount } from '../price/candidate.js';
import type { Scene } from '../scene.js';
import { hintsOf } from '../territory.js';
import { attributePrice } from './unshown.js';

/** A picker whose options carry their own prices, as variants that a URL can name. */
export function readPricedOptions(scene: Scene): DeclaredProduct[] {
  const { locale, currencies } = scene.territory;
  return scene.pickers().flatMap((picker) => {
    const countsUnits = picker.some(({ element }) => {
      const amount = attributePrice(element, locale, true);
      return amount && scene.fragments.some((shown) => isStanding(shown) && sameAmount(shown, { amount }));
    });
    const options = picker.flatMap(({ element, label, keys }) => {
      const [money, second] = findMoney(label, hintsOf(locale, currencies[0]));
      const amount = second ? null : (money?.amount ?? attributePrice(element, locale, countsUnits));
      const name = label.slice(0, money?.start).replace(/[\s:(–—-]+$/, '');
      const offer = { amount, name, sku: element.attribs['data-sku'] ?? null, keys };
      return amount && !label.includes('+') ? { element, offer } : [];
    });
    const [first, last] = [options[0], options.at(-1)];
    // An option that costs nothing shows that the others are surcharges.
    if (!first || !last || first === last || options.some(({ offer }) => Number(offer.amount) === 0))
      return [];
    const span = { start: first.element.source.start, end: last.element.source.end };
    return { source: 'options', span, offers: options.map(({ offer }) => offer) };
  });
}
