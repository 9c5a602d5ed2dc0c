import type { ItemOf } from '#client';
import { useGet } from '../../api/queries.js';
import { formatPercent } from '../../format/numbers.js';
import { useList } from '../../shell/current-list.js';
import { type Column, Rows } from '../../ui/table.js';
import type { Filter } from './reports.js';

const counted = (count: number, detail: string | false) => (
  <>
    {count.toLocaleString()}
    {detail && <p className="detail">{detail}</p>}
  </>
);
const deep = (percent: number | null) => percent !== null && `by ${formatPercent(percent)} on average`;

const COLUMNS: Column<ItemOf<'getMovesReport'>>[] = [
  { name: 'Seller', kind: 'main', cell: ({ shop }) => shop ?? <strong>We</strong> },
  { name: 'Moved first, and was followed', kind: 'number', cell: ({ led }) => led.toLocaleString() },
  {
    name: 'Followed another',
    kind: 'number',
    cell: ({ followed, meanLagHours: lag }) =>
      counted(followed, lag !== null && `after ${lag.toLocaleString()} h on average`),
  },
  { name: 'Cuts', kind: 'number', cell: ({ cuts, meanCutPercent }) => counted(cuts, deep(meanCutPercent)) },
  {
    name: 'Rises',
    kind: 'number',
    cell: ({ rises, meanRisePercent }) => counted(rises, deep(meanRisePercent)),
  },
];

export function Moves({ filter }: { filter: Filter }) {
  const query = useGet('getMovesReport', [useList().id, filter]);
  return <Rows label="Sellers" columns={COLUMNS} query={query} none="No price has moved in this period" />;
}
