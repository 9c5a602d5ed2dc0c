import { lazy, Suspense } from 'react';
import { formatDateTime } from '../format/time.js';
import { eventName } from '../format/words.js';
import { Empty, Loading } from '../ui/states.js';
import { type Column, Table } from '../ui/table.js';
import { Ago, Money } from '../ui/values.js';
import { colourOf, MARKS, markOf } from './looks.js';
import { type Mark, type Plot, plotOf, type Series } from './plot.js';

// The chart library is most of the page's code, and most screens have no chart.
const StepChart = lazy(async () => ({ default: (await import('./step-chart.js')).StepChart }));

function Legend({ plot: { lines, marks } }: { plot: Plot }) {
  const shown = MARKS.filter((look) => marks.some(({ event }) => look === markOf(event.type)));
  return (
    <ul className="legend" aria-label="Legend">
      {lines.map((line) => (
        <li key={line.key}>
          <span className={`swatch ${colourOf(line, lines)}`} /> {line.name}
          {line.until && (
            <span className="muted">
              last seen <Ago time={line.until} />
            </span>
          )}
        </li>
      ))}
      {shown.map(({ name, path }) => (
        <li key={name} className="muted">
          <svg viewBox="-8 -8 16 16" width="16" height="16" aria-hidden="true">
            <path className="mark" d={path} />
          </svg>
          {name}
        </li>
      ))}
    </ul>
  );
}

export function Chart({ whyNotDrawn, ...series }: Series & { whyNotDrawn?: string | undefined }) {
  const plot = plotOf(series);
  const { lines, leftOut, marks, currency } = plot;
  const columns: Column<Mark>[] = [
    { name: 'Event', kind: 'main', cell: ({ event }) => eventName(event.type) },
    { name: 'Shop', cell: ({ line }) => line.name },
    { name: 'Price', kind: 'number', cell: ({ price }) => <Money amount={price} currency={currency} /> },
    { name: 'When', kind: 'number', cell: ({ atMs }) => formatDateTime(atMs) },
  ];
  return (
    <>
      {lines.length === 0 ? (
        <Empty title="No prices to draw yet" />
      ) : (
        <>
          <div className="chart">
            <Suspense fallback={<Loading />}>
              <StepChart plot={plot} />
            </Suspense>
          </div>
          <Legend plot={plot} />
        </>
      )}
      {leftOut.length > 0 && (
        <p className="hint">
          Not drawn, as {whyNotDrawn ?? `their prices are not in ${currency ?? 'one currency'}`}:{' '}
          {leftOut.map(({ name }) => name).join(', ')}.
        </p>
      )}
      {marks.length > 0 && (
        <details>
          <summary>The events as a table</summary>
          <Table label="Events" columns={columns} rows={marks.toReversed()} keyOf={({ event }) => event.id} />
        </details>
      )}
    </>
  );
}
