import { lazy, Suspense } from 'react';
import { Link } from 'wouter';
import { type Reply, withQuery } from '#client';
import { useGet } from '../../api/queries.js';
import { COLOURS } from '../../chart/looks.js';
import { formatPercent } from '../../format/numbers.js';
import { useList } from '../../shell/current-list.js';
import { Segments, useChoice } from '../../ui/filters.js';
import { Empty, Loaded, Loading } from '../../ui/states.js';
import { type Column, Table } from '../../ui/table.js';
import type { Filter } from './reports.js';

const TrendChart = lazy(async () => ({ default: (await import('../../chart/trend-chart.js')).TrendChart }));

type Trend = Reply<'getIndexReport'>;
type Group = Trend['groups'][number];

const LISTED = 25;
const GROUPINGS: [Trend['by'], string][] = [
  ['all', 'All products'],
  ['brand', 'By brand'],
  ['category', 'By category'],
  ['competitor', 'By competitor'],
];
const MEASURES: ['index' | 'cheapestPercent', string][] = [
  ['index', 'Index'],
  ['cheapestPercent', 'Share cheapest'],
];

const formatIndex = (index: number | null | undefined) =>
  index?.toLocaleString(undefined, { minimumFractionDigits: 1 });

function Groups({
  trend: { by, groups, total, from, to },
  measure,
}: {
  trend: Trend;
  measure: (typeof MEASURES)[number][0];
}) {
  const nameOf = ({ key }: Group) => key ?? (by === 'all' ? 'All products' : `No ${by}`);
  const lines = groups.slice(0, COLOURS).map((group) => ({
    name: nameOf(group),
    points: group.points.map((point) => ({ day: point.day, value: point[measure] })),
  }));
  const columns: Column<Group>[] = [
    {
      name: GROUPINGS.find(([one]) => one === by)?.[1] ?? '',
      kind: 'main',
      cell: (group) => (
        <span className="inline">
          {groups.indexOf(group) < COLOURS && <span className={`swatch series-${groups.indexOf(group)}`} />}
          {by === 'all' ? (
            nameOf(group)
          ) : (
            <Link href={withQuery('/reports', { from, to, [by]: group.key ?? '' })}>{nameOf(group)}</Link>
          )}
        </span>
      ),
    },
    { name: 'Products', kind: 'number', cell: ({ points }) => points.at(-1)?.products.toLocaleString() },
    { name: 'Last index', kind: 'number', cell: ({ points }) => formatIndex(points.at(-1)?.index) },
    { name: 'Mean index', kind: 'number', cell: ({ index }) => formatIndex(index) },
    {
      name: 'We were cheapest',
      kind: 'number',
      cell: ({ cheapestPercent }) => formatPercent(cheapestPercent ?? 0),
    },
  ];
  if (groups.length === 0)
    return (
      <Empty
        title="Nothing is recorded for this period"
        text="A day is recorded once a product has a price of ours and a competitor."
      />
    );
  return (
    <div className="stack">
      <div className="chart">
        <Suspense fallback={<Loading />}>
          <TrendChart lines={lines} isShare={measure !== 'index'} />
        </Suspense>
      </div>
      <Table label="Groups" columns={columns} rows={groups} keyOf={({ key }) => key ?? ''} />
      {total > groups.length && (
        <p className="hint">{`These are the largest ${groups.length} of ${total}. The export has all.`}</p>
      )}
    </div>
  );
}

export function IndexReport({ filter }: { filter: Filter }) {
  const [grouping, measure] = [useChoice('by', GROUPINGS), useChoice('measure', MEASURES)];
  const query = useGet('getIndexReport', [useList().id, { ...filter, limit: LISTED }]);
  const isOneGroup = (filter.brand ?? filter.category ?? filter.competitor) !== undefined;
  return (
    <>
      <div className="heading">
        <Segments label="Measure" {...measure} />
        {!isOneGroup && <Segments label="Grouping" {...grouping} />}
      </div>
      <Loaded query={query}>{(trend) => <Groups trend={trend} measure={measure.value} />}</Loaded>
    </>
  );
}
