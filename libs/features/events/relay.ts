import type { RunOnce } from '#base/schedule';
import type { Logger, Metrics } from '#base/telemetry';
import type { WatchlistEvent } from './outbox.js';
import { EVENT_TYPES } from './union.js';

/** Every write relays its outbox within milliseconds, unless its process has died. */
const ABANDONED_AFTER_MS = 3000;

export interface Relayed {
  /** Those that no earlier relay had copied. */
  newEvents: WatchlistEvent[];
  /** Those that have something to deliver. */
  webhookIds: string[];
}

export interface EventStore {
  now(): Date;
  outbox: {
    /** Relays those that have held something since before that time. */
    relayAbandoned(before: Date): Promise<void>;
  };
}

interface Parts {
  wakeWebhooks(ids: string[]): Promise<void>;
  metrics: Metrics;
  log: Logger;
}

/** What follows a relay: its events are counted and logged, and their deliveries start. */
export function createOnRelayed({ wakeWebhooks, metrics, log }: Parts) {
  const events = metrics.counter(
    'events_total',
    'Events stored.',
    EVENT_TYPES.map((type) => ({ type })),
  );
  const dropRatio = metrics.histogram(
    'price_drop_ratio',
    'The share of the previous price by which an announced price fell.',
    [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1],
  );

  return async function onRelayed({ newEvents, webhookIds }: Relayed): Promise<void> {
    for (const { id: eventId, type, watchId, data } of newEvents) {
      events.inc({ type });
      if (type === 'price.dropped' && data.previousPrice)
        dropRatio.observe(1 - Number(data.price) / Number(data.previousPrice));
      log.info({ eventId, type, watchId }, 'event');
    }
    // Without Redis the deliveries only start later, when a scheduler finds them due.
    await wakeWebhooks(webhookIds).catch(() => null);
  };
}

export const createOutboxSweep =
  ({ outbox, now }: EventStore): RunOnce =>
  () =>
    outbox.relayAbandoned(new Date(now().getTime() - ABANDONED_AFTER_MS));
