import { Link } from 'wouter';
import { useGet } from '../../api/queries.js';
import type { PriceEvent } from '../../api/types.js';
import { hostOf, subjectOf } from '../../format/words.js';
import { useList } from '../../shell/current-list.js';
import { Card } from '../../ui/layout.js';
import { Empty, Items } from '../../ui/states.js';
import { Ago, Change, Money } from '../../ui/values.js';

function Drop({ event }: { event: PriceEvent }) {
  if (event.type !== 'price.dropped') return null;
  const { watchId, url, price, previousPrice, currency } = event.data;
  return (
    <li>
      <div>
        <Link href={`/watches/${watchId}`} className="clipped">
          {subjectOf(event)}
        </Link>
        <p className="detail">
          {hostOf(url)} · <Ago time={event.timestamp} />
        </p>
      </div>
      <div className="number">
        <strong>
          <Money amount={price} currency={currency} />
        </strong>
        {previousPrice && (
          <p className="detail">
            <s>
              <Money amount={previousPrice} currency={currency} />
            </s>{' '}
            <Change from={previousPrice} to={price} />
          </p>
        )}
      </div>
    </li>
  );
}

export function RecentDrops() {
  const query = useGet('listEvents', [{ watchlistId: useList().id, type: 'price.dropped', limit: 6 }]);
  return (
    <Card title="Recent drops">
      <Items
        query={query}
        none={<Empty title="No drops yet" text="A drop that meets your alert appears here." />}
      >
        {(items) => (
          <ul className="rows">
            {items.map((event) => (
              <Drop key={event.id} event={event} />
            ))}
          </ul>
        )}
      </Items>
    </Card>
  );
}
