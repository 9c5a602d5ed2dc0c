import { useState } from 'react';
import { Link } from 'wouter';
import { type Reply, withQuery } from '#client';
import { useGet } from '../../api/queries.js';
import type { Summary } from '../../api/types.js';
import { formatGap } from '../../format/numbers.js';
import { useList } from '../../shell/current-list.js';
import { Segments, useChoice } from '../../ui/filters.js';
import { Card } from '../../ui/layout.js';
import { Empty, Loaded } from '../../ui/states.js';
import { type Column, Table } from '../../ui/table.js';
import { type Groups as Narrowing, useGroups } from '../products/groups.js';
import { Snooze } from '../products/snooze.js';

const GROUPS_AT_FIRST = 5;
const GROUPINGS = { competitor: 'Competitor', brand: 'Brand', category: 'Category' };
type Grouping = keyof typeof GROUPINGS;

type Group = Reply<'listUndercuts'>['groups'][number];

const nullForNone = (groups: Narrowing) =>
  Object.fromEntries(Object.entries(groups).map(([name, key]) => [name, key || null]));

function columnsOf(by: Grouping, most: number, groups: Narrowing): Column<Group>[] {
  const nameOf = ({ key }: Group) => key ?? `No ${by}`;
  const snoozeOf = (group: Group) => ({
    which: { ...nullForNone(groups), [by]: group.key },
    name: nameOf(group),
  });
  return [
    {
      name: GROUPINGS[by],
      kind: 'main',
      cell: (group) => (
        <>
          <Link href={withQuery('/products', { ...groups, show: 'undercut', [by]: group.key ?? '' })}>
            {nameOf(group)}
          </Link>
          {group.snoozed > 0 && (
            <span className="muted">
              {' '}
              · {group.snoozed} snoozed · <Snooze {...snoozeOf(group)} isSnoozed className="link" />
            </span>
          )}
        </>
      ),
    },
    {
      name: 'Products',
      kind: 'number',
      cell: ({ products, snoozed }) => (
        <span className="bar">
          <progress aria-hidden="true" value={products - snoozed} max={most} />
          <span>{products.toLocaleString()}</span>
        </span>
      ),
    },
    { name: 'Mean gap', kind: 'number', cell: (group) => formatGap(group.meanGapPercent) },
    { name: 'Worst', kind: 'number', cell: (group) => formatGap(group.worstGapPercent) },
    {
      name: 'Snooze',
      kind: 'buttons',
      // It never turns into Wake, which a second click would hit.
      cell: (group) => (
        <Snooze
          {...snoozeOf(group)}
          isSnoozed={false}
          isOff={group.snoozed === group.products}
          className="small"
        />
      ),
    },
  ];
}

function Groups({ by, summary }: { by: Grouping; summary: Summary }) {
  const narrowing = useGroups();
  const query = useGet('listUndercuts', [useList().id, { ...narrowing, by }]);
  const [showsAll, setShowsAll] = useState(false);
  const none =
    summary.compared > 0 ? (
      <Empty title="Nobody undercuts us" />
    ) : (
      <Empty
        title="Nothing to compare yet"
        text="A product is compared once it has a price of ours and a competitor's price has been read."
      />
    );
  return (
    <Loaded query={query}>
      {({ groups }) =>
        groups.length === 0 ? (
          none
        ) : (
          <>
            <Table
              label={`Undercuts by ${by}`}
              columns={columnsOf(by, Math.max(...groups.map(({ products }) => products)), narrowing)}
              rows={groups}
              most={showsAll ? undefined : GROUPS_AT_FIRST}
              keyOf={({ key }) => key ?? ''}
            />
            {groups.length > GROUPS_AT_FIRST && (
              <button type="button" className="quiet small" onClick={() => setShowsAll(!showsAll)}>
                {showsAll ? 'Show fewer' : `Show ${groups.length - GROUPS_AT_FIRST} more`}
              </button>
            )}
          </>
        )
      }
    </Loaded>
  );
}

export function Undercuts({ summary }: { summary: Summary }) {
  const grouping = useChoice('by', Object.entries(GROUPINGS) as [Grouping, string][]);
  const by = grouping.value;
  return (
    <Card title="Where we are undercut" actions={<Segments label="Group by" {...grouping} />}>
      <Groups key={by} by={by} summary={summary} />
    </Card>
  );
}
