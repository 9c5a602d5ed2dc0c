import { isDeepStrictEqual } from 'node:util';
import type { Offer, SellerOffer } from '#reading/model';
import { isInStock, isNew } from './sellers.js';
import { isGarmentSize, sizeIn } from './sizes.js';

/** Enough to leave a rival once our own offers are passed over. */
const SELLERS_KEPT = 4;

const DETAILS = [
  'gtin',
  'condition',
  'taxIncluded',
  'quantity',
  'shipping',
  'couponPrice',
  'seller',
] as const;

/** All that a comparison reads of an offer beside its price and stock. What the page does not say is left out. */
export type Facts = Partial<Pick<Offer, (typeof DETAILS)[number] | 'title' | 'sellers'>>;

export type Offered = Facts &
  Pick<Offer, 'currency' | 'availability'> &
  Partial<Pick<Offer, 'sku' | 'model' | 'variants'>> & {
    price: string;
    /** Set if it is the offer of one of the page's variants. `code` is the product's, by which it was found. */
    variant?: { name: string | null; code: string; shownPrice: string } | undefined;
  };

type Described = Facts & Partial<Pick<Offered, 'price' | 'variant' | 'variants'>>;

/** What names the pack whose price a page shows: the variant at that price if they come in several, else the title. */
export function titleOf({ title, price, variants = [] }: Described): string {
  const sizes = (some: typeof variants) => new Set(some.map(({ name }) => sizeIn(name, true)));
  const shown = variants.filter((one) => one.price === price);
  const [size, other] = sizes(shown);
  return (
    (size && other === undefined && !isGarmentSize(size) && sizes(variants).size > 1 ? size : title) ?? ''
  );
}

export function factsOf(offer: Described): Facts {
  const facts: Facts = {};
  for (const name of DETAILS)
    if ((offer[name] ?? null) !== null) Object.assign(facts, { [name]: offer[name] });
  // Only a title with a number can state a size, and that may be the size of another variant.
  const title = offer.variant ? '' : titleOf(offer);
  if (/\d/.test(title)) facts.title = title;
  if (offer.sellers?.length) facts.sellers = offer.sellers;
  return facts;
}

function cheapestOf(sellers: SellerOffer[]): SellerOffer[] {
  const open = sellers.filter((one) => isNew(one) && isInStock(one));
  // A float only orders them.
  const by = (cost: (one: SellerOffer) => number) =>
    open.toSorted((a, b) => cost(a) - cost(b)).slice(0, SELLERS_KEPT);
  const delivered = ({ price, shipping }: SellerOffer) => +price + +(shipping ?? Number.MAX_SAFE_INTEGER);
  return [...new Set([...by(({ price }) => +price), ...by(delivered)])];
}

/** The facts as history keeps them: of a marketplace's sellers, only those that could count. */
export const keptFactsOf = (offer: Facts): Facts =>
  factsOf({ ...offer, sellers: cheapestOf(offer.sellers ?? []) });

export const haveSameFacts = (a: Facts, b: Facts) => isDeepStrictEqual(keptFactsOf(a), keptFactsOf(b));

/** The least that the page asks for an item. A float: it only tells how far an offer has moved. */
export const floorOf = ({ price, couponPrice, quantity, sellers = [] }: Offered) =>
  Math.min(+price, +(couponPrice ?? price), ...cheapestOf(sellers).map((one) => +one.price)) /
  (quantity ?? 1);

/** Those that also tell of the page's past, for a price that was stored without any. */
export const lastingFactsOf = (offer: Facts): Facts => factsOf({ ...offer, couponPrice: null, sellers: [] });
