import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';

/** A metric with one of these tells what is watched. */
const TELLING_LABELS = ['shop', 'watch', 'watchlist'];

export type Sample = [labels: Record<string, string>, value: number];

/** One process's metrics. Each is declared where it is counted. */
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

  return {
    registry,
    /** All but the metrics that name shops, watches or watchlists. */
    anonymous,

    /** A series that first appears at 1 hides that rise from Prometheus, so the `expected` ones start at 0. */
    counter(name: string, help: string, expected: Sample[0][]) {
      const counter = new Counter(describe(name, help, Object.keys(expected[0] ?? {})));
      for (const labels of expected) counter.inc(labels, 0);
      return counter;
    },

    histogram: (name: string, help: string, buckets: number[], labelNames: string[] = []) =>
      new Histogram({ ...describe(name, help, labelNames), buckets }),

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
