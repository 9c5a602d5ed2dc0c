import { z } from 'zod';
import type { AddressGuard } from '#fetch';
import { MAX_URL_LENGTH } from '#urls';
import { DELIVERY_STATUSES, type Webhook } from '#webhooks';
import { text } from './fields.js';
import { fieldProblem } from './problem.js';

export const MAX_WEBHOOKS_PER_LIST = 20;

export const webhookRequest = z.strictObject({
  url: z
    .url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL' })
    .max(MAX_URL_LENGTH)
    .meta({ example: 'https://example.com/hooks/prices' }),
});

export const webhookShape = z
  .object({
    id: z.string(),
    watchlistId: z.string(),
    url: z.string(),
    paused: z.boolean(),
    disabled: z.boolean().describe('The receiver answered 410 Gone.'),
    disabledAt: z.date().nullable(),
    createdAt: z.date(),
  })
  .meta({ id: 'Webhook' });

export const webhookWithSecret = webhookShape.extend({
  secret: z.string().describe('Shown only this once.'),
});

export const deliveryShape = z
  .object({
    id: z.string(),
    eventId: z.string(),
    webhookId: z.string(),
    status: z.enum(DELIVERY_STATUSES),
    nextAttemptAt: z.date().nullable(),
    attempts: z.array(
      z.object({ at: z.date(), httpStatus: z.number().nullable(), error: text, durationMs: z.number() }),
    ),
  })
  .meta({ id: 'Delivery' });

/** A webhook without the password in its URL. A reply's schema decides whether `secret` is sent. */
export function showWebhook(webhook: Webhook) {
  const url = new URL(webhook.url);
  const hasCredentials = url.username !== '' || url.password !== '';
  url[url.password ? 'password' : 'username'] = '***';
  return { ...webhook, url: hasCredentials ? url.href : webhook.url, disabled: webhook.disabledAt !== null };
}

/** Says at once what every delivery would fail on. Each delivery is guarded again, as DNS can change. */
export async function refuseIfGuarded(guard: AddressGuard, url: string, field: string): Promise<void> {
  const message = await guard.refusalOf(url);
  if (message) throw fieldProblem(422, { field, message });
}
