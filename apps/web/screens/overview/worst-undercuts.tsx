import { Link } from 'wouter';
import { useGet } from '../../api/queries.js';
import { useList } from '../../shell/current-list.js';
import { Card } from '../../ui/layout.js';
import { Items } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import { cheapestColumn, gapColumn, nameColumn, priceColumn } from '../products/columns.js';

const COLUMNS = [nameColumn, priceColumn, cheapestColumn, gapColumn];

export function WorstUndercuts() {
  const params = { undercut: true, snoozed: false, sort: '-gap', limit: 6 };
  const query = useGet('listProducts', [useList().id, params]);
  return (
    <Card
      title="Widest gaps"
      actions={<Link href="/products?show=undercut&sort=-gap">All undercut products</Link>}
    >
      <Items query={query} none="No gap to close">
        {(items) => <Table label="Widest gaps" columns={COLUMNS} rows={items} keyOf={({ id }) => id} />}
      </Items>
    </Card>
  );
}
