import type { ItemOf } from '#client';
import { usePages } from '../../api/pages.js';
import { formatDateTime } from '../../format/time.js';
import { useList } from '../../shell/current-list.js';
import { type Column, Rows } from '../../ui/table.js';
import { Money } from '../../ui/values.js';
import { productColumn } from '../pricing/columns.js';
import type { Filter } from './reports.js';

const COLUMNS: Column<ItemOf<'listCuts'>>[] = [
  productColumn,
  { name: 'When', kind: 'number', cell: ({ at }) => formatDateTime(at) },
  {
    name: 'From',
    kind: 'number',
    cell: ({ previousPrice, currency }) => <Money amount={previousPrice} currency={currency} />,
  },
  { name: 'To', kind: 'number', cell: ({ price, currency }) => <Money amount={price} currency={currency} /> },
  {
    name: 'Lowest of the 30 days before',
    kind: 'number',
    cell: ({ lowestPrice30Days, currency, isComplete }) => (
      <>
        <Money amount={lowestPrice30Days} currency={currency} />
        {!isComplete && <p className="detail warn">Not all 30 days are known</p>}
      </>
    ),
  },
];

export function Cuts({ filter }: { filter: Filter }) {
  const { query, paging } = usePages('listCuts', [useList().id, filter]);
  return (
    <Rows
      label="Our cuts"
      of={['cut']}
      columns={COLUMNS}
      query={query}
      paging={paging}
      none="We have cut no price in this period"
    />
  );
}
