import { useQuery } from '@tanstack/react-query';
import { Link } from 'wouter';
import { useGet } from '../../api/queries.js';
import { get, post } from '../../api/request.js';
import type { Discovery, Finding, Listed } from '../../api/types.js';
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

async function allFindings(path: string): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (let cursor: string | null = ''; cursor !== null; ) {
    const page: Listed<Finding> = await get(`${path}/findings`, { limit: 1000, cursor });
    findings.push(...page.items);
    cursor = page.next;
  }
  return findings;
}

function Findings({ path, findings }: { path: string; findings: Finding[] }) {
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
              run={() => post<{ created: number }>(`${path}/watches`, { ids: [id] })}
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
  const path = `/discoveries/${id}`;
  const findings = useQuery({
    queryKey: [path, shops.map(({ status }) => status)],
    queryFn: () => allFindings(path),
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
            <Findings path={path} findings={findings.data?.filter(({ shop }) => shop === lane.shop) ?? []} />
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
  const path = `/discoveries/${id}`;
  const actionsOf = (discovery: Discovery) =>
    isUnderWay(discovery) ? (
      <Action run={() => post(`${path}/cancel`)} done="Cancelled.">
        Cancel
      </Action>
    ) : (
      discovery.kind !== 'match' &&
      discovery.shops.some(({ found }) => found > 0) && (
        <Action className="primary" run={() => post<{ created: number }>(`${path}/watches`)} done={added}>
          Watch all
        </Action>
      )
    );
  return (
    <Loaded query={useGet<Discovery>(path, {}, isUnderWay)}>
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
