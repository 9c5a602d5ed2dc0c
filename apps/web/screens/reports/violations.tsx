import type { ItemOf } from '#client';
import { api, download } from '../../api/api.js';
import { usePages } from '../../api/pages.js';
import { useGet } from '../../api/queries.js';
import { formatMoney } from '../../format/numbers.js';
import { formatDateTime } from '../../format/time.js';
import { useList } from '../../shell/current-list.js';
import { Action } from '../../ui/action.js';
import { useFilters } from '../../ui/filters.js';
import { type Column, Rows, Table } from '../../ui/table.js';
import { Ago, Badge, Money, ShopLink } from '../../ui/values.js';
import { productColumn } from '../pricing/columns.js';
import type { Filter } from './reports.js';

type Violation = ItemOf<'listViolations'>;

const SELLERS_SHOWN = 10;
const HASH_SHOWN = 12;

const sellerOf = ({ shop, seller }: Pick<Violation, 'shop' | 'seller'>) =>
  seller ? `${seller} at ${shop}` : shop;

function Evidence({ violation: { id, sku, shop, evidence, evidenceError } }: { violation: Violation }) {
  if (!evidence) return <span className="muted">{evidenceError ?? 'Being fetched'}</span>;
  const isKept = Date.parse(evidence.keptUntil) > Date.now();
  return (
    <>
      {isKept && (
        <Action
          does="getEvidence"
          className="link"
          label={`Download the page of ${sku} at ${shop}`}
          run={async () => download(await (await api.getEvidence(id)).blob(), `${shop} ${sku}.html.txt`)}
          done="The page is in your downloads, as text."
        >
          Download the page
        </Action>
      )}
      <p className="detail" title={evidence.sha256}>
        {`${formatDateTime(evidence.fetchedAt)}, SHA-256 ${evidence.sha256.slice(0, HASH_SHOWN)}…`}
      </p>
      <p className="detail">
        {isKept ? `Kept until ${formatDateTime(evidence.keptUntil)}` : 'No longer kept'}
      </p>
      {evidenceError && <p className="detail warn">{evidenceError}</p>}
    </>
  );
}

const COLUMNS: Column<Violation>[] = [
  productColumn,
  { name: 'Seller', cell: (one) => <ShopLink url={one.url}>{sellerOf(one)}</ShopLink> },
  {
    name: 'Lowest price',
    kind: 'number',
    cell: ({ lowestPrice, map, currency }) => (
      <>
        <Money amount={lowestPrice} currency={currency} />
        <p className="detail">Minimum {formatMoney(map, currency)}</p>
      </>
    ),
  },
  {
    name: 'From, to',
    kind: 'number',
    cell: ({ startedAt, endedAt }) => (
      <>
        {formatDateTime(startedAt)}
        <p>{endedAt ? formatDateTime(endedAt) : <Badge tone="bad">Running</Badge>}</p>
      </>
    ),
  },
  { name: 'Evidence', kind: 'remark', cell: (violation) => <Evidence violation={violation} /> },
];

export function Violations({ filter }: { filter: Filter }) {
  const [{ id }, { set }] = [useList(), useFilters()];
  const sellers = useGet('listViolators', [id, filter]).data?.items ?? [];
  const { query, paging } = usePages('listViolations', [id, filter]);
  const bySeller: Column<ItemOf<'listViolators'>>[] = [
    {
      name: 'Seller',
      kind: 'main',
      cell: (one) => (
        <button
          type="button"
          className="link"
          title="Show only this shop"
          onClick={() => set('competitor', one.shop)}
        >
          {sellerOf(one)}
        </button>
      ),
    },
    { name: 'Violations', kind: 'number', cell: ({ violations }) => violations.toLocaleString() },
    { name: 'Running', kind: 'number', cell: ({ running }) => running.toLocaleString() },
    { name: 'Last begun', kind: 'number', cell: ({ lastStartedAt }) => <Ago time={lastStartedAt} /> },
  ];
  return (
    <>
      <Table label="By seller" columns={bySeller} rows={sellers} most={SELLERS_SHOWN} />
      <Rows
        label="Violations"
        of={['violation']}
        columns={COLUMNS}
        query={query}
        paging={paging}
        none="Nobody was under the minimum in this period"
      />
    </>
  );
}
