import { useQuery } from '@tanstack/react-query';
import type { Reply } from '#client';
import { api } from '../../api/api.js';
import { ONLY_ONCE } from '../../api/cache.js';
import type { Rule } from '../../api/types.js';
import { countOf, formatPercent } from '../../format/numbers.js';
import { useList } from '../../shell/current-list.js';
import { Segments, useChoice } from '../../ui/filters.js';
import { Card } from '../../ui/layout.js';
import { Empty, Loaded } from '../../ui/states.js';
import { type Column, Table } from '../../ui/table.js';
import { None } from '../../ui/values.js';
import { PRICE_COLUMNS, productColumn, reasonColumn } from './columns.js';

type Preview = Reply<'previewPricing'>;
type Score = Preview['replay']['rules'] & { name: string; days: number };

const SHOWN = 20;
const PERIODS: [number, string][] = [
  [30, '30 days'],
  [90, '90 days'],
  [365, '1 year'],
];

const SCORES: Column<Score>[] = [
  { name: 'Prices', kind: 'main', cell: ({ name }) => name },
  {
    name: 'Days cheapest',
    kind: 'number',
    cell: ({ daysCheapest, days }) =>
      `${formatPercent((daysCheapest / days) * 100)} (${daysCheapest.toLocaleString()} of ${days.toLocaleString()})`,
  },
  {
    name: 'Mean margin',
    kind: 'number',
    cell: ({ meanMarginPercent: mean }) => (mean === null ? <None /> : formatPercent(mean)),
  },
  { name: 'Changes', kind: 'number', cell: ({ changes }) => changes.toLocaleString() },
];

function Misfits({ rules }: Pick<Preview, 'rules'>) {
  const notes = rules.flatMap(({ name, products, unwatchedShops }) => [
    ...(products === 0 ? [`“${name}” decides for no product.`] : []),
    ...unwatchedShops.map((shop) => `“${name}” follows ${shop}, where nothing is watched.`),
  ]);
  return notes.length > 0 && <p className="note warn">{notes.join(' ')}</p>;
}

/** What rules suggest today and would have done, saved or not. */
export function Trial({ rules }: { rules: Rule[] }) {
  const { id } = useList();
  const period = useChoice('days', PERIODS, 90);
  const query = useQuery({
    queryKey: ['previewPricing', id, rules, period.value],
    queryFn: () => api.previewPricing(id, { rules, days: period.value }),
    ...ONLY_ONCE,
  });
  return (
    <Loaded query={query}>
      {({ today, replay, tried, compared, rules: fits }) => {
        const sample = `${tried < compared ? `a sample of ${tried.toLocaleString()} of ` : ''}${countOf(compared, 'compared product')}`;
        const scores = [
          { name: 'By these rules', days: replay.days, ...replay.rules },
          { name: 'What we charged', days: replay.days, ...replay.actual },
        ];
        return (
          <div className="stack">
            <Misfits rules={fits} />
            <Card
              title="Replayed over the history"
              about={`For ${sample}.`}
              actions={<Segments label="Period" {...period} />}
            >
              <Table
                label="Replay"
                columns={SCORES}
                rows={replay.days > 0 ? scores : []}
                none={<Empty title="There is no history to replay" />}
              />
              <p className="hint">{replay.note}</p>
            </Card>
            <Card
              title="Suggested today"
              about={`${countOf(today.cuts, 'cut')}, ${countOf(today.rises, 'rise')}, ${today.held} held and ${today.unchanged} unchanged.`}
            >
              <Table
                label="Suggested today"
                columns={[productColumn, ...PRICE_COLUMNS, reasonColumn]}
                rows={today.items}
                most={SHOWN}
                none={<Empty title="No price would change" />}
              />
              {today.items.length > SHOWN && <p className="hint">These are the first {SHOWN}.</p>}
            </Card>
          </div>
        );
      }}
    </Loaded>
  );
}
