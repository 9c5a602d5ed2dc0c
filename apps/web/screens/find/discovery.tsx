import { useQuery } from '@tanstack/react-query';
import { Link } from 'wouter';
import { allOf } from '#base/paging';
import { type Reply, withQuery } from '#client';
import { api } from '../../api/api.js';
import { useProductName } from '../../api/chosen-product.js';
import { useGet } from '../../api/queries.js';
import type { Discovery, Finding } from '../../api/types.js';
import { countOf } from '../../format/numbers.js';
import { Action } from '../../ui/action.js';
import { Card, Screen } from '../../ui/layout.js';
import { ErrorNote, Loaded } from '../../ui/states.js';
import { Money, ShopLink } from '../../ui/values.js';
import { foundBy, isUnderWay, LaneProgress, LaneStatus, subjectOf } from './progress.js';
import { Proposals } from './proposals.js';

const SHOWN_OF_A_SHOP = 200;

const added = ({ created }: { created: number }) =>
  created > 0 ? `Added ${countOf(created, 'watch', 'watches')}.` : 'Already watched.';
function linked({ conflicts }: Reply<'watchFindings'>): string {
  return conflicts
    ? "That page is another product's competitor already, so nothing was changed."
    : "It is watched as the product's competitor.";
}
const byPrice = (first: Finding, second: Finding) =>
  Number(first.price ?? Infinity) - Number(second.price ?? Infinity);

function Findings({ discovery, findings }: { discovery: Discovery; findings: Finding[] }) {
  return (
    <ul className="rows">
      {findings
        .toSorted(byPrice)
        .slice(0, SHOWN_OF_A_SHOP)
        .map(({ id, title, url, price, currency, unverified }) => (
          <li key={id}>
            <div>
              <ShopLink url={url}>{title}</ShopLink>
              <p className="detail">
                <Money amount={price} currency={currency} />
                {unverified.length > 0 && ` · ${unverified.join(', ')} not stated`}
              </p>
            </div>
            <Action
              does="watchFindings"
              className="small"
              label={`Watch ${title}`}
              run={() => api.watchFindings(discovery.id, { ids: [id] })}
              done={discovery.productId ? linked : added}
            >
              Watch
            </Action>
          </li>
        ))}
      {findings.length > SHOWN_OF_A_SHOP && (
        <li className="muted">These are the {SHOWN_OF_A_SHOP} cheapest.</li>
      )}
    </ul>
  );
}

function Shops({ discovery }: { discovery: Discovery }) {
  const { id, shops } = discovery;
  const findings = useQuery({
    queryKey: ['findings', id, shops.map(({ status }) => status)],
    queryFn: () => allOf((paging) => api.listFindings(id, paging)),
    refetchInterval: false,
    placeholderData: (previous) => previous,
  });
  return (
    <>
      <ErrorNote error={findings.error} />
      <div className="side-by-side">
        {shops.map((lane) => (
          <Card key={lane.url} title={lane.shop} actions={<LaneStatus {...lane} />}>
            <LaneProgress lane={lane} />
            <Findings
              discovery={discovery}
              findings={findings.data?.filter(({ shop }) => shop === lane.shop) ?? []}
            />
          </Card>
        ))}
      </div>
    </>
  );
}

const Lanes = ({ discovery: { shops } }: { discovery: Discovery }) => (
  <Card title="Shops">
    <ul className="rows lanes">
      {shops.map((lane) => (
        <li key={lane.url}>
          <div>
            <strong>{lane.shop}</strong>
            <LaneProgress lane={lane} />
          </div>
          <LaneStatus {...lane} />
        </li>
      ))}
    </ul>
  </Card>
);

function Origin({ productId }: Pick<Discovery, 'productId'>) {
  const name = useProductName(productId);
  return (
    <>
      {productId && (
        <>
          For <Link href={`/products/${productId}`}>{name ?? 'our product'}</Link> ·{' '}
        </>
      )}
      <Link href={withQuery('/find', { productId })}>Look for something else</Link>
    </>
  );
}

export function DiscoveryScreen({ id }: { id: string }) {
  const actionsOf = (discovery: Discovery) =>
    isUnderWay(discovery) ? (
      <Action
        does="cancelDiscovery"
        run={() => api.cancelDiscovery(id)}
        done={({ status }) => (status === 'cancelled' ? 'Cancelled.' : 'It had ended already.')}
      >
        Cancel
      </Action>
    ) : (
      discovery.kind !== 'match' &&
      !discovery.productId &&
      foundBy(discovery) > 0 && (
        <Action does="watchFindings" className="primary" run={() => api.watchFindings(id)} done={added}>
          {`Watch all ${foundBy(discovery).toLocaleString()}`}
        </Action>
      )
    );
  return (
    <Loaded query={useGet('getDiscovery', [id], isUnderWay)}>
      {(discovery) => (
        <Screen
          title={subjectOf(discovery)}
          about={<Origin productId={discovery.productId} />}
          actions={actionsOf(discovery)}
        >
          {discovery.kind === 'match' ? (
            <>
              <Lanes discovery={discovery} />
              <Proposals key={discovery.status} discoveryId={id} />
            </>
          ) : (
            <Shops discovery={discovery} />
          )}
        </Screen>
      )}
    </Loaded>
  );
}
