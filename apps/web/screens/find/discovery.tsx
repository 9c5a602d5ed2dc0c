import { useQuery } from '@tanstack/react-query';
import { Link } from 'wouter';
import { allOf } from '#base/paging';
import { api } from '../../api/api.js';
import { useGet } from '../../api/queries.js';
import type { Discovery, Finding } from '../../api/types.js';
import { countOf } from '../../format/numbers.js';
import { Action } from '../../ui/action.js';
import { Card, Screen } from '../../ui/layout.js';
import { ErrorNote, Loaded } from '../../ui/states.js';
import { Money, ShopLink } from '../../ui/values.js';
import { isUnderWay, LaneProgress, LaneStatus, subjectOf } from './progress.js';
import { Proposals } from './proposals.js';

const SHOWN_OF_A_SHOP = 200;

const added = ({ created }: { created: number }) =>
  created > 0 ? `Added ${countOf(created, 'watch', 'watches')}.` : 'Already watched.';
const byPrice = (first: Finding, second: Finding) =>
  Number(first.price ?? Infinity) - Number(second.price ?? Infinity);

function Findings({ discoveryId, findings }: { discoveryId: string; findings: Finding[] }) {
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
              className="small"
              label={`Watch ${title}`}
              run={() => api.watchFindings(discoveryId, { ids: [id] })}
              done={added}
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

function Shops({ discovery: { id, shops } }: { discovery: Discovery }) {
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
          <Card key={lane.url} title={lane.shop} actions={<LaneStatus status={lane.status} />}>
            <LaneProgress lane={lane} />
            <Findings
              discoveryId={id}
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
          <LaneStatus status={lane.status} />
        </li>
      ))}
    </ul>
  </Card>
);

export function DiscoveryScreen({ id }: { id: string }) {
  const actionsOf = (discovery: Discovery) =>
    isUnderWay(discovery) ? (
      <Action run={() => api.cancelDiscovery(id)} done="Cancelled.">
        Cancel
      </Action>
    ) : (
      discovery.kind !== 'match' &&
      discovery.shops.some(({ found }) => found > 0) && (
        <Action className="primary" run={() => api.watchFindings(id)} done={added}>
          Watch all
        </Action>
      )
    );
  return (
    <Loaded query={useGet('getDiscovery', [id], isUnderWay)}>
      {(discovery) => (
        <Screen
          title={subjectOf(discovery)}
          about={<Link href="/find">Look for something else</Link>}
          actions={actionsOf(discovery)}
        >
          {discovery.kind === 'match' ? (
            <>
              <Lanes discovery={discovery} />
              <Proposals key={discovery.status} />
            </>
          ) : (
            <Shops discovery={discovery} />
          )}
        </Screen>
      )}
    </Loaded>
  );
}
