import { isCurrencyCode, parseMachineAmount } from '#base/money';
import type { Page } from '#reading/page';
import { hintsOf } from '../territory.js';
import { availabilityOf, conditionOf, type DeclaredProduct } from './product.js';

export function readOpenGraph(page: Page, locale: string | undefined): DeclaredProduct[] {
  const first = (...keys: string[]) =>
    keys
      .flatMap((key) => [`product:${key}`, `og:${key}`, `og:product:${key}`])
      .map((key) => page.meta.get(key))
      .find(Boolean) ?? null;
  const twitterPrice = /^price$/i.test(page.meta.get('twitter:label1') ?? '')
    ? page.meta.get('twitter:data1')
    : null;
  const code = first('price:currency', 'sale_price:currency')?.toUpperCase();
  const currency = code && isCurrencyCode(code) ? code : null;
  const amountOf = (written: string | null | undefined) => {
    const amount = parseMachineAmount(written, hintsOf(locale, currency));
    return Number(amount) > 0 ? amount : null;
  };
  const sale = amountOf(first('sale_price:amount'));
  const price = amountOf(first('price:amount', 'price') ?? twitterPrice);
  const availability = availabilityOf(first('availability'));
  if (!sale && !price && !availability) return [];
  const regularAmount = amountOf(first('original_price:amount', 'price:standard_amount')) ?? (sale && price);
  const carrier = page.elements.find(({ attribs }) =>
    /:price|:availability/.test(attribs.property ?? attribs.name ?? ''),
  );
  return [
    {
      source: 'meta',
      span: carrier?.source ?? { start: 0, end: 0 },
      sku: first('retailer_item_id', 'sku', 'retailer_part_no'),
      gtin: first('ean', 'upc', 'gtin', 'isbn'),
      brand: first('brand'),
      model: first('mfr_part_no'),
      condition: conditionOf(first('condition')),
      offers: [{ amount: sale ?? price, regularAmount, currency, availability }],
    },
  ];
}
