import { z } from 'zod';
import type { StoredEvent } from '#watches';
import type { Routes } from '../../../apps/api/parts.js';
import { found } from '../../../apps/api/problem.js';
import { answers, byId, id, listOf, paging } from '../../base/shapes/fields.js';
import { deliveryShape } from './shapes.js';

const tags = ['Events'];

const eventShape = z
  .object({
    id: z.string().describe('The `webhook-id` of its deliveries.'),
    type: z.string(),
    timestamp: z.date(),
    data: z.record(z.string(), z.unknown()),
    misread: z.literal(true).optional().describe('A correction has shown its price to be wrong.'),
    deliveries: z.array(deliveryShape),
  })
  .meta({ id: 'Event' });

export const eventRoutes: Routes = async (app, { store }) => {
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

  app.get(
    '/events',
    {
      schema: {
        tags,
        summary: 'List events, newest first',
        querystring: paging.extend({
          watchlistId: id.optional(),
          watchId: id.optional(),
          productId: id.optional().describe("A product's own events; those of its watches go by `watchId`."),
          type: id.optional(),
          misread: z.stringbool().optional().describe('Lists the events of misread prices too.'),
        }),
        response: answers({ 200: listOf(eventShape) }),
      },
    },
    async ({ query: { limit, cursor, ...filter } }) => {
      const { items, next } = await store.events.list(filter, { limit, cursor });
      return { items: await withDeliveries(items), next };
    },
  );

  app.get(
    '/events/:id',
    { schema: { tags, summary: 'Get an event', params: byId, response: answers({ 200: eventShape }) } },
    ({ params }) => eventOf(params.id),
  );

  app.post(
    '/events/:id/replay',
    {
      schema: {
        tags,
        summary: 'Deliver an event again',
        description:
          'To every webhook that it was meant for, or to the given one, under the same `webhook-id`.',
        params: byId,
        body: z.strictObject({ webhookId: id.optional() }),
        response: answers({ 202: z.object({ replayed: z.number() }) }),
      },
    },
    async ({ params, body: { webhookId } }, reply) => {
      const event = await eventOf(params.id);
      return reply
        .code(202)
        .send({ replayed: await store.deliveries.replay({ eventId: event.id, webhookId }, store.now()) });
    },
  );
};
