import { CartesianGrid, Line, LineChart, ReferenceDot, Tooltip, XAxis, YAxis } from 'recharts';
import { formatMoney } from '../format/numbers.js';
import { DAY_MS, formatDateTime } from '../format/time.js';
import { eventName, stockName } from '../format/words.js';
import { colourOf, markOf } from './looks.js';
import { type Moment, OWN, type Plot } from './plot.js';

const TIME_STEPS = 6;

function timeAxisOf({ moments, nowMs }: Plot) {
  const [startMs, endMs] = [moments[0]?.atMs ?? 0, moments.at(-1)?.atMs ?? 0];
  const stepMs = (nowMs - startMs) / TIME_STEPS;
  const day = { month: 'short', day: 'numeric' } as const;
  const clock = {
    hour: 'numeric',
    minute: '2-digit',
    second: stepMs < 60_000 ? '2-digit' : undefined,
  } as const;
  const format = new Intl.DateTimeFormat(undefined, {
    ...(stepMs * TIME_STEPS >= DAY_MS && day),
    ...(stepMs < DAY_MS && clock),
  });
  return {
    domain: [startMs, endMs],
    ticks: Array.from({ length: TIME_STEPS + 1 }, (_, step) => startMs + step * stepMs),
    tickFormatter: (atMs: number) => format.format(atMs),
  };
}

function Prices({ plot: { lines, moments, currency, nowMs }, atMs }: { plot: Plot; atMs: number }) {
  const held = moments.find((moment) => moment.atMs === atMs)?.held;
  if (!held) return null;
  return (
    <div className="tooltip" role="status">
      <p className="muted">{formatDateTime(Math.min(atMs, nowMs))}</p>
      {lines.map((line) => {
        const point = held[line.key];
        return (
          point && (
            <p key={line.key}>
              <span className={`swatch ${colourOf(line, lines)}`} /> {line.name}
              {point.availability &&
                point.availability !== 'InStock' &&
                ` (${stockName(point.availability)})`}
              <strong className="amount">{formatMoney(point.price, currency)}</strong>
            </p>
          )
        );
      })}
    </div>
  );
}

/** Floats only place the lines; each price that is shown is formatted from its string. */
export function StepChart({ plot }: { plot: Plot }) {
  const { lines, moments, marks, ends, currency } = plot;
  const scale = new Intl.NumberFormat(undefined, {
    ...(currency && { style: 'currency', currency }),
    maximumSignificantDigits: 8,
  });
  return (
    <LineChart
      responsive
      width="100%"
      height="100%"
      data={moments}
      aria-label="Prices over time"
      margin={{ top: 10, right: 12 }}
    >
      <CartesianGrid vertical={false} syncWithTicks />
      <XAxis
        dataKey="atMs"
        type="number"
        tickLine={false}
        tick={{ fill: 'currentColor' }}
        minTickGap={24}
        interval="preserveStartEnd"
        {...timeAxisOf(plot)}
      />
      <YAxis
        width="auto"
        domain={['auto', 'auto']}
        tick={{ fill: 'currentColor' }}
        padding={{ top: 8, bottom: 12 }}
        axisLine={false}
        tickLine={false}
        tickFormatter={scale.format}
      />
      <Tooltip
        isAnimationActive={false}
        content={({ label }) => <Prices plot={plot} atMs={Number(label)} />}
      />
      {lines.map((line) => (
        <Line
          key={line.key}
          name={line.name}
          className={colourOf(line, lines)}
          type="stepAfter"
          dataKey={({ held }: Moment) => (held[line.key] ? Number(held[line.key]?.price) : null)}
          stroke="currentColor"
          strokeWidth={line.key === OWN ? 2.5 : 1.75}
          strokeDasharray={line.key === OWN ? '7 4' : undefined}
          dot={false}
          activeDot={false}
          isAnimationActive={false}
        />
      ))}
      {ends.map(({ line, atMs, price }) => (
        <ReferenceDot
          key={line.key}
          x={atMs}
          y={Number(price)}
          r={3.5}
          className={colourOf(line, lines)}
          stroke="currentColor"
          fill="var(--surface)"
          strokeWidth={1.75}
          ifOverflow="visible"
        />
      ))}
      {marks.map(({ event, line, atMs, price }) => (
        <ReferenceDot
          key={event.id}
          x={atMs}
          y={Number(price)}
          ifOverflow="visible"
          shape={({ cx, cy }) => (
            <path
              className={`mark ${colourOf(line, lines)}`}
              d={markOf(event.type).path}
              transform={`translate(${cx} ${cy})`}
            >
              <title>{`${eventName(event.type)}: ${line.name}, ${formatMoney(price, currency)}`}</title>
            </path>
          )}
        />
      ))}
    </LineChart>
  );
}
