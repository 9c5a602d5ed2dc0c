import { Link } from 'wouter';
import { withQuery } from '#client';
import { useGet } from '../../api/queries.js';
import type { Summary } from '../../api/types.js';
import { countOf } from '../../format/numbers.js';
import { useList } from '../../shell/current-list.js';
import { Card } from '../../ui/layout.js';
import { Rows } from '../../ui/table.js';
import { cheapestColumn, gapColumn, nameColumn, priceColumn } from '../products/columns.js';
import { useGroups } from '../products/groups.js';

const COLUMNS = [nameColumn, priceColumn, cheapestColumn, gapColumn];

export function WorstUndercuts({ summary: { snoozed, compared } }: { summary: Summary }) {
  const groups = useGroups();
  const none =
    snoozed > 0
      ? `${countOf(snoozed, 'undercut product is', 'undercut products are')} snoozed`
      : compared > 0
        ? 'No gap to close'
        : 'Nothing is compared yet';
  const params = { ...groups, undercut: true, snoozed: false, sort: '-gap', limit: 6 };
  const query = useGet('listProducts', [useList().id, params]);
  return (
    <Card
      title="Widest gaps"
      actions={
        <Link href={withQuery('/products', { ...groups, show: 'undercut' })}>All undercut products</Link>
      }
    >
      <Rows label="Widest gaps" columns={COLUMNS} query={query} none={none} />
    </Card>
  );
}
