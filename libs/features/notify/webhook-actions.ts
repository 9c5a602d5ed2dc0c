import { z } from 'zod';
import { mapListed, type Paging } from '#base/paging';
import { conflict, found } from '#base/refusal';
import { parseDurationMs } from '#base/schedule';
import { byId, duration, id, listOf, paging } from '#base/shapes';
import { type Actor, action, within } from '#features/access';
import { type AddressGuard, refuseIfGuarded } from '#reading/fetch';
import {
  answeredDeliveryShape,
  deliveryShape,
  MAX_WEBHOOKS_PER_LIST,
  webhookRequest,
  webhookShape,
  webhookWithSecret,
} from './shapes.js';
import { showDelivery, showWebhook } from './shown.js';
import type { NotifyStore } from './store.js';
import {
  newDelivery,
  newSecret,
  newWebhook,
  optInsOf,
  rotatedSecrets,
  testEvent,
  type Webhook,
  webhookDisabled,
} from './webhook.js';

const webhookEdit = webhookRequest
  .extend({ paused: z.boolean(), disabled: z.literal(false), heldUntil: z.null().describe('Ends a hold.') })
  .partial();

function editedFields(
  before: Webhook,
  { disabled, ...fields }: z.output<typeof webhookEdit>,
): Partial<Webhook> {
  const isEnabling = disabled === false || fields.url !== undefined;
  return {
    ...fields,
    ...(isEnabling && { disabledAt: null, refusal: null }),
    ...(fields.url && fields.url !== before.url && { heldUntil: null, failure: null }),
    // A change of format alone must not reveal the URL.
    urlIsSecret: (fields.format ?? before.format) !== 'json' || (before.urlIsSecret && !fields.url),
    revision: before.revision + 1,
  };
}

export function createWebhookActions({ store, guard }: { store: NotifyStore; guard: AddressGuard }) {
  const webhookOf = async (id: string) => found(await store.webhooks.get(id), 'webhook');
  const watchlistIdOf = async (id: string) => found(await store.watchlists.get(id), 'watchlist').id;
  const show = (webhook: Webhook, actor: Actor) => showWebhook(webhook, actor, store.now());

  async function enabledWebhookOf(id: string) {
    const webhook = await webhookOf(id);
    if (webhook.disabledAt) throw webhookDisabled();
    return webhook;
  }

  async function refuseIfDigested({ id: webhookId, watchlistId }: Webhook) {
    if ((await store.digests.count({ watchlistId, webhookId })) > 0)
      throw conflict('A digest is sent to this chat webhook. Change or delete the digest first.');
  }

  const list = async (actor: Actor, watchlistId: string | undefined, paging: Paging) =>
    mapListed(await store.webhooks.list(within(actor, watchlistId), paging), (webhook) =>
      show(webhook, actor),
    );

  return {
    addWebhook: action(
      { role: 'admin', of: byId, input: webhookRequest, output: webhookWithSecret },
      async (actor, { id, url, ...settings }, once) => {
        await watchlistIdOf(id);
        await refuseIfGuarded(guard, url, 'url');
        const made = once.nextId();
        const others = (await store.webhooks.ofWatchlists([id])).filter((one) => one.id !== made);
        if (others.length >= MAX_WEBHOOKS_PER_LIST)
          throw conflict(`A watchlist has at most ${MAX_WEBHOOKS_PER_LIST} webhooks.`);
        await store.webhooks.insert([newWebhook(made, id, url, store.now(), settings)]);
        await store.watchlists.optIn(id, optInsOf(settings));
        return show(await webhookOf(made), actor);
      },
    ),

    listWebhooks: action(
      { role: 'read', of: byId, input: paging, output: listOf(webhookShape) },
      async (actor, { id, ...paging }) => list(actor, await watchlistIdOf(id), paging),
    ),

    listAllWebhooks: action(
      { role: 'read', input: paging.extend({ watchlistId: id.optional() }), output: listOf(webhookShape) },
      (actor, { watchlistId, ...paging }) => list(actor, watchlistId, paging),
    ),

    getWebhook: action({ role: 'read', of: byId, output: webhookShape }, async (actor, { id }) =>
      show(await webhookOf(id), actor),
    ),

    editWebhook: action(
      { role: 'admin', of: byId, input: webhookEdit, output: webhookShape, isConditional: true },
      async (actor, { id, ...edit }, _, unchanged) => {
        if (edit.url) await refuseIfGuarded(guard, edit.url, 'url');
        for (;;) {
          const before = await webhookOf(id);
          unchanged(before.revision);
          if (edit.format === 'json') await refuseIfDigested(before);
          const updated = await store.webhooks.update(id, editedFields(before, edit), {
            revision: before.revision,
          });
          if (!updated) continue;
          await store.watchlists.optIn(before.watchlistId, optInsOf(edit));
          return show(updated, actor);
        }
      },
    ),

    deleteWebhook: action(
      { role: 'admin', of: byId, isConditional: true },
      async (_, { id }, __, unchanged) => {
        const webhook = await webhookOf(id);
        unchanged(webhook.revision);
        await refuseIfDigested(webhook);
        await store.webhooks.remove(id);
      },
    ),

    rotateSecret: action(
      {
        role: 'admin',
        of: byId,
        input: z.strictObject({ overlap: duration.default('24h') }),
        output: webhookWithSecret,
      },
      async (actor, { id, overlap }, once) => {
        const secret = newSecret(once.secret());
        for (;;) {
          const webhook = await webhookOf(id);
          if (webhook.secret === secret) return show(webhook, actor);
          const secrets = rotatedSecrets(webhook, parseDurationMs(overlap) ?? 0, store.now());
          const rotated = await store.webhooks.update(id, { ...secrets, secret }, { secret: webhook.secret });
          if (rotated) return show(rotated, actor);
        }
      },
    ),

    testWebhook: action({ role: 'admin', of: byId, output: deliveryShape }, async (_, { id }, once) => {
      const webhook = await enabledWebhookOf(id);
      const event = testEvent(once.nextId(), webhook, once.startedAt ?? store.now());
      const delivery = newDelivery(event, webhook);
      await store.events.insert(event);
      await store.deliveries.insert(delivery);
      return delivery;
    }),

    replayWebhook: action(
      { role: 'admin', of: byId, output: z.object({ replayed: z.number() }) },
      async (_, { id }) => ({
        replayed: await store.deliveries.replayFailed((await enabledWebhookOf(id)).id, store.now()),
      }),
    ),

    listDeliveries: action(
      {
        role: 'read',
        of: byId,
        input: paging.extend({ status: deliveryShape.shape.status.optional() }),
        output: listOf(answeredDeliveryShape),
      },
      async (actor, { id, status, ...paging }) => {
        const webhook = await webhookOf(id);
        const listed = await store.deliveries.list({ webhookId: id, status }, paging);
        return mapListed(listed, (delivery) => showDelivery(delivery, webhook, actor));
      },
    ),
  };
}
