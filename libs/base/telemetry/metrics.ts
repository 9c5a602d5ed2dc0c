import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { STATUSES, TIERS } from '#lookup';
import { EVENT_TYPES, type WatchEvent } from '#watches';

const DELIVERY_OUTCOMES = ['delivered', 'retrying', 'failed'];

/** A metric with one of these tells what is watched. */
const TELLING_LABELS = ['shop', 'watch'];

type Sample = [labels: Record<string, string>, value: number];

/** One process's metrics. */
export function createMetrics() {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  const anonymous = Registry.merge([registry]);
  const describe = (name: string, help: string, labelNames: string[] = []) => ({
    name: `pricewatch_${name}`,
    help,
    labelNames,
    registers: labelNames.some((label) => TELLING_LABELS.includes(label))
      ? [registry]
      : [registry, anonymous],
  });

  const checks = new Counter(describe('checks_total', 'Checks of watches.', ['tier', 'status']));
  const events = new Counter(describe('events_total', 'Events stored.', ['type']));
  const deliveries = new Counter(describe('deliveries_total', 'Attempts to deliver a webhook.', ['outcome']));
  const dropRatio = new Histogram({
    ...describe('price_drop_ratio', 'The share of the previous price by which an announced price fell.'),
    buckets: [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1],
  });
  // A series that first appears at 1 hides that rise from Prometheus.
  for (const tier of TIERS) checks.inc({ tier, status: 'ok' }, 0);
  for (const status of STATUSES) if (status !== 'ok') checks.inc({ tier: 'none', status }, 0);
  for (const type of EVENT_TYPES) events.inc({ type }, 0);
  for (const outcome of DELIVERY_OUTCOMES) deliveries.inc({ outcome }, 0);

  return {
    registry,
    /** All but the metrics that name shops or watches. */
    anonymous,
    checks,
    deliveries,
    fetchSeconds: new Histogram({
      ...describe('fetch_duration_seconds', 'Time to fetch a page, without the wait for its turn.'),
      buckets: [0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20],
    }),
    extractionSeconds: new Histogram({
      ...describe('extraction_duration_seconds', 'Time to read a fetched page.', ['tier']),
      buckets: [0.0001, 0.0005, 0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5],
    }),
    latenessSeconds: new Histogram({
      ...describe('check_lateness_seconds', "Time from a watch's turn to its stored result."),
      buckets: [0.5, 1, 2, 5, 15, 60, 300, 900, 3600, 21_600],
    }),

    countEvent({ type, data: { price, previousPrice } }: WatchEvent): void {
      events.inc({ type });
      if (type === 'price.dropped' && previousPrice)
        dropRatio.observe(1 - Number(price) / Number(previousPrice));
    },

    /** A gauge whose samples are asked for at each scrape. If that fails, it has none. */
    gauge(
      name: string,
      help: string,
      labelNames: string[],
      samples: () => Sample[] | Promise<Sample[]>,
    ): void {
      new Gauge({
        ...describe(name, help, labelNames),
        async collect() {
          const [result] = await Promise.allSettled([samples()]);
          this.reset();
          // A reset leaves a gauge without labels at 0, which would be a false reading.
          this.remove({});
          if (result.status === 'fulfilled')
            for (const [labels, value] of result.value) this.set(labels, value);
        },
      });
    },
  };
}

export type Metrics = ReturnType<typeof createMetrics>;
