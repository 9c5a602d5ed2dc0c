const SALE = '(?:sale|special|promo|deal|discounted|reduced|final)';
const SALE_KEY = new RegExp(`^(?:${SALE}price|price${SALE})$`);
const REGULAR_KEY = /^(?:regular|base|product)?price$/;
const FORMER_KEY = /^(?:price)?(?:list|regular|old|was|rrp|msrp|compare|original|previous|strike)/;

/** Among the rules that an example can overrule: data that has a lower sale price beside its price means that. */
export const SALE_IN_DATA = 'sale-in-data';

const lettersOf = (key: unknown) =>
  String(key)
    .toLowerCase()
    .replace(/^data-|[^a-z]/g, '');

export const isRegularKey = (key: unknown) => REGULAR_KEY.test(lettersOf(key));

/** Outside a sale the list price equals the price, so an example cannot tell them apart. Their names can. */
export function withoutListPrices<Place>(
  places: Place[],
  memberOf: (place: Place) => [key: unknown, owner: object],
) {
  const selling = places.filter((place) => {
    const [key, owner] = memberOf(place);
    return !FORMER_KEY.test(lettersOf(key)) || (isRegularKey(key) && saleIn(owner));
  });
  return selling.length > 0 ? selling : places;
}

/** The sale price among an object's members or an element's attributes, as it is written. */
export function saleIn(members: object): string | undefined {
  const sale = Object.entries(members).find(
    ([key, value]) => SALE_KEY.test(lettersOf(key)) && value && typeof value !== 'object',
  );
  return sale && String(sale[1]);
}
