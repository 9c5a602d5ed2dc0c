import { compareAmounts } from '#base/money';
import { fold } from '#base/text';
import type { SellerOffer } from '#reading/model';
import type { Offered } from './facts.js';

const LEGAL_FORM =
  /(?:[ ,]+(?:gmbh|ug|ag|kg|ohg|e\.? ?k|& co|ltd|limited|llc|inc|corp|plc|b\.?v|n\.?v|s\.?a\.?r\.?l|s\.?a\.?s|s\.?r\.?l|s\.?l|s\.?a|s\.?p\.?a|se|a\/?s|aps|kft|zrt|ab|oy|sp\.? z o\.? ?o|s\.?r\.?o)\.?){1,3}$|(?:\.co)?\.[a-z]{2,3}$/;

/** The same for "Acme", "ACME GmbH" and "acme.de". */
const keyOf = (name: string) =>
  fold(name.trim())
    .replace(/^www\.| \(.*\)$/g, '')
    .replace(LEGAL_FORM, '')
    .replace(/[^\p{L}\p{N}]/gu, '');

export const isUs = (name: string | null, ourNames: string[]) =>
  !!name && ourNames.some((ours) => keyOf(ours) === keyOf(name));

type Stock = Pick<SellerOffer, 'availability' | 'condition'>;
export const isInStock = ({ availability }: Stock) => (availability ?? 'InStock') === 'InStock';
export const isNew = ({ condition }: Stock) => (condition ?? 'new') === 'new';

export interface Stall extends SellerOffer {
  couponPrice: string | null;
  /** It is the offer that the page shows. */
  isShown: boolean;
}

/** Each seller's offer on a page. An ordinary shop has one. */
export function stallsOf(offer: Offered): Stall[] {
  const { price, availability, seller = null, sellers = [] } = offer;
  const listed = sellers.find(
    (one) => compareAmounts(one.price, price) === 0 && (!seller || one.name === seller),
  );
  const shown = {
    price,
    name: seller ?? listed?.name ?? null,
    shipping: offer.shipping ?? listed?.shipping ?? null,
    condition: offer.condition ?? listed?.condition ?? null,
    availability: availability ?? listed?.availability ?? null,
    couponPrice: offer.couponPrice ?? null,
    isShown: true,
  };
  const others = sellers.filter((one) => one !== listed);
  return [shown, ...others.map((one) => ({ ...one, couponPrice: null, isShown: false }))];
}
