import { Link } from 'wouter';
import type { Competitor, Product } from '../../api/types.js';
import { stockName } from '../../format/words.js';
import { useList } from '../../shell/current-list.js';
import { ButtonLink } from '../../ui/action.js';
import { Card } from '../../ui/layout.js';
import { Empty } from '../../ui/states.js';
import { type Column, Table } from '../../ui/table.js';
import { Ago, Badge, LastSeen, Money, None, ShopLink } from '../../ui/values.js';

function Standing({
  competitor: { shop, leftOut, stockUnknown, belowMap, flapping },
}: {
  competitor: Competitor;
}) {
  const { shopsWithoutSecrets } = useList();
  return (
    <span className="badges">
      {leftOut ? <Badge>Left out</Badge> : <Badge tone="good">Counts</Badge>}
      {stockUnknown && <Badge tone="warn">Stock unknown</Badge>}
      {shopsWithoutSecrets.includes(shop) && <Badge tone="warn">Without the market's secrets</Badge>}
      {flapping && <Badge tone="warn">Keeps alternating</Badge>}
      {belowMap && <Badge tone="bad">Under the minimum</Badge>}
      {leftOut && <span className="muted">{leftOut.reason}</span>}
    </span>
  );
}

const hasLapsed = ({ status, leftOut }: Competitor) => status !== 'ok' || leftOut?.code === 'stale';

const COLUMNS: Column<Competitor>[] = [
  {
    name: 'Competitor',
    kind: 'main',
    cell: ({ watchId, shop, label, url }) => (
      <>
        <Link href={`/watches/${watchId}`}>{shop}</Link>
        <p className="detail">
          <ShopLink url={url}>{label || 'Open the page'}</ShopLink>
        </p>
      </>
    ),
  },
  {
    name: 'Price',
    kind: 'number',
    cell: (one) => (
      <>
        <Money amount={one.price} currency={one.currency} />
        {hasLapsed(one) && one.observedAt && <LastSeen time={one.observedAt} />}
      </>
    ),
  },
  {
    name: 'Stock',
    cell: (one) => (one.availability && !hasLapsed(one) ? stockName(one.availability) : <None />),
  },
  { name: 'In the comparison', cell: (competitor) => <Standing competitor={competitor} /> },
  { name: 'Read', kind: 'number', cell: ({ observedAt }) => <Ago time={observedAt} /> },
];

export function Competitors({ product: { id, position } }: { product: Product }) {
  const add = (
    <ButtonLink does="addWatch" href={`/watches/new?product=${id}`}>
      Add a competitor
    </ButtonLink>
  );
  return (
    <Card title="Competitors" actions={add}>
      <Table
        label="Competitors"
        columns={COLUMNS}
        rows={position.competitors}
        keyOf={({ watchId }) => watchId}
        none={<Empty title="No competitor yet" text="Add the URL of this product in another shop." />}
      />
    </Card>
  );
}
