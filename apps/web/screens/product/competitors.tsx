import { Link } from 'wouter';
import { api } from '../../api/api.js';
import type { Competitor, Product } from '../../api/types.js';
import { formatDateTime } from '../../format/time.js';
import { stockName } from '../../format/words.js';
import { useList } from '../../shell/current-list.js';
import { Action, ButtonLink } from '../../ui/action.js';
import { Card } from '../../ui/layout.js';
import { Empty } from '../../ui/states.js';
import { type Column, Table } from '../../ui/table.js';
import { Ago, Badge, LastSeen, Money, None, ShopLink } from '../../ui/values.js';

/** Where each cause can be mended. */
const IN_THE_TERMS = ['net-price', 'gross-price', 'unknown-shipping', 'no-rate'];
const ON_THE_WATCH = ['other-product', 'other-pack', 'implausible', 'doubtful'];

function Standing({ competitor }: { competitor: Competitor }) {
  const { watchId, shop, leftOut, stockUnknown, belowMap, flapping, paused, countsUntil } = competitor;
  const { shopsWithoutSecrets } = useList();
  return (
    <>
      <span className="badges">
        {leftOut ? <Badge>Left out</Badge> : <Badge tone="good">Counts</Badge>}
        {(paused || countsUntil) && <Badge tone="warn">Paused</Badge>}
        {stockUnknown && <Badge tone="warn">Stock unknown</Badge>}
        {shopsWithoutSecrets.includes(shop) && <Badge tone="warn">Without the market's secrets</Badge>}
        {flapping && <Badge tone="warn">Keeps alternating</Badge>}
        {belowMap && <Badge tone="bad">Under the minimum</Badge>}
      </span>
      {countsUntil && <p className="detail">Its last price counts until {formatDateTime(countsUntil)}.</p>}
      {leftOut && (
        <p className="detail">
          {leftOut.reason}{' '}
          {IN_THE_TERMS.includes(leftOut.code) && <Link href="/comparison">Open the terms</Link>}
          {ON_THE_WATCH.includes(leftOut.code) && <Link href={`/watches/${watchId}`}>Have a look</Link>}
        </p>
      )}
    </>
  );
}

function Exclude({ competitor: { watchId, shop, excluded } }: { competitor: Competitor }) {
  const verb = excluded ? 'Include' : 'Exclude';
  return (
    <Action
      does="editWatch"
      className="small"
      label={`${verb} ${shop}`}
      run={() => api.editWatch(watchId, { excluded: !excluded })}
      done={excluded ? `${shop} is compared again.` : `${shop} is still watched, but not compared.`}
    >
      {verb}
    </Action>
  );
}

const hasLapsed = ({ status, leftOut }: Competitor) => status !== 'ok' || leftOut?.code === 'stale';

const columnsIn = (currency: string | null): Column<Competitor>[] => [
  {
    name: 'Competitor',
    kind: 'main',
    cell: ({ watchId, shop, label, url, seller }) => (
      <>
        <Link href={`/watches/${watchId}`}>{shop}</Link>
        <p className="detail">
          <ShopLink url={url}>{label || 'Open the page'}</ShopLink>
        </p>
        {seller && <p className="detail">Sold by {seller}</p>}
      </>
    ),
  },
  {
    name: 'Its price',
    kind: 'number',
    cell: (one) => (
      <>
        <Money amount={one.price} currency={one.currency} />
        {one.couponPrice && (
          <p className="detail">
            <Money amount={one.couponPrice} currency={one.currency} /> with a code
          </p>
        )}
        {hasLapsed(one) && one.observedAt && <LastSeen time={one.observedAt} />}
      </>
    ),
  },
  {
    name: 'Comparable',
    kind: 'remark',
    cell: ({ comparablePrice, adjustments }) => (
      <>
        <strong>
          <Money amount={comparablePrice} currency={currency} />
        </strong>
        {adjustments.map(({ note }) => (
          <p key={note} className="detail">
            {note}
          </p>
        ))}
      </>
    ),
  },
  {
    name: 'Stock',
    cell: (one) => (one.availability && !hasLapsed(one) ? stockName(one.availability) : <None />),
  },
  { name: 'In the comparison', kind: 'remark', cell: (competitor) => <Standing competitor={competitor} /> },
  { name: 'Read', kind: 'number', cell: ({ observedAt }) => <Ago time={observedAt} /> },
  { name: 'Actions', kind: 'buttons', cell: (competitor) => <Exclude competitor={competitor} /> },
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
        columns={columnsIn(position.currency)}
        rows={position.competitors}
        keyOf={({ watchId }) => watchId}
        none={<Empty title="No competitor yet" text="Add the URL of this product in another shop." />}
      />
    </Card>
  );
}
