import { Link } from 'wouter';
import { useGet } from '../../api/queries.js';
import type { Listed, Watch } from '../../api/types.js';
import { STATUSES, watchName } from '../../format/words.js';
import { useList } from '../../shell/current-list.js';
import { Card } from '../../ui/layout.js';
import { Empty, Loaded } from '../../ui/states.js';
import { Status } from '../../ui/values.js';

const SHOWN = 5;

export function Attention({ count }: { count: number }) {
  const query = useGet<Listed<Watch>>(`${useList().listPath}/watches`, { status: 'failing', limit: SHOWN });
  const more = count > SHOWN && <Link href="/watches?status=failing">All {count.toLocaleString()}</Link>;
  return (
    <Card title="Watches that need attention" actions={more}>
      <Loaded query={query}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty title="No watch is failing" />
          ) : (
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
          )
        }
      </Loaded>
    </Card>
  );
}
