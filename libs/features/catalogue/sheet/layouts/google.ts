import { decodeHTMLStrict } from 'entities';
import { cellOf, firstOf, type Layout, optionsOf } from './layout.js';

/** A Google Merchant Center feed: text, or the items of RSS or Atom. */
export const google: Layout = {
  name: 'google',
  marks: [
    'id; title; link; price; !sku',
    'id; link; image link',
    'id; price; availability; !sku; !url',
    'id; price; item group id',
  ],
  columns: {
    sku: 'id',
    name: 'title',
    storefrontUrl: 'link',
    price: 'price',
    salePrice: 'sale_price',
    saleStart: 'sale_price_effective_date',
    cost: 'cost_of_goods_sold',
    gtin: 'gtin',
    model: 'mpn',
    brand: 'brand',
    category: 'product_type',
    standardCategory: 'google_product_category',
    image: 'image_link',
    ourAvailability: 'availability',
    ourStock: 'quantity; sell_on_google_quantity',
    option1: 'color; colour',
    option2: 'size',
    condition: 'condition',
    multipack: 'multipack',
  },

  *products(lines) {
    for (const line of lines()) {
      const { cells } = line;
      const { category, standardCategory, saleStart, salePrice, gtin, name, condition, multipack } = cells;
      const unusual = [
        /^(used|refurbished)$/i.test(condition?.text ?? '') && condition?.text,
        Number(multipack?.text) > 1 && `${multipack?.text} pack`,
      ];
      // The sale's first and last moment, with a slash between them.
      const [start, end] = saleStart?.text.split(/\s*\/\s*(?=\d{4}-|$)/) ?? [];
      line.listing = { layout: 'google', sku: cells.sku?.text ?? '' };
      Object.assign(cells, {
        name: name?.text.includes('&') ? cellOf(decodeHTMLStrict(name.text)) : name,
        // Templates write the currency also where there is no amount.
        salePrice: /\d/.test(salePrice?.text ?? '') ? salePrice : undefined,
        saleStart: cellOf(start),
        saleEnd: cellOf(end),
        variant: firstOf(cells.variant, cellOf([...optionsOf(line), ...unusual].filter(Boolean).join(' / '))),
        gtin: gtin && /\d{8},/.test(gtin.text) ? cellOf(gtin.text.split(',')[0]) : gtin,
        // Google's own category may be a number.
        category: firstOf(category, /\D/.test(standardCategory?.text ?? '') ? standardCategory : undefined),
      });
      yield line;
    }
  },
};
