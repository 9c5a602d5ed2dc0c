import type { Queues } from '#queue';
import type { Store } from '#store';
import type { Logger, Metrics } from '#telemetry';
import type { Watch } from '#watches';

export type Relay = (watch: Pick<Watch, 'id' | 'outbox'>) => Promise<void>;

/** Empties a watch's outbox, and starts the deliveries that it held. */
export function createRelay(
  outbox: Store['outbox'],
  wakeWebhooks: Queues['wakeWebhooks'],
  metrics: Metrics,
  log: Logger,
): Relay {
  return async function relay(watch) {
    if (watch.outbox.length === 0) return;
    const { newEvents, webhookIds } = await outbox.relay(watch);
    for (const event of newEvents) {
      metrics.countEvent(event);
      log.info({ eventId: event.id, type: event.type, watchId: event.watchId }, 'event');
    }
    // Without Redis the deliveries only start later, when a scheduler finds them due.
    await wakeWebhooks(webhookIds).catch(() => null);
  };
}
