import { isCurrencyCode, parseMachineAmount } from '#money';
import type { Page } from '../page/page.js';
import { availabilityOf, type DeclaredProduct } from './product.js';

export function readOpenGraph(page: Page, locale: string | undefined): DeclaredProduct[] {
  const first = (...keys: string[]) =>
    keys
      .flatMap((key) => [`product:${key}`, `og:${key}`, `og:product:${key}`])
      .map((key) => page.meta.get(key))
      .find(Boolean) ?? null;
  const code = first('price:currency', 'sale_price:currency')?.toUpperCase();
  const currency = code && isCurrencyCode(code) ? code : null;
  const amountOf = (...keys: string[]) => {
    const written = first(...keys);
    const hints = { ...(currency ? { currency } : {}), ...(locale ? { locale } : {}) };
    const amount = written && parseMachineAmount(written, hints);
    return Number(amount) > 0 ? amount : null;
  };
  const sale = amountOf('sale_price:amount');
  const price = amountOf('price:amount', 'price');
  const availability = availabilityOf(first('availability'));
  if (!sale && !price && !availability) return [];
  const regularAmount = amountOf('original_price:amount', 'price:standard_amount') ?? (sale && price);
  const carrier = page.elements.find(({ attribs }) =>
    /:price|:availability/.test(attribs.property ?? attribs.name ?? ''),
  );
  return [
    {
      source: 'meta',
      span: carrier?.source ?? { start: 0, end: 0 },
      sku: first('retailer_item_id', 'sku', 'retailer_part_no'),
      gtin: first('ean', 'upc', 'gtin', 'isbn'),
      offers: [{ amount: sale ?? price, regularAmount, currency, availability }],
    },
  ];
}
