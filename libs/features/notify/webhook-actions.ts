import { z } from 'zod';
import { parseDurationMs } from '#schedule';
import {
  DELIVERY_STATUSES,
  newDelivery,
  newSecret,
  newWebhook,
  rotatedSecrets,
  testEvent,
  type Webhook,
} from '#webhooks';
import type { Role } from '../../../apps/api/access.js';
import type { Routes } from '../../../apps/api/parts.js';
import { found, Problem } from '../../../apps/api/problem.js';
import { answers, byId, duration, id, listOf, nothing, paging } from '../../base/shapes/fields.js';
import {
  answeredDeliveryShape,
  deliveryShape,
  MAX_WEBHOOKS_PER_LIST,
  optInsOf,
  refuseIfGuarded,
  showDelivery,
  showWebhook,
  webhookRequest,
  webhookShape,
  webhookWithSecret,
} from './shapes.js';

const tags = ['Webhooks'];

export const webhookRoutes: Routes = async (app, { store, guard }) => {
  const webhookOf = async (webhookId: string) => found(await store.webhooks.get(webhookId), 'webhook');
  const show = (webhook: Webhook, role: Role) => showWebhook(webhook, role, store.now());

  async function enabledWebhookOf(webhookId: string) {
    const webhook = await webhookOf(webhookId);
    if (webhook.disabledAt)
      throw new Problem(
        409,
        'The webhook is disabled, as its receiver takes no more messages. Give it a new "url", or set "disabled" to false.',
      );
    return webhook;
  }

  async function refuseIfDigested({ id: webhookId, watchlistId }: Webhook) {
    if ((await store.digests.count({ watchlistId, webhookId })) > 0)
      throw new Problem(409, 'A digest is sent to this chat webhook. Change or delete the digest first.');
  }

  async function list(watchlistId: string | undefined, query: z.infer<typeof paging>, role: Role) {
    const { items, next } = await store.webhooks.list({ watchlistId }, query);
    return { items: items.map((webhook) => show(webhook, role)), next };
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
    async ({ params, body, role, attempt }, reply) => {
      found(await store.watchlists.get(params.id), 'watchlist');
      await refuseIfGuarded(guard, body.url, 'url');
      const made = attempt.nextId();
      const others = (await store.webhooks.ofWatchlists([params.id])).filter((one) => one.id !== made);
      if (others.length >= MAX_WEBHOOKS_PER_LIST)
        throw new Problem(409, `A watchlist has at most ${MAX_WEBHOOKS_PER_LIST} webhooks.`);
      const webhook = newWebhook(made, params.id, body.url, store.now(), body);
      await store.webhooks.insert([webhook]);
      await store.watchlists.optIn(params.id, optInsOf(body));
      return reply.code(201).send(show(await webhookOf(made), role));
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
    async ({ params, query, role }) =>
      list(found(await store.watchlists.get(params.id), 'watchlist').id, query, role),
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
    ({ query, role }) => list(query.watchlistId, query, role),
  );

  app.get(
    '/webhooks/:id',
    { schema: { tags, summary: 'Get a webhook', params: byId, response: answers({ 200: webhookShape }) } },
    async ({ params, role }) => show(await webhookOf(params.id), role),
  );

  app.patch(
    '/webhooks/:id',
    {
      schema: {
        tags,
        summary: 'Change, pause, resume or enable a webhook',
        description: 'Deliveries wait while it is paused. A new `url` also enables it and ends a hold.',
        params: byId,
        body: webhookRequest
          .extend({
            paused: z.boolean(),
            disabled: z.literal(false),
            heldUntil: z.null().describe('Ends a hold.'),
          })
          .partial(),
        response: answers({ 200: webhookShape }),
      },
    },
    async ({ params, role, body: { disabled, ...fields } }) => {
      if (fields.url) await refuseIfGuarded(guard, fields.url, 'url');
      const enabling = (disabled === false || fields.url !== undefined) && {
        disabledAt: null,
        refusal: null,
      };
      const before = await webhookOf(params.id);
      if (fields.url && fields.url !== before.url) fields.heldUntil = null;
      if (fields.format === 'json') await refuseIfDigested(before);
      // A change of format alone must not reveal the URL.
      const urlIsSecret = (fields.format ?? before.format) !== 'json' || (before.urlIsSecret && !fields.url);
      const updated = await store.webhooks.update(before.id, { ...fields, ...enabling, urlIsSecret });
      await store.watchlists.optIn(before.watchlistId, optInsOf(fields));
      return show(found(updated, 'webhook'), role);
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
    async ({ params, body, role, attempt }) => {
      const secret = newSecret(attempt.secret());
      for (;;) {
        const webhook = await webhookOf(params.id);
        if (webhook.secret === secret) return show(webhook, role);
        const secrets = rotatedSecrets(webhook, parseDurationMs(body.overlap) ?? 0, store.now());
        const rotated = await store.webhooks.update(webhook.id, { ...secrets, secret }, webhook.secret);
        if (rotated) return show(rotated, role);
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
    async ({ params, attempt }, reply) => {
      const webhook = await enabledWebhookOf(params.id);
      const event = testEvent(attempt.nextId(), webhook, attempt.startedAt);
      const delivery = newDelivery(event, webhook);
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
      return reply.code(202).send({ replayed: await store.deliveries.replayFailed(webhookId, store.now()) });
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
        response: answers({ 200: listOf(answeredDeliveryShape) }),
      },
    },
    async ({ params, query, role }) => {
      const webhook = await webhookOf(params.id);
      const { items, next } = await store.deliveries.list(
        { webhookId: webhook.id, status: query.status },
        query,
      );
      return { items: items.map((delivery) => showDelivery(delivery, webhook, role)), next };
    },
  );
};
