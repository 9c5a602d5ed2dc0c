import type { JobQueue, RunOnce } from '#base/schedule';
import type { Metrics, Sample } from '#base/telemetry';
import { STATUSES } from '#reading/model';
import type { Census, ReportStore } from './store.js';

const MIN_CENSUS_PAUSE_MS = 4000;
/** A census takes longer the more watches there are, and so is rarer: every 30 seconds for a million. */
const CENSUS_PAUSE_MS_PER_WATCH = 0.03;

export const createCensusJob =
  ({ census, now }: Pick<ReportStore, 'census' | 'now'>, shopRate: number, movers: number): RunOnce =>
  async () =>
    Math.max(
      MIN_CENSUS_PAUSE_MS,
      (await census.take(now(), { shopRate, movers })) * CENSUS_PAUSE_MS_PER_WATCH,
    );

const total = (census: Census, field: 'overdue' | 'stale'): Sample[] => [
  [{}, census.statuses.reduce((sum, status) => sum + status[field], 0)],
];

type List = NonNullable<Census['lists']>[number];
const LIST_LABELS = ['watchlist', 'watchlist_id'];
const labelsOf = ({ id, name }: List) => ({ watchlist: name, watchlist_id: id });

function moverSamples({ movers }: Census, measure: (price: number, before: number) => number): Sample[] {
  return movers.flatMap(({ id, shop, label, latest, lastChange }): Sample[] => {
    if (!latest) return [];
    const labels = { watch: id, shop, label: label ?? latest.title ?? '', currency: latest.currency ?? '' };
    return [[labels, measure(Number(latest.price), Number(lastChange?.from ?? latest.price))]];
  });
}

/** The state of the whole installation. Every scheduler reports the same values. */
export function registerGauges(
  { gauge }: Metrics,
  store: Pick<ReportStore, 'census' | 'isUp'>,
  queues: Record<'checks' | 'deliveries', Pick<JobQueue<never>, 'depth'>>,
): void {
  gauge('queue_depth', 'Jobs in Redis.', ['queue', 'state'], async () => {
    const depths = { checks: await queues.checks.depth(), deliveries: await queues.deliveries.depth() };
    return Object.entries(depths).flatMap(([queue, depth]) =>
      Object.entries(depth).map(([state, jobs]): Sample => [{ queue, state }, jobs]),
    );
  });

  // The gauges of one scrape share one read.
  let reading: Promise<Census | null> | null = null;
  function counted(name: string, help: string, labels: string[], samples: (census: Census) => Sample[]) {
    gauge(name, help, labels, async () => {
      if (!store.isUp()) return [];
      reading ??= store.census.last().finally(() => {
        reading = null;
      });
      const census = await reading;
      return census ? samples(census) : [];
    });
  }

  counted('watches', 'Watches by status.', ['status'], ({ statuses }) =>
    [...STATUSES, 'pending', 'paused'].map((status) => [
      { status },
      statuses.find((row) => row.status === status)?.watches ?? 0,
    ]),
  );
  counted('watches_overdue', 'Watches more than 10 s past their turn.', [], (census) =>
    total(census, 'overdue'),
  );
  counted('watches_stale', 'Watches without a good reading for three intervals.', [], (census) =>
    total(census, 'stale'),
  );
  counted('watches_doubtful', 'Watches whose price needs a look.', [], (census) => [
    [{}, census.doubtfulWatches],
  ]);
  counted('deliveries_pending', 'Deliveries not yet made, but for paused webhooks.', [], (census) => [
    [{}, census.pendingDeliveries],
  ]);
  counted('webhooks_disabled', 'Webhooks whose receiver takes no more messages.', [], (census) => [
    [{}, census.disabledWebhooks],
  ]);
  counted(
    'shops_overloaded',
    "Shops whose rate cannot keep up with their watches' intervals.",
    [],
    (census) => [[{}, census.overloadedShops]],
  );
  counted('shop_failing_watches', 'Failing watches at the 20 shops with most.', ['shop'], ({ mostFailing }) =>
    mostFailing.map(({ id, failing }) => [{ shop: id }, failing]),
  );
  counted(
    'shop_reachable_interval_seconds',
    'The interval that each of the 20 most overloaded shops can keep.',
    ['shop'],
    ({ mostOverloaded }) => mostOverloaded.map(({ id, pages, rate }) => [{ shop: id }, pages / rate]),
  );

  const ofLists = (name: string, help: string, measure: (list: List) => number | null) =>
    counted(name, help, LIST_LABELS, ({ lists = [] }) =>
      lists.flatMap((list): Sample[] => {
        const value = measure(list);
        return value === null ? [] : [[labelsOf(list), value]];
      }),
    );
  ofLists('price_index', "Our prices in percent of the competitors' mean.", (list) =>
    list.products === 0 ? null : list.indexSum / list.products,
  );
  ofLists(
    'products_compared',
    'Products with a price and a competitor that counts.',
    (list) => list.products,
  );
  ofLists(
    'products_undercut',
    'Products that a competitor offers for less.',
    (list) => list.products - list.cheapest,
  );
  counted('suggestions', 'Price suggestions by status.', [...LIST_LABELS, 'status'], ({ lists = [] }) =>
    lists.flatMap((list) =>
      Object.entries(list.suggestions).map(
        ([status, count]): Sample => [{ ...labelsOf(list), status }, count],
      ),
    ),
  );

  const watchLabels = ['watch', 'shop', 'label', 'currency'];
  counted('watch_price', 'The price of the watches that changed last (opt-in).', watchLabels, (census) =>
    moverSamples(census, (price) => price),
  );
  counted('watch_change_ratio', 'Their last change, as a share of the price before.', watchLabels, (census) =>
    moverSamples(census, (price, before) => price / before - 1),
  );
}
