import { type ComingPrice, type Listing, productSettings } from '#features/products';
import { watchSettings } from '#features/watches';
import type { ProductValues, WatchValues } from '../values.js';
import { type Page, readUrls } from './addresses.js';
import { type Cells, RowError } from './cells.js';
import type { Column } from './columns.js';
import type { Line, Role } from './layouts/layout.js';
import type { Money } from './money.js';
import {
  availability,
  code,
  cooldown,
  count,
  currencyCode,
  days,
  gtin,
  numberFor,
  packSize,
  percent,
  textFor,
  unit,
  webAddress,
  yesOrNo,
} from './values.js';

/** What one row says. A value is null if its cell is empty. */
export interface Row {
  sku: string | null | undefined;
  pages: Page[];
  ownPages: Page[];
  product: ProductValues;
  settings: WatchValues;
  comingPrices?: ComingPrice[];
  /** Our price as it is written, and any sale. */
  listed?: Pick<Listing, 'regular' | 'sale'> | undefined;
}

type Reader = Parameters<Cells['read']>[2];
const { fields } = productSettings;

/** The values that one cell gives, each with its column's role. */
const OF_PRODUCT: { [Field in keyof ProductValues]?: [Role, Reader] } = {
  name: ['name', textFor(fields.name)],
  gtin: ['gtin', gtin],
  model: ['model', textFor(fields.model)],
  brand: ['brand', textFor(fields.brand)],
  category: ['category', textFor(fields.category)],
  variant: ['variant', textFor(fields.variant)],
  stock: ['ourStock', count],
  availability: ['ourAvailability', availability],
  image: ['image', webAddress],
  storefrontUrl: ['storefrontUrl', webAddress],
  archived: ['archived', yesOrNo],
  unit: ['ourPackUnit', unit],
  vatPercent: ['vatPercent', numberFor(fields.vatPercent)],
};
const OF_WATCH: { [Field in keyof WatchValues]?: [Role, Reader] } = {
  label: ['label', textFor(watchSettings.fields.label)],
  paused: ['paused', yesOrNo],
  priority: ['priority', yesOrNo],
  quantity: ['competitorPack', numberFor(watchSettings.fields.quantity)],
  excluded: ['excluded', yesOrNo],
  inheritAlert: ['inheritAlert', yesOrNo],
  anyDrop: ['anyDrop', yesOrNo],
  dropPercent: ['dropPercent', percent],
  lowestInDays: ['lowestInDays', days],
  inStockOnly: ['inStockOnly', yesOrNo],
  cooldown: ['cooldown', cooldown],
  alertCurrency: ['alertCurrency', currencyCode],
};
const [PRODUCT_READERS, WATCH_READERS] = [Object.entries(OF_PRODUCT), Object.entries(OF_WATCH)];

/** The function that reads a line. It throws a RowError. */
export function createRowReader({ read }: Cells, money: Money, columns: Column[]) {
  const urlHeaders = columns.flatMap(({ role, header }) => (role === 'url' ? header : []));

  function valuesOf(line: Line, readers: [string, [Role, Reader]][]) {
    const values: Record<string, unknown> = {};
    for (const [field, [role, reader]] of readers) {
      const value = read(line, role, reader);
      if (value !== undefined) values[field] = value;
    }
    return values;
  }

  function productOf(line: Line): Pick<Row, 'product' | 'comingPrices' | 'listed'> {
    const comingPrices: ComingPrice[] = [];
    const product: ProductValues = valuesOf(line, PRODUCT_READERS);
    let listed: Row['listed'];
    for (const field of ['price', 'cost', 'map'] as const) {
      const { written, coming = [], listed: both } = money.ours(line, field);
      listed ??= both;
      comingPrices.push(...coming);
      if (written !== undefined) product[field] = written?.amount ?? null;
      if (written?.currency) product[`${field}Currency`] = written.currency;
    }
    const pack = read(line, 'ourPackSize', packSize);
    if (pack !== undefined) product.size = pack?.size ?? null;
    if (pack?.unit) product.unit ??= pack.unit;
    return { product, comingPrices, listed };
  }

  function settingsOf(line: Line): WatchValues {
    const settings: WatchValues = valuesOf(line, WATCH_READERS);
    for (const field of ['below', 'dropAmount'] as const) {
      const target = money.inAny(line, field, settings.alertCurrency);
      if (target !== undefined) settings[field] = target?.amount ?? null;
      if (target?.currency) settings.alertCurrency = target.currency;
    }
    return settings;
  }

  return function readRow(line: Line): Row {
    if (line.isShifted)
      throw new RowError(
        'The row has more cells than the header. Put quotes around a value that holds the delimiter.',
      );
    return {
      sku: read(line, 'sku', code),
      pages: line.urls.flatMap((cell, at) => read(line, 'url', readUrls, cell, urlHeaders[at]) ?? []),
      ownPages: read(line, 'ownUrl', readUrls) ?? [],
      ...productOf(line),
      settings: settingsOf(line),
    };
  };
}
