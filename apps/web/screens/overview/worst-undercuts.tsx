import { Link } from 'wouter';
import { useGet } from '../../api/queries.js';
import type { Listed, Product } from '../../api/types.js';
import { useList } from '../../shell/current-list.js';
import { Card } from '../../ui/layout.js';
import { Empty, Loaded } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import { cheapestColumn, gapColumn, nameColumn, priceColumn } from '../products/columns.js';

const COLUMNS = [nameColumn, priceColumn, cheapestColumn, gapColumn];

export function WorstUndercuts() {
  const params = { undercut: true, snoozed: false, sort: '-gap', limit: 6 };
  const query = useGet<Listed<Product>>(`${useList().listPath}/products`, params);
  return (
    <Card
      title="Widest gaps"
      actions={<Link href="/products?show=undercut&sort=-gap">All undercut products</Link>}
    >
      <Loaded query={query}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty title="No gap to close" />
          ) : (
            <Table label="Widest gaps" columns={COLUMNS} rows={items} keyOf={({ id }) => id} />
          )
        }
      </Loaded>
    </Card>
  );
}
