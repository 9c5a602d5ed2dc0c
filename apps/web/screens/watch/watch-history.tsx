import { useGet } from '../../api/queries.js';
import type { PricePoint, Watch } from '../../api/types.js';
import { Chart } from '../../chart/chart.js';
import { formatDateTime } from '../../format/time.js';
import { stockName } from '../../format/words.js';
import { Card } from '../../ui/layout.js';
import { ErrorNote, Loaded } from '../../ui/states.js';
import { type Column, Table } from '../../ui/table.js';
import { Badge, Money } from '../../ui/values.js';

const MAX_CHANGES = 200;

const COLUMNS: Column<PricePoint>[] = [
  { name: 'When', kind: 'main', cell: ({ observedAt }) => formatDateTime(observedAt) },
  {
    name: 'Stock',
    cell: ({ availability, misread }) =>
      misread ? <Badge tone="warn">Misread</Badge> : stockName(availability),
  },
  {
    name: 'Price',
    kind: 'number',
    cell: ({ price, currency }) => <Money amount={price} currency={currency} />,
  },
];

export function WatchHistory({ watch: { id, shop, latest, review, status, dueAt } }: { watch: Watch }) {
  const until = status === 'ok' && dueAt && !review ? null : (review ? review.previous : latest)?.observedAt;
  const history = useGet('listWatchHistory', [id, { limit: MAX_CHANGES }]);
  const events = useGet('listEvents', [{ watchId: id, limit: MAX_CHANGES }]);
  return (
    <Card
      title="Price history"
      about={history.data?.next && `The last ${MAX_CHANGES} changes. The export has all.`}
    >
      <ErrorNote error={history.error ? null : events.error} />
      <Loaded query={history}>
        {({ items }) => (
          <>
            <Chart
              lines={[
                { key: id, name: shop, until, points: items.filter(({ misread }) => !misread).toReversed() },
              ]}
              events={events.data?.items ?? []}
              currency={latest?.currency ?? null}
              fromMs={0}
              toMs={history.dataUpdatedAt}
            />
            {items.length > 0 && (
              <details>
                <summary>The changes as a table</summary>
                <Table label="Changes" columns={COLUMNS} rows={items} />
              </details>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}
