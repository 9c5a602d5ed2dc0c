import type { Cell } from '#base/tables';
import { createSkus } from './keys.js';
import { cellOf, firstOf, type Layout, type Line, optionsOf } from './layout.js';

/** A draft, a private product or switched-off variation, and one that waits for review. */
const UNPUBLISHED = /^(-1|0|2)$/;

/** Lists have commas between their values, and a backslash before a comma within one. */
const firstIn = (cell: Cell | undefined) =>
  cell && cellOf(cell.text.split(/(?<!\\),\s/)[0]?.replaceAll('\\,', ','));

const isRange = ({ cells }: Line) => /\b(variable|grouped)\b/.test(cells.type?.text ?? '');

const attribute = (number: number) =>
  `Attribute ${number} value(s); Attribut ${number} Wert(e); Valeur(s) de l'attribut ${number}; Valor(es) del atributo ${number}`;

/** The CSV of Products > Export, whose headers are in the shop's language: English, German, French or Spanish. */
export const woocommerce: Layout = {
  name: 'woocommerce',
  marks: [
    'regular price; type; !price',
    'regular price; sale price; !price',
    'regularer preis; typ',
    'tarif regulier; type',
    'precio normal; tipo',
  ],
  columns: {
    id: 'ID',
    type: 'Type; Typ; Tipo',
    sku: 'SKU; Artikelnummer; UGS',
    name: 'Name; Nom; Nombre',
    gtin: 'GTIN, UPC, EAN, or ISBN; GTIN, UPC, EAN oder ISBN; GTIN, UPC, EAN ou ISBN; GTIN, UPC, EAN o ISBN',
    status: 'Published; Veröffentlicht; Publié; Publicado',
    price: 'Regular price; Regulärer Preis; Tarif régulier; Precio normal',
    salePrice: 'Sale price; Angebotspreis; Tarif promo; Precio rebajado',
    saleStart:
      'Date sale price starts; Datum, an dem Angebotspreis beginnt; Date de début de promo; Día en que empieza el precio rebajado',
    saleEnd:
      'Date sale price ends; Datum, an dem Angebotspreis endet; Date de fin de promo; Día en que termina el precio rebajado',
    cost: 'Cost of goods; Meta: _wc_cog_cost',
    ourAvailability: 'In stock?; Vorrätig?; En stock ?; ¿En inventario?; ¿Existencias?',
    ourStock: 'Stock; Bestand; Lager; Inventario',
    category: 'Categories; Kategorien; Categorías',
    brand: 'Brands; Marken; Marques; Marcas',
    image: 'Images; Bilder; Imágenes',
    parent: 'Parent; Übergeordnetes Produkt; Superior',
    option1: attribute(1),
    option2: attribute(2),
    option3: attribute(3),
    option4: attribute(4),
    option5: attribute(5),
  },

  *products(lines, note) {
    const keyOf = ({ id }: Line['cells']) => (id?.text ? `id:${id.text}` : '');
    const parents = new Map<string, Line['cells']>();
    const { meet, skuOf } = createSkus(note);
    for (const line of lines()) {
      const { sku, name, brand, category, image, status } = line.cells;
      if (!isRange(line)) meet(sku, keyOf(line.cells));
      for (const key of isRange(line) ? [sku?.text, keyOf(line.cells)] : [])
        if (key) parents.set(key, { name, brand, category, image, status });
    }
    for (const line of lines()) {
      const { cells, row } = line;
      if (isRange(line)) {
        note('A variable or grouped product has no price of its own, so only its parts are products', row);
        continue;
      }
      const parent = parents.get(cells.parent?.text ?? '') ?? {};
      const variant = /\bvariation\b/.test(cells.type?.text ?? '') ? optionsOf(line).join(', ') : '';
      const name = firstOf(cells.name, parent.name);
      line.listing = {
        layout: 'woocommerce',
        sku: cells.sku?.text ?? '',
        ...(cells.id?.text && { id: cells.id.text }),
      };
      Object.assign(cells, {
        sku: skuOf(line, cells.sku, keyOf(cells)),
        // With three options or more, WooCommerce leaves them out of the name.
        name:
          variant && name?.text && name.text === parent.name?.text
            ? cellOf(`${name.text} - ${variant}`)
            : name,
        variant: firstOf(cells.variant, cellOf(variant)),
        brand: firstIn(firstOf(cells.brand, parent.brand)),
        category: firstIn(firstOf(cells.category, parent.category)),
        image: firstIn(firstOf(cells.image, parent.image)),
        ourStock: cells.ourStock?.text === 'parent' ? undefined : cells.ourStock,
        archived:
          cells.status &&
          cellOf(`${[cells, parent].some(({ status }) => UNPUBLISHED.test(status?.text ?? ''))}`),
      });
      yield line;
    }
  },
};
