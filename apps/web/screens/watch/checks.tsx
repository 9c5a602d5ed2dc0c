import { usePages } from '../../api/queries.js';
import type { Tier, Watch } from '../../api/types.js';
import { formatDateTime } from '../../format/time.js';
import { TIERS } from '../../format/words.js';
import { Card } from '../../ui/layout.js';
import { Empty, Loaded } from '../../ui/states.js';
import { type Column, Pager, Table } from '../../ui/table.js';
import { Money, None, Status } from '../../ui/values.js';

interface Check extends Pick<Watch, 'status' | 'reason'> {
  checkedAt: string;
  tier: Tier | null;
  price: string | null;
  currency: string | null;
}

const COLUMNS: Column<Check>[] = [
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
  const { query, paging } = usePages<Check>(`/watches/${watchId}/checks`, {}, 10);
  return (
    <Card title="Recent checks">
      <Loaded query={query}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty title="No recent checks" />
          ) : (
            <Table label="Recent checks" columns={COLUMNS} rows={items} />
          )
        }
      </Loaded>
      <Pager paging={paging} />
    </Card>
  );
}
