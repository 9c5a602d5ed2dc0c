import { Link } from 'wouter';
import { useGet } from '../../api/queries.js';
import { STATUSES, watchName } from '../../format/words.js';
import { useList } from '../../shell/current-list.js';
import { Card } from '../../ui/layout.js';
import { Items } from '../../ui/states.js';
import { Status } from '../../ui/values.js';

const SHOWN = 5;

export function Attention() {
  const query = useGet('listWatches', [useList().id, { status: 'failing', limit: SHOWN, count: true }]);
  const count = query.data?.total ?? 0;
  const more = count > SHOWN && <Link href="/watches?status=failing">All {count.toLocaleString()}</Link>;
  return (
    <Card title="Watches that need attention" actions={more}>
      <Items query={query} none="No watch is failing">
        {(items) => (
          <ul className="rows">
            {items.map((watch) => (
              <li key={watch.id}>
                <div>
                  <Link href={`/watches/${watch.id}`} className="clipped">
                    {watchName(watch)}
                  </Link>
                  <p className="detail">
                    {watch.shop} · {STATUSES[watch.status].meaning}
                  </p>
                </div>
                <Status status={watch.status} />
              </li>
            ))}
          </ul>
        )}
      </Items>
    </Card>
  );
}
