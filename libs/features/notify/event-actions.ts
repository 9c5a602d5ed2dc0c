import { z } from 'zod';
import { found } from '#base/refusal';
import { byId, id, listOf, paging } from '#base/shapes';
import { action, within } from '#features/access';
import { type EventBody, eventBody, type StoredEvent } from '#features/events';
import { deliveryShape } from './shapes.js';
import type { NotifyStore } from './store.js';
import { webhookDisabled } from './webhook.js';

const filters = {
  watchlistId: id.optional(),
  watchId: id.optional(),
  productId: id.optional().describe("A product's own events; those of its watches go by `watchId`."),
  type: id.optional(),
  misread: z.stringbool().optional().describe('Lists the events of misread prices too.'),
};
export type EventFilter = Omit<z.output<z.ZodObject<typeof filters>>, 'watchlistId'> & {
  /** Null for all. */
  watchlistIds: readonly string[] | null;
};

// What is stored is shown as it is, so an event of an earlier release cannot fail a whole list.
const eventShape = z
  .object({
    id: z.string().describe('The `webhook-id` of its deliveries.'),
    type: z.string(),
    timestamp: z.date(),
    data: z.record(z.string(), z.unknown()),
    misread: z.literal(true).optional().describe('A correction has shown its price to be wrong.'),
    deliveries: z.array(deliveryShape),
  })
  .meta({
    id: 'Event',
    oneOf: eventBody.options.map(({ shape }) => ({ $ref: `#/components/schemas/${shape.type.value}` })),
  }) as unknown as z.ZodType<
  EventBody & { id: string; misread?: true; deliveries: z.output<typeof deliveryShape>[] }
>;

export function createEventActions({
  store,
}: {
  store: Pick<NotifyStore, 'events' | 'deliveries' | 'webhooks' | 'now'>;
}) {
  async function withDeliveries(events: StoredEvent[]) {
    const deliveries = await store.deliveries.ofEvents(events.map((event) => event.id));
    return events.map((event) => ({
      ...event,
      ...(event.correctedAt && { misread: true as const }),
      deliveries: deliveries.filter(({ eventId }) => eventId === event.id),
    }));
  }
  const eventOf = async (eventId: string) =>
    found((await withDeliveries(await store.events.getMany([eventId])))[0], 'event');

  return {
    listEvents: action(
      { role: 'read', input: paging.extend(filters), output: listOf(eventShape) },
      async (actor, { limit, cursor, count, watchlistId, ...filter }) => {
        const listed = await store.events.list(
          { ...filter, watchlistIds: within(actor, watchlistId) },
          { limit, cursor, count },
        );
        return { ...listed, items: await withDeliveries(listed.items) };
      },
    ),

    getEvent: action({ role: 'read', of: byId, output: eventShape }, (_, { id }) => eventOf(id)),

    replayEvent: action(
      {
        role: 'admin',
        of: byId,
        input: z.strictObject({ webhookId: id.optional() }),
        output: z.object({ replayed: z.number() }),
      },
      async (_, { id: eventId, webhookId: chosen }) => {
        const { watchlistId } = await eventOf(eventId);
        const webhooks = (await store.webhooks.ofWatchlists([watchlistId])).filter(
          ({ id }) => id === (chosen ?? id),
        );
        if (chosen && webhooks[0]?.disabledAt) throw webhookDisabled();
        let replayed = 0;
        for (const { id: webhookId, disabledAt } of webhooks)
          if (!disabledAt) replayed += await store.deliveries.replay({ eventId, webhookId }, store.now());
        return { replayed };
      },
    ),
  };
}
