import { CATALOGUE, DAYS } from './catalogue.js';

export const OUR_HOST = 'our-kitchen.example';
/** The shop that publishes its range. */
export const RANGE_HOST = 'galley.example';

/** What that shop sells and we do not. */
const THEIR_OWN = [
  ['Norvik Travel kettle 0.5 l', 'Norvik', '34.90'],
  ['Eisenhain Grill pan 26 cm', 'Eisenhain', '79.90'],
  ['Tokiwara Paring knife 9 cm', 'Tokiwara', '44.90'],
] as const;

/** Our own catalogue, as a Google Merchant feed. `repriced` has, by SKU, the prices that our shop has taken. */
export function ourFeed(repriced: Map<string, string>): string {
  const items = CATALOGUE.map(({ sku, fields: { name, brand, category, gtin }, ourPriceOn }) => {
    const link = `https://${OUR_HOST}/products/${sku.toLowerCase()}`;
    return [
      sku,
      name,
      link,
      `${repriced.get(sku) ?? ourPriceOn(DAYS - 1)} EUR`,
      'in_stock',
      brand,
      category,
      gtin,
    ];
  });
  const header = ['id', 'title', 'link', 'price', 'availability', 'brand', 'product_type', 'gtin'];
  return [header, ...items].map((cells) => `${cells.join('\t')}\n`).join('');
}

/** A page of the range, as Shopify gives it. */
export function theirRange(page: number): string {
  const shared = CATALOGUE.flatMap(({ sku, fields: { name, brand }, stocked }) =>
    stocked
      .filter(({ host, trouble }) => host === RANGE_HOST && !trouble)
      .map((shelf) => [sku.toLowerCase(), shelf.twist?.title ?? name, brand, shelf.on(DAYS).price]),
  );
  const products = [...shared, ...THEIR_OWN.map((good, at) => [`own-${at}`, ...good])].map(
    ([handle, title, vendor, price]) => ({
      ...{ handle, title, vendor },
      variants: [{ id: handle, title: 'Default Title', price, available: true }],
    }),
  );
  return JSON.stringify({ products: page === 1 ? products : [] });
}
