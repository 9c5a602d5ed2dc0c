import { hash } from 'node:crypto';
import type { Cell } from '#base/tables';
import type { Listing } from '#features/products';
import { createSkus } from './keys.js';
import { cellOf, firstOf, type Layout, type Line, optionsOf } from './layout.js';

/** The one option of a product that has none. */
export const SHOPIFY_NO_OPTION = 'Default Title';

/** Shopify puts an apostrophe before a code, so that a spreadsheet keeps it as text. */
const unquoted = (cell: Cell | undefined) => (cell?.text.startsWith("'") ? cellOf(cell.text.slice(1)) : cell);

/** Of "ean:4006381333931; upc:036000291452", the first. */
const firstCodeOf = (cell: Cell | undefined) =>
  cell && /[;:]/.test(cell.text) ? cellOf(cell.text.split(';')[0]?.replace(/^\w+:/, '')) : cell;

const chosenOf = (line: Line) => optionsOf(line).filter((option) => option !== SHOPIFY_NO_OPTION);
const keyOf = (line: Line) =>
  line.cells.handle?.text ? [line.cells.handle.text, ...chosenOf(line)].join('/') : '';

function stockOf({ tracker, policy, ourStock }: Line['cells']): Line['cells'] {
  if (tracker && !tracker.text) return { ourStock: undefined, ourAvailability: cellOf('InStock') };
  if (!ourStock?.text) return {};
  const whenOut = /^continue$/i.test(policy?.text ?? '') ? 'BackOrder' : 'OutOfStock';
  return { ourAvailability: cellOf(Number.parseFloat(ourStock.text) > 0 ? 'InStock' : whenOut) };
}

const OPTIONS = [1, 2, 3] as const;

/** The variants of one product: each one's key, with its place among them. */
type Family = { places: Map<string, number>; name?: string };

/** A row for a further picture. */
const isPicture = (line: Line) =>
  optionsOf(line).length === 0 && !line.cells.sku?.text && !line.cells.price?.text && !line.cells.name?.text;

/** Undefined unless the file has all that Shopify needs to find the variant again. */
function listingOf(line: Line, shared: Line['cells'], family: Family): Listing | undefined {
  const options = OPTIONS.map((at): [string, string] => [
    shared[`optionName${at}`]?.text ?? '',
    line.cells[`option${at}`]?.text ?? '',
  ]).filter(([name, value]) => name || value);
  const [id, title, status] = [line.cells.handle?.text, shared.name?.text, shared.status?.text];
  if (!id || !title || options.length === 0 || options.flat().includes('')) return undefined;
  family.name ??= hash('sha1', [...family.places.keys()].sort().join('\n'), 'base64url').slice(0, 16);
  return {
    layout: 'shopify',
    sku: unquoted(line.cells.sku)?.text ?? '',
    id,
    title,
    options,
    ...(status && { status: status.toLowerCase() }),
    family: family.name,
    place: [family.places.get(keyOf(line)) ?? 0, family.places.size],
  };
}

/** The product CSV. It has had two generations of headers; the older one's come first here. */
export const shopify: Layout = {
  name: 'shopify',
  marks: [
    'handle; variant price',
    'handle; variant sku',
    'url handle; price',
    'url handle; sku',
    'handle; sku; option1 value',
  ],
  columns: {
    handle: 'Handle; URL handle',
    name: 'Title',
    brand: 'Vendor',
    category: 'Type; Custom product type',
    standardCategory: 'Product category; Standardized product type',
    option1: 'Option1 value',
    optionName1: 'Option1 name',
    optionName2: 'Option2 name',
    optionName3: 'Option3 name',
    option2: 'Option2 value',
    option3: 'Option3 value',
    sku: 'Variant SKU; SKU',
    price: 'Variant Price; Price',
    cost: 'Cost per item',
    gtin: 'Variant Barcode; Barcode; Variant Barcodes; Barcodes',
    model: 'Google Shopping / MPN; Google Shopping / Manufacturer part number (MPN)',
    ourStock: 'Variant Inventory Qty; Inventory quantity',
    tracker: 'Variant Inventory Tracker; Inventory tracker',
    policy: 'Variant Inventory Policy; Continue selling when out of stock',
    image: 'Variant Image; Variant image URL',
    sharedImage: 'Image Src; Product image URL',
    status: 'Status',
  },

  // What a product's variants share stands only in the row with its title, which sorting may have moved.
  *products(lines, note) {
    const titled = new Map<string, Line['cells']>();
    const families = new Map<string, Family>();
    const { meet, skuOf } = createSkus(note);
    for (const line of lines()) {
      const { handle, sku, name, brand, category, standardCategory, sharedImage, status } = line.cells;
      const { optionName1, optionName2, optionName3 } = line.cells;
      meet(unquoted(sku), keyOf(line));
      if (handle?.text && !isPicture(line)) {
        const { places } = families.get(handle.text) ?? { places: new Map() };
        if (!places.has(keyOf(line))) places.set(keyOf(line), places.size);
        families.set(handle.text, { places });
      }
      if (handle?.text && name?.text && !titled.has(handle.text))
        titled.set(handle.text, {
          name,
          brand,
          category: firstOf(category, standardCategory),
          sharedImage,
          status,
          ...{ optionName1, optionName2, optionName3 },
        });
    }
    for (const line of lines()) {
      if (isPicture(line)) continue;
      const [{ cells }, handle] = [line, line.cells.handle?.text ?? ''];
      const shared = titled.get(handle) ?? cells;
      const { name, brand, category, sharedImage, status } = shared;
      const family = families.get(handle);
      line.listing = family && listingOf(line, shared, family);
      const variant = chosenOf(line).join(' / ');
      Object.assign(cells, stockOf(cells), {
        sku: skuOf(line, unquoted(cells.sku), keyOf(line)),
        name: name?.text && variant ? cellOf(`${name.text} - ${variant}`) : name,
        variant: firstOf(cells.variant, cellOf(variant)),
        brand,
        category,
        gtin: firstCodeOf(unquoted(cells.gtin)),
        model: unquoted(cells.model),
        image: firstOf(cells.image, sharedImage),
        archived: status && cellOf(`${/^(draft|archived)$/i.test(status.text)}`),
      });
      yield line;
    }
  },
};
