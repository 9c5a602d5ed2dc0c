import { Link } from 'wouter';
import { usePages } from '../../api/pages.js';
import type { Watch } from '../../api/types.js';
import { watchName } from '../../format/words.js';
import { useList } from '../../shell/current-list.js';
import { Card, Screen } from '../../ui/layout.js';
import { Empty, Loaded } from '../../ui/states.js';
import { useSteady } from '../../ui/steady.js';
import { Pager } from '../../ui/table.js';
import { Ago, Badge, ShopLink } from '../../ui/values.js';
import { Question } from './question.js';

const PAGE_SIZE = 20;

function Entry({ watch, isWaiting }: { watch: Watch; isWaiting: boolean }) {
  const { id, url, shop, review } = watch;
  if (!review) return null;
  const about = (
    <>
      <ShopLink url={url}>{shop}</ShopLink> · <Link href={`/watches/${id}`}>Watch</Link> · Raised{' '}
      <Ago time={review.since} />
    </>
  );
  return (
    <Card title={watchName(watch)} about={about} actions={!isWaiting && <Badge tone="good">Settled</Badge>}>
      <fieldset disabled={!isWaiting}>
        <Question watch={watch} review={review} />
      </fieldset>
    </Card>
  );
}

/** A settled entry keeps its place, so that a second click cannot land on the next one's button. */
function Queue({ waiting }: { waiting: Watch[] }) {
  const { shown: seen, isGone } = useSteady(waiting, ({ id }) => id);
  if (seen.length === 0)
    return (
      <div className="card">
        <Empty title="Nothing needs a look" text="A reading that may be wrong waits here." />
      </div>
    );
  return seen.map((watch) => <Entry key={watch.id} watch={watch} isWaiting={!isGone(watch)} />);
}

export function Review() {
  const { query, paging } = usePages('listWatches', [useList().id, { doubtful: true }], PAGE_SIZE);
  return (
    <Screen
      title="Needs a look"
      about="These prices may be misread, or another product's. Until you say which is right, they raise no alert and are not compared."
    >
      <Loaded query={query}>
        {({ items }) => !query.isPlaceholderData && <Queue key={paging.number} waiting={items} />}
      </Loaded>
      <Pager paging={paging} of={['price waits', 'prices wait']} />
    </Screen>
  );
}
