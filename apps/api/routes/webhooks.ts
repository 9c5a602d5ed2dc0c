import { z } from 'zod';
import { parseDurationMs } from '#schedule';
import { newId } from '#store';
import {
  DELIVERY_STATUSES,
  newDelivery,
  newWebhook,
  rotatedSecrets,
  testEvent,
  type Webhook,
} from '#webhooks';
import { answers, byId, duration, id, listOf, nothing, paging } from '../fields.js';
import type { Routes } from '../parts.js';
import { found, Problem } from '../problem.js';
import {
  deliveryShape,
  MAX_WEBHOOKS_PER_LIST,
  optInsOf,
  refuseIfGuarded,
  showWebhook,
  webhookRequest,
  webhookShape,
  webhookWithSecret,
} from '../webhook-shapes.js';

const tags = ['Webhooks'];

export const webhookRoutes: Routes = async (app, { store, guard }) => {
  const webhookOf = async (webhookId: string) => found(await store.webhooks.get(webhookId), 'webhook');

  async function enabledWebhookOf(webhookId: string) {
    const webhook = await webhookOf(webhookId);
    if (webhook.disabledAt)
      throw new Problem(
        409,
        'The webhook is disabled, as its receiver answered 410. Set "disabled" to false first.',
      );
    return webhook;
  }

  async function refuseIfDigested({ id: webhookId, watchlistId }: Webhook) {
    if ((await store.digests.count({ watchlistId, webhookId })) > 0)
      throw new Problem(409, 'A digest is sent to this chat webhook. Change or delete the digest first.');
  }

  async function list(watchlistId: string | undefined, query: z.infer<typeof paging>) {
    const { items, next } = await store.webhooks.list({ watchlistId }, query);
    return { items: items.map(showWebhook), next };
  }

  app.post(
    '/watchlists/:id/webhooks',
    {
      schema: {
        tags,
        summary: 'Add a webhook',
        params: byId,
        body: webhookRequest,
        response: answers({ 201: webhookWithSecret }),
      },
    },
    async ({ params, body }, reply) => {
      found(await store.watchlists.get(params.id), 'watchlist');
      await refuseIfGuarded(guard, body.url, 'url');
      if ((await store.webhooks.ofWatchlists([params.id])).length >= MAX_WEBHOOKS_PER_LIST)
        throw new Problem(409, `A watchlist has at most ${MAX_WEBHOOKS_PER_LIST} webhooks.`);
      const webhook = newWebhook(newId(), params.id, body.url, new Date(), body);
      await store.webhooks.insert([webhook]);
      await store.watchlists.optIn(params.id, optInsOf(body));
      return reply.code(201).send(showWebhook(webhook));
    },
  );

  app.get(
    '/watchlists/:id/webhooks',
    {
      schema: {
        tags,
        summary: "List a watchlist's webhooks",
        params: byId,
        querystring: paging,
        response: answers({ 200: listOf(webhookShape) }),
      },
    },
    async ({ params, query }) => list(found(await store.watchlists.get(params.id), 'watchlist').id, query),
  );

  app.get(
    '/webhooks',
    {
      schema: {
        tags,
        summary: 'List all webhooks',
        querystring: paging.extend({ watchlistId: id.optional() }),
        response: answers({ 200: listOf(webhookShape) }),
      },
    },
    ({ query }) => list(query.watchlistId, query),
  );

  app.get(
    '/webhooks/:id',
    { schema: { tags, summary: 'Get a webhook', params: byId, response: answers({ 200: webhookShape }) } },
    async ({ params }) => showWebhook(await webhookOf(params.id)),
  );

  app.patch(
    '/webhooks/:id',
    {
      schema: {
        tags,
        summary: 'Change, pause, resume or enable a webhook',
        description: 'Deliveries wait while it is paused. A new `url` also enables it.',
        params: byId,
        body: webhookRequest.extend({ paused: z.boolean(), disabled: z.literal(false) }).partial(),
        response: answers({ 200: webhookShape }),
      },
    },
    async ({ params, body: { disabled, ...fields } }) => {
      if (fields.url) await refuseIfGuarded(guard, fields.url, 'url');
      const enabling = (disabled === false || fields.url !== undefined) && { disabledAt: null };
      const before = await webhookOf(params.id);
      if (fields.format === 'json') await refuseIfDigested(before);
      // A change of format alone must not reveal the URL.
      const urlIsSecret = (fields.format ?? before.format) !== 'json' || (before.urlIsSecret && !fields.url);
      const updated = await store.webhooks.update(before.id, { ...fields, ...enabling, urlIsSecret });
      await store.watchlists.optIn(before.watchlistId, optInsOf(fields));
      return showWebhook(found(updated, 'webhook'));
    },
  );

  app.delete(
    '/webhooks/:id',
    {
      schema: {
        tags,
        summary: 'Delete a webhook and its deliveries',
        params: byId,
        response: answers({ 204: nothing }),
      },
    },
    async ({ params }, reply) => {
      const webhook = await webhookOf(params.id);
      await refuseIfDigested(webhook);
      await store.webhooks.remove(webhook.id);
      return reply.code(204).send(null);
    },
  );

  app.post(
    '/webhooks/:id/rotate-secret',
    {
      schema: {
        tags,
        summary: 'Make a new secret',
        description: 'During `overlap`, each request is signed with the old secret too.',
        params: byId,
        body: z.strictObject({ overlap: duration.default('24h') }),
        response: answers({ 200: webhookWithSecret }),
      },
    },
    async ({ params, body }) => {
      for (;;) {
        const webhook = await webhookOf(params.id);
        const secrets = rotatedSecrets(webhook, parseDurationMs(body.overlap) ?? 0, new Date());
        const rotated = await store.webhooks.update(webhook.id, secrets, webhook.secret);
        if (rotated) return showWebhook(rotated);
      }
    },
  );

  app.post(
    '/webhooks/:id/test',
    {
      schema: {
        tags,
        summary: 'Send a `webhook.test` event',
        params: byId,
        response: answers({ 202: deliveryShape }),
      },
    },
    async ({ params }, reply) => {
      const webhook = await enabledWebhookOf(params.id);
      const event = testEvent(newId(), webhook, new Date());
      const delivery = newDelivery(event.id, webhook, event.timestamp);
      await store.events.insert(event);
      await store.deliveries.insert(delivery);
      return reply.code(202).send(delivery);
    },
  );

  app.post(
    '/webhooks/:id/replay',
    {
      schema: {
        tags,
        summary: 'Deliver all failed events again',
        params: byId,
        response: answers({ 202: z.object({ replayed: z.number() }) }),
      },
    },
    async ({ params }, reply) => {
      const webhookId = (await enabledWebhookOf(params.id)).id;
      return reply.code(202).send({ replayed: await store.deliveries.replayFailed(webhookId, new Date()) });
    },
  );

  app.get(
    '/webhooks/:id/deliveries',
    {
      schema: {
        tags,
        summary: 'List deliveries and their attempts, newest first',
        params: byId,
        querystring: paging.extend({ status: z.enum(DELIVERY_STATUSES).optional() }),
        response: answers({ 200: listOf(deliveryShape) }),
      },
    },
    async ({ params, query }) =>
      store.deliveries.list({ webhookId: (await webhookOf(params.id)).id, status: query.status }, query),
  );
};
