import { Link } from 'wouter';
import { usePages } from '../../api/pages.js';
import type { Watch } from '../../api/types.js';
import { STATUSES } from '../../format/words.js';
import { useList } from '../../shell/current-list.js';
import { ButtonLink } from '../../ui/action.js';
import { Chip, Choice, SearchBox, useFilters } from '../../ui/filters.js';
import { Screen } from '../../ui/layout.js';
import type { Options } from '../../ui/options.js';
import { Empty, Loaded } from '../../ui/states.js';
import { Pager } from '../../ui/table.js';
import { WatchTable } from './watch-table.js';
import { WaysToAdd } from './ways-to-add.js';

const STATUS_OPTIONS: Options = [
  ['', 'Any status'],
  ['failing', 'Need attention'],
  ...Object.entries(STATUSES).map(([status, { name }]): Options[number] => [status, name]),
];

const PAUSED_OPTIONS: Options = [
  ['', 'Active or paused'],
  ['false', 'Active'],
  ['true', 'Paused'],
];

const SORTS: Options = [
  ['-added', 'Newest first'],
  ['added', 'Oldest first'],
  ['-changed', 'Last changed first'],
  ['name', 'By name'],
  ['shop', 'By shop'],
  ['price', 'Lowest price first'],
  ['-price', 'Highest price first'],
];

export function Watches() {
  const { get, set } = useFilters();
  const paused = get('paused') ? get('paused') === 'true' : undefined;
  const filter = {
    q: get('q'),
    status: get('status') as Watch['status'] | undefined,
    shop: get('shop'),
    paused,
  };
  const sort = get('sort') ?? '-added';
  const { query, paging } = usePages('listWatches', [useList().id, { ...filter, sort }]);
  const bound = (name: string) => ({ value: get(name) ?? '', onChange: (value: string) => set(name, value) });

  const inWords = [
    filter.q && `with “${filter.q}”`,
    filter.shop && `at ${filter.shop}`,
    filter.status && STATUS_OPTIONS.find(([status]) => status === filter.status)?.[1].toLowerCase(),
    paused !== undefined && (paused ? 'paused' : 'active'),
  ].filter((words) => typeof words === 'string');

  const add = (
    <ButtonLink does="addWatch" href="/watches/new" className="primary">
      Add a watch
    </ButtonLink>
  );
  const none = Object.values(filter).some((value) => value !== undefined) ? (
    <Empty title="No watch matches">
      <Link href="/watches">Clear the search and filters</Link>
    </Empty>
  ) : (
    <Empty title="No watches yet">
      <WaysToAdd />
    </Empty>
  );

  return (
    <Screen title="Watches" about="Each is one page in one shop." actions={add}>
      <div className="card">
        <search className="toolbar">
          <SearchBox label="Search by title, label or URL" {...bound('q')} />
          {filter.shop && <Chip text={`shop: ${filter.shop}`} onRemove={() => set('shop', null)} />}
          <Choice label="Status" options={STATUS_OPTIONS} {...bound('status')} />
          <Choice label="Paused" options={PAUSED_OPTIONS} {...bound('paused')} />
          <Choice label="Order" options={SORTS} {...bound('sort')} value={sort} />
        </search>
        <Loaded query={query}>
          {({ items, total = items.length }) =>
            items.length === 0 ? (
              none
            ) : (
              <WatchTable
                // A selection never outlives the view that it was made in.
                key={JSON.stringify([filter, sort, paging.number])}
                watches={items}
                matching={{ filter, total, inWords }}
                onShop={(shop) => set('shop', shop)}
              />
            )
          }
        </Loaded>
        <Pager paging={paging} of={['watch', 'watches']} />
      </div>
    </Screen>
  );
}
