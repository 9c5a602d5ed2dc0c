import { Link } from 'wouter';
import type { Input, Reply } from '#client';
import { api } from '../../api/api.js';
import { usePages } from '../../api/queries.js';
import type { Proposal } from '../../api/types.js';
import { countOf } from '../../format/numbers.js';
import { useList } from '../../shell/current-list.js';
import { Action } from '../../ui/action.js';
import { Card } from '../../ui/layout.js';
import { Items } from '../../ui/states.js';
import { type Column, Pager, Table } from '../../ui/table.js';
import { Badge, Money, None, ShopLink } from '../../ui/values.js';

/** The lowest score of a match by GTIN or by the exact model number. */
const SURE_SCORE = 0.85;

function Decide({
  decision,
  which,
  label,
  children,
}: {
  decision: 'accept' | 'reject';
  which: Omit<Input<'decideProposals'>, 'decision'>;
  label?: string;
  children: string;
}) {
  const list = useList();
  const said = ({ decided, conflicts }: Reply<'decideProposals'>) =>
    `${decision === 'accept' ? 'Accepted' : 'Rejected'} ${countOf(decided, 'proposal')}.${conflicts.length > 0 ? ` ${countOf(conflicts.length, 'page is', 'pages are')} another product's already.` : ''}`;
  return (
    <Action
      className="small"
      label={label}
      run={() => api.decideProposals(list.id, { decision, ...which })}
      done={said}
    >
      {children}
    </Action>
  );
}

function Offer({ proposal: { id, title, url, price, currency, score, reason } }: { proposal: Proposal }) {
  return (
    <div className="proposal">
      <ShopLink url={url}>{title}</ShopLink>
      <p>
        <Money amount={price} currency={currency} />{' '}
        <Badge tone={score >= SURE_SCORE ? 'good' : 'warn'}>{Math.round(100 * score)}% match</Badge>
      </p>
      <p className="detail">{reason}</p>
      <div className="actions">
        <Decide decision="accept" which={{ ids: [id] }} label={`Accept ${title}`}>
          Accept
        </Decide>
        <Decide decision="reject" which={{ ids: [id] }} label={`Reject ${title}`}>
          Reject
        </Decide>
      </div>
    </div>
  );
}

/** A row for each of our products, and a column for each shop. */
function Comparison({ proposals }: { proposals: Proposal[] }) {
  const list = useList();
  const rows = [...new Map(proposals.map((one) => [one.productId, one])).values()];
  const columns: Column<Proposal>[] = [
    {
      name: 'Our product',
      kind: 'prose',
      cell: ({ productId, product }) => (
        <>
          <Link href={`/products/${productId}`}>{product?.name ?? product?.sku}</Link>
          <p className="detail">
            {product?.sku} · <Money amount={product?.price} currency={list.currency} />
          </p>
        </>
      ),
    },
    ...[...new Set(proposals.map(({ shop }) => shop))].sort().map(
      (shop): Column<Proposal> => ({
        name: shop,
        kind: 'prose',
        cell({ productId }) {
          const offers = proposals
            .filter((one) => one.shop === shop && one.productId === productId)
            .sort((a, b) => b.score - a.score);
          return offers.length > 0 ? offers.map((one) => <Offer key={one.id} proposal={one} />) : <None />;
        },
      }),
    ),
  ];
  return (
    <div className="comparison">
      <Table label="Proposed matches" columns={columns} rows={rows} keyOf={({ productId }) => productId} />
    </div>
  );
}

export function Proposals() {
  const { query, paging } = usePages('listProposals', [useList().id], 100);
  const actions = !!query.data?.items.length && (
    <>
      {query.data.items.some(({ score }) => score >= SURE_SCORE) && (
        <Decide decision="accept" which={{ filter: { minScore: SURE_SCORE } }}>
          Accept all by GTIN or model
        </Decide>
      )}
      <Decide decision="accept" which={{ filter: {} }}>
        Accept the best of each
      </Decide>
      <Decide decision="reject" which={{ ids: query.data.items.map(({ id }) => id) }}>
        Reject these
      </Decide>
    </>
  );
  return (
    <Card
      title="Proposed matches"
      about="An accepted one is watched. A rejected one does not return."
      actions={actions}
    >
      <Items query={query} none="No proposal is open">
        {(items) => <Comparison proposals={items} />}
      </Items>
      <Pager paging={paging} />
    </Card>
  );
}
