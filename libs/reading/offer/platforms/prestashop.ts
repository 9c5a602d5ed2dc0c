import { parseMachineAmount } from '#base/money';
import { asText, isObject, openingTag, type Page, parseLooseJson, carrying } from '#reading/page';
import { availabilityOf, type DeclaredProduct } from '../markup/product.js';

/** The product that PrestaShop 1.7 and later write into their details tab. */
export function readPrestaShop(page: Page): DeclaredProduct[] {
  const details = carrying(page, 'data-product').find(
    ({ attribs }) => attribs.id === 'product-details' && attribs['data-product'],
  );
  const product = details && parseLooseJson(details.attribs['data-product'] ?? '');
  if (!details || !isObject(product) || !('price_amount' in product) || Number(product.show_price) === 0)
    return [];
  const offer = {
    amount: parseMachineAmount(product.price_amount),
    availability: availabilityOf(asText(product.availability)),
  };
  return [
    {
      source: 'prestashop',
      span: openingTag(details),
      name: asText(product.name),
      sku: asText(product.reference),
      offers: [offer],
    },
  ];
}
