import type { Queues } from '#queue';
import type { Store } from '#store';
import { planned } from '#watches';
import type { Relay } from '../../events/relay.js';

/** A worker relays what it wrote within milliseconds, unless it has died. */
const ABANDONED_AFTER_MS = 3000;
const BATCH_SIZE = 1000;

export async function relayAbandoned(outbox: Store['outbox'], relay: Relay, now: Date): Promise<void> {
  const holders = await outbox.abandoned(new Date(now.getTime() - ABANDONED_AFTER_MS), BATCH_SIZE);
  await Promise.all(holders.map(relay));
}

export async function wakeDueWebhooks(
  deliveries: Store['deliveries'],
  wake: Queues['wakeWebhooks'],
  now: Date,
): Promise<void> {
  await wake(await deliveries.dueWebhookIds(now));
}

/** A lane that has a job gets no second one. */
export async function queueDiscoveries(
  discoveries: Store['discoveries'],
  queue: Queues['discoveries'],
): Promise<void> {
  await queue.add(
    (await discoveries.unfinishedLanes()).map((data) => ({ id: `${data.id}-${data.index}`, data })),
  );
}

/** Plans anew the watches of each list whose schedule was changed, paused or resumed. */
export async function replanEdited(
  { watchlists, watches }: Pick<Store, 'watchlists' | 'watches'>,
  stopping: AbortSignal,
): Promise<void> {
  for (let edit = await watchlists.nextToReplan(); edit; edit = await watchlists.nextToReplan()) {
    const watchlist = await watchlists.get(edit.id);
    for (let cursor: string | null = ''; watchlist && cursor !== null; ) {
      if (stopping.aborted) return;
      const { items, next } = await watches.list({ watchlistId: edit.id }, { limit: BATCH_SIZE, cursor });
      // Every watch is written, changed or not: a check that read the old list must fail its write.
      await Promise.all(items.map((watch) => watches.modifyLoaded({ watch, watchlist }, planned)));
      cursor = next;
    }
    await edit.done();
  }
}
