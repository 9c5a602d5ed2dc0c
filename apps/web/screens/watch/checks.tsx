import type { ItemOf } from '#client';
import { usePages } from '../../api/pages.js';
import { formatDateTime } from '../../format/time.js';
import { TIERS } from '../../format/words.js';
import { Card } from '../../ui/layout.js';
import { type Column, Rows } from '../../ui/table.js';
import { Money, None, Status } from '../../ui/values.js';

const COLUMNS: Column<ItemOf<'listChecks'>>[] = [
  {
    name: 'When',
    kind: 'main',
    cell: ({ checkedAt, reason }) => (
      <>
        {formatDateTime(checkedAt)}
        <p className="detail">{reason}</p>
      </>
    ),
  },
  { name: 'Status', cell: ({ status }) => <Status status={status} /> },
  { name: 'Read', cell: ({ tier }) => (tier ? TIERS[tier].name : <None />) },
  {
    name: 'Price',
    kind: 'number',
    cell: ({ price, currency }) => <Money amount={price} currency={currency} />,
  },
];

export function Checks({ watchId }: { watchId: string }) {
  const { query, paging } = usePages('listChecks', [watchId], 10);
  return (
    <Card title="Recent checks">
      <Rows
        label="Recent checks"
        of={['check']}
        columns={COLUMNS}
        query={query}
        paging={paging}
        none="No recent checks"
      />
    </Card>
  );
}
