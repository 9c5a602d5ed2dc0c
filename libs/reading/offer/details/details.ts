import type { DetailName, ExplainedValue, Offer } from '#reading/model';
import { AVAILABILITY } from './availability.js';
import { GTIN, SKU } from './codes.js';
import { CONDITION } from './condition.js';
import { COUPON_PRICE } from './coupon-price.js';
import { CURRENCY } from './currency.js';
import { IMAGE, TITLE } from './description.js';
import { type Detail, type Details, settle } from './detail.js';
import { BRAND, MODEL } from './make.js';
import { QUANTITY } from './quantity.js';
import { REGULAR_PRICE } from './regular-price.js';
import { SELLER, SELLERS } from './sellers.js';
import { SHIPPING_CHARGE } from './shipping.js';
import { TAX_INCLUDED } from './tax.js';
import { VARIANTS } from './variants.js';
import type { View } from './view.js';

/** In order: a field's rules may use those above it, in `view.offer`. */
export const DETAILS: Details = {
  currency: CURRENCY,
  regularPrice: REGULAR_PRICE,
  availability: AVAILABILITY,
  title: TITLE,
  gtin: GTIN,
  brand: BRAND,
  model: MODEL,
  sku: SKU,
  image: IMAGE,
  condition: CONDITION,
  taxIncluded: TAX_INCLUDED,
  quantity: QUANTITY,
  shipping: SHIPPING_CHARGE,
  couponPrice: COUPON_PRICE,
  seller: SELLER,
  variants: VARIANTS,
  sellers: SELLERS,
};

/** Fills in `view.offer`, and returns every candidate with the rule that decided it. */
export function readDetails(view: View): ExplainedValue[] {
  return (Object.entries(DETAILS) as [DetailName, Detail<unknown>][]).flatMap(([name, detail]) => {
    const { value, explained } = settle(name, detail, view);
    if (value !== undefined) Object.assign(view.offer, { [name]: value } as Partial<Offer>);
    return explained;
  });
}
