import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api } from '../../api/api.js';
import type { Product, ProductHistory } from '../../api/types.js';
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

const PRICES: ['comparable' | 'shown', string][] = [
  ['comparable', 'Comparable'],
  ['shown', 'As shown'],
];

/** Where there was no comparable price, a point is in no currency, which the chart leaves as a gap. */
function onOurTerms({ own, competitors }: ProductHistory) {
  return {
    own: own.map((point) => ({ ...point, price: point.comparablePrice ?? point.price })),
    competitors: competitors.map((one) => ({
      ...one,
      points: one.comparable.map((point) => ({
        ...point,
        price: point.price ?? '',
        currency: point.price ? point.currency : '',
      })),
    })),
  };
}

async function readHistory(productId: string, days: number) {
  const history = await api.getProductHistory(productId, { days });
  const sources = [{ productId }, ...history.competitors.map(({ watchId }) => ({ watchId }))];
  const events = await Promise.all(sources.map((source) => api.listEvents(source)));
  const toMs = Date.now();
  return { history, events: events.flatMap(({ items }) => items), fromMs: toMs - days * DAY_MS, toMs };
}

export function History({ product: { id, position } }: { product: Product }) {
  const period = useChoice('days', PERIODS, 90);
  const prices = useChoice('prices', PRICES);
  const [days, isComparable] = [period.value, prices.value === 'comparable'];
  const query = useQuery({
    queryKey: ['history', id, days],
    queryFn: () => readHistory(id, days),
    placeholderData: keepPreviousData,
  });
  return (
    <Card
      title="Price history"
      actions={
        <>
          <Segments label="Prices" {...prices} />
          <Segments label="Period" {...period} />
        </>
      }
    >
      <Loaded query={query}>
        {({ history, ...rest }) => {
          const { own, competitors } = isComparable ? onOurTerms(history) : history;
          return (
            <Chart
              lines={[
                { key: OWN, name: 'Our price', points: own, until: history.ownUntil },
                ...linesOf(competitors),
              ]}
              currency={position.currency}
              whyNotDrawn={isComparable ? 'they cannot be compared' : undefined}
              {...rest}
            />
          );
        }}
      </Loaded>
    </Card>
  );
}
