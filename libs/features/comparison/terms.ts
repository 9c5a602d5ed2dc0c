import { z } from 'zod';
import { isCurrencyCode } from '#base/money';
import type { FieldError } from '#base/refusal';
import { amount, shopName, words } from '#base/shapes';

const MAX_SHOPS = 500;
const MAX_SELLER_NAMES = 20;

const CHARGE_FORMAT = 'must be a decimal string, such as "4.90" or "0"';
const charge = z.string(CHARGE_FORMAT).regex(/^\d{1,18}(\.\d{1,18})?$/, CHARGE_FORMAT);

export const vatPercent = z
  .number()
  .min(0)
  .lt(100)
  .refine((percent) => percent <= 0 || percent >= 1, 'must be in percent: 19, not 0.19');

const termsWith = (shop: z.ZodType<string, string>) =>
  z.strictObject({
    vatPercent: vatPercent
      .optional()
      .describe("Brings a price with or without tax to ours. A product's own goes first."),
    taxIncluded: z.boolean().optional().describe('False if our prices are net.'),
    basis: z.enum(['item', 'delivered']).optional().describe('`delivered` adds shipping, theirs and ours.'),
    coupons: z.boolean().optional().describe('A price with a code that is offered to everyone counts.'),
    ourShipping: charge.optional().describe("In the watchlist's currency. Without it, we deliver for free."),
    ourFreeOver: charge.optional().describe('We deliver for free from this price.'),
    ourSellerNames: z
      .array(words(100))
      .max(MAX_SELLER_NAMES)
      .optional()
      .describe('Our names on marketplaces.'),
    rates: z
      .record(z.string(), amount)
      .optional()
      .describe("The watchlist's currency for one unit of another. It goes before the daily rate."),
    shops: z
      .array(
        z.strictObject({
          shop,
          shipping: charge.optional().describe("What a buyer pays for it, in the shop's currency."),
          freeOver: charge.optional(),
          taxIncluded: z.boolean().optional(),
          allNew: z.boolean().optional().describe('Its goods are new, whatever its pages declare.'),
        }),
      )
      .max(MAX_SHOPS)
      .optional()
      .describe('These go before what the pages say.'),
  });

export const termsRequest = termsWith(shopName);
export const termsShape = termsWith(z.string()).meta({ id: 'Comparison' });

/** How a market compares prices. */
export type Terms = z.output<typeof termsShape>;

export type ShopTerms = Partial<NonNullable<Terms['shops']>[number]>;
export const termsAt = (shop: string, { shops }: Terms): ShopTerms =>
  shops?.find((one) => one.shop === shop) ?? {};

/** What is wrong with terms for a market in this currency, beyond their shape. */
export function faultsOfTerms({ rates = {}, shops = [] }: Terms, currency: string | null): FieldError[] {
  const faultOfRate = (code: string) => {
    if (!isCurrencyCode(code)) return 'must be named by an ISO 4217 code in capitals, such as "GBP"';
    if (!currency) return "needs the watchlist's currency";
    return code === currency && "is the watchlist's own currency";
  };
  return [
    ...Object.keys(rates).map((code) => ({ field: `rates.${code}`, message: faultOfRate(code) })),
    ...shops.map(({ shop }, at) => ({
      field: `shops[${at}].shop`,
      message: shops.findIndex((one) => one.shop === shop) < at && `names ${shop} a second time`,
    })),
  ].flatMap(({ field, message }) => (message ? { field: `comparison.${field}`, message } : []));
}

/** Whether terms hold an amount that would mean something else in another currency. */
export const isBoundToCurrency = ({ rates = {}, ourShipping, ourFreeOver }: Terms) =>
  Object.keys(rates).length > 0 || Number(ourShipping) > 0 || Number(ourFreeOver) > 0;
