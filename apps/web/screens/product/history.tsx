import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api } from '../../api/api.js';
import type { Product } from '../../api/types.js';
import { Chart } from '../../chart/chart.js';
import { linesOf, OWN } from '../../chart/plot.js';
import { DAY_MS } from '../../format/time.js';
import { Segments, useChoice } from '../../ui/filters.js';
import { Card } from '../../ui/layout.js';
import { Loaded } from '../../ui/states.js';

const PERIODS: [number, string][] = [
  [7, 'Week'],
  [30, 'Month'],
  [90, 'Quarter'],
  [365, 'Year'],
];

async function readHistory(productId: string, days: number) {
  const history = await api.getProductHistory(productId, { days });
  const sources = [{ productId }, ...history.competitors.map(({ watchId }) => ({ watchId }))];
  const events = await Promise.all(sources.map((source) => api.listEvents(source)));
  const toMs = Date.now();
  return { history, events: events.flatMap(({ items }) => items), fromMs: toMs - days * DAY_MS, toMs };
}

export function History({ product: { id, position } }: { product: Product }) {
  const period = useChoice('days', PERIODS, 90);
  const days = period.value;
  const query = useQuery({
    queryKey: ['history', id, days],
    queryFn: () => readHistory(id, days),
    placeholderData: keepPreviousData,
  });
  return (
    <Card title="Price history" actions={<Segments label="Period" {...period} />}>
      <Loaded query={query}>
        {({ history, ...rest }) => (
          <Chart
            lines={[
              { key: OWN, name: 'Our price', points: history.own, until: history.ownUntil },
              ...linesOf(history.competitors),
            ]}
            currency={position.currency}
            {...rest}
          />
        )}
      </Loaded>
    </Card>
  );
}
