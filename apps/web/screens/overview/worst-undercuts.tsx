import { Link } from 'wouter';
import { useGet } from '../../api/queries.js';
import { useList } from '../../shell/current-list.js';
import { Card } from '../../ui/layout.js';
import { Rows } from '../../ui/table.js';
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
      <Rows label="Widest gaps" columns={COLUMNS} query={query} none="No gap to close" />
    </Card>
  );
}
