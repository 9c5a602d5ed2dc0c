import { Link } from 'wouter';
import type { Competitor, Product } from '../../api/types.js';
import { stockName } from '../../format/words.js';
import { useList } from '../../shell/current-list.js';
import { Card } from '../../ui/layout.js';
import { Empty } from '../../ui/states.js';
import { type Column, Table } from '../../ui/table.js';
import { Ago, Badge, Money, None, ShopLink } from '../../ui/values.js';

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
    cell: ({ price, currency }) => <Money amount={price} currency={currency} />,
  },
  { name: 'Stock', cell: ({ availability }) => (availability ? stockName(availability) : <None />) },
  { name: 'In the comparison', cell: (competitor) => <Standing competitor={competitor} /> },
  { name: 'Read', kind: 'number', cell: ({ observedAt }) => <Ago time={observedAt} /> },
];

export function Competitors({ product: { id, position } }: { product: Product }) {
  const add = (
    <Link href={`/watches/new?product=${id}`} className="button">
      Add a competitor
    </Link>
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
