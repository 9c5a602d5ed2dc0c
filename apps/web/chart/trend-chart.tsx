import { CartesianGrid, Line, LineChart, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import { formatPercent } from '../format/numbers.js';

interface Props {
  lines: { name: string; points: { day: string; value: number | null }[] }[];
  /** From 0 to 100, instead of around 100. */
  isShare: boolean;
}

/** With few days, a line alone would not show them. */
const DOTTED_DAYS = 7;

const dayFormat = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', timeZone: 'UTC' });
const formatDay = (day: string) => dayFormat.format(new Date(day));

export function TrendChart({ lines, isShare }: Props) {
  const values = lines.map(({ points }) => new Map(points.map(({ day, value }) => [day, value])));
  const days = [...new Set(values.flatMap((byDay) => [...byDay.keys()]))].sort().map((day) => ({ day }));
  const format = (value: number) =>
    isShare ? formatPercent(value, { decimals: 0 }) : value.toLocaleString();
  const tooltip = (day: string) => (
    <div className="tooltip" role="status">
      <p className="muted">{day}</p>
      {lines.map(({ name }, at) => {
        const value = values[at]?.get(day);
        return (
          typeof value === 'number' && (
            <p key={name}>
              <span className={`swatch series-${at}`} /> {name}
              <strong>{format(value)}</strong>
            </p>
          )
        );
      })}
    </div>
  );
  const tick = { fill: 'currentColor' };
  return (
    <LineChart
      responsive
      width="100%"
      height="100%"
      data={days}
      aria-label="Day by day"
      margin={{ top: 10, right: 12 }}
    >
      <CartesianGrid vertical={false} syncWithTicks />
      <XAxis dataKey="day" tickLine={false} tick={tick} minTickGap={48} tickFormatter={formatDay} />
      <YAxis
        width="auto"
        domain={isShare ? [0, 100] : ['auto', 'auto']}
        tick={tick}
        axisLine={false}
        tickLine={false}
        tickFormatter={format}
      />
      {!isShare && (
        <ReferenceLine y={100} className="level" strokeDasharray="4 4" ifOverflow="extendDomain" />
      )}
      <Tooltip isAnimationActive={false} content={({ label }) => label && tooltip(String(label))} />
      {lines.map(({ name }, at) => (
        <Line
          key={name}
          name={name}
          className={`series-${at}`}
          dataKey={({ day }: { day: string }) => values[at]?.get(day) ?? null}
          stroke="currentColor"
          strokeWidth={1.75}
          dot={days.length <= DOTTED_DAYS && { className: `series-${at}` }}
          activeDot={false}
          isAnimationActive={false}
        />
      ))}
    </LineChart>
  );
}
