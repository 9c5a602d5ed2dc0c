import { Link } from 'wouter';
import { useGet } from '../../api/queries.js';
import { useList } from '../../shell/current-list.js';
import { Card, Screen } from '../../ui/layout.js';
import { Items } from '../../ui/states.js';
import { Ago } from '../../ui/values.js';
import { FindForm } from './find-form.js';
import { isUnderWay, LaneStatus, subjectOf } from './progress.js';
import { Proposals } from './proposals.js';

function Recent() {
  const query = useGet('listDiscoveries', [useList().id, { limit: 6 }], ({ items }) =>
    items.some(isUnderWay),
  );
  return (
    <Card title="Recent">
      <Items query={query} none="Nothing has been looked for yet">
        {(items) => (
          <ul className="rows">
            {items.map((discovery) => (
              <li key={discovery.id}>
                <div>
                  <Link href={`/find/${discovery.id}`} className="clipped">
                    {subjectOf(discovery)}
                  </Link>
                  <p className="detail">
                    {discovery.shops.reduce((sum, { found }) => sum + found, 0).toLocaleString()} found ·{' '}
                    <Ago time={discovery.createdAt} />
                  </p>
                </div>
                <LaneStatus status={discovery.status} />
              </li>
            ))}
          </ul>
        )}
      </Items>
    </Card>
  );
}

export function Find() {
  return (
    <Screen title="Find competitors' pages">
      <div className="columns">
        <FindForm />
        <Recent />
      </div>
      <Proposals />
    </Screen>
  );
}
