import type { SheetField } from '#features/catalogue';
import type { ImportResult } from '../../api/types.js';
import { Choice } from '../../ui/filters.js';
import type { Options } from '../../ui/options.js';
import { type Column, Table } from '../../ui/table.js';

const FIELD_NAMES: Record<SheetField, string> = {
  url: "Competitor's URL",
  sku: 'SKU',
  name: 'Product name',
  price: 'Our price',
  brand: 'Brand',
  category: 'Category',
  gtin: 'GTIN',
  model: 'Model number',
  cost: 'Cost',
  map: 'Minimum advertised price',
  ownUrl: 'URL of our own page',
  label: 'Label of the watch',
  below: 'Alert below',
  dropPercent: 'Alert: down by percent',
  dropAmount: 'Alert: down by amount',
  lowestInDays: 'Alert: lowest in days',
  inStockOnly: 'Alert: only in stock',
  cooldown: 'Alert: time between',
  alertCurrency: 'Alert: currency',
  anyDrop: 'Alert: on any drop',
  inheritAlert: 'Alert: on top of the watchlist’s',
  currency: 'Currency of the row’s amounts',
  priceCurrency: 'Currency of our price alone',
  costCurrency: 'Currency of the cost',
  mapCurrency: 'Currency of the minimum',
  paused: 'Paused',
  priority: 'Checked first',
  ourPackSize: 'Size of our pack',
  ourPackUnit: 'Unit of our pack',
  vatPercent: 'VAT rate of the product',
  competitorPack: "Competitor's pack, in our units",
  excluded: 'Excluded from the position',
};
const OPTIONS: Options = [['', 'Ignore'], ...Object.entries(FIELD_NAMES)];

/** Headers with their fields; null ignores a column. */
export type Mapped = Record<string, string | null>;

interface Props {
  columns: ImportResult['columns'];
  mapping: Mapped;
  onChange: (mapping: Mapped) => void;
}

export function Mapping({ columns, mapping, onChange }: Props) {
  const table: Column<Props['columns'][number]>[] = [
    {
      name: 'In the file',
      kind: 'main',
      cell: ({ header, sample }) => (
        <>
          {header}
          <p className="detail">{sample}</p>
        </>
      ),
    },
    {
      name: 'Holds',
      cell: ({ header, field }) => (
        <Choice
          label={`Field for ${header}`}
          value={(Object.hasOwn(mapping, header) ? mapping[header] : field) ?? ''}
          options={OPTIONS}
          onChange={(chosen) => onChange({ ...mapping, [header]: chosen || null })}
        />
      ),
    },
  ];
  return <Table label="Columns" columns={table} rows={columns} keyOf={({ header }) => header} />;
}
