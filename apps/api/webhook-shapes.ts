import { z } from 'zod';
import type { AddressGuard } from '#fetch';
import { MAX_URL_LENGTH } from '#urls';
import { EVENT_TYPES, OPT_IN_EVENT_TYPES, type OptInEventType } from '#watches';
import { DELIVERY_STATUSES, WEBHOOK_FORMATS, type Webhook } from '#webhooks';
import { text } from './fields.js';
import { fieldProblem } from './problem.js';

export const MAX_WEBHOOKS_PER_LIST = 20;
const MASK = '***';

export const webhookRequest = z.strictObject({
  url: z
    .url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL' })
    .max(MAX_URL_LENGTH)
    .refine((url) => !url.includes(MASK), 'is masked: give the whole URL, or leave it out to keep it')
    .meta({ example: 'https://example.com/hooks/prices' }),
  format: z.enum(WEBHOOK_FORMATS).optional().describe('Signed `json` by default.'),
  events: z
    .array(z.enum(EVENT_TYPES))
    .max(20)
    .nullable()
    .optional()
    .describe('Null takes all that the watchlist sends. An opt-in type is switched on for the watchlist.'),
});

export const webhookShape = z
  .object({
    id: z.string(),
    watchlistId: z.string(),
    url: z.string().describe("A password, and all but the host of a chat's URL, is masked."),
    format: z.enum(WEBHOOK_FORMATS),
    events: z.array(z.string()).nullable(),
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

function maskedUrl(webhook: Webhook): string {
  const url = new URL(webhook.url);
  if (webhook.urlIsSecret) return `${url.origin}/${MASK}`;
  if (!url.username && !url.password) return webhook.url;
  url[url.password ? 'password' : 'username'] = MASK;
  return url.href;
}

/** A webhook without the secrets in its URL. A reply's schema decides whether `secret` is sent. */
export function showWebhook(webhook: Webhook) {
  return { ...webhook, url: maskedUrl(webhook), disabled: webhook.disabledAt !== null };
}

/** The opt-in types that any of the webhooks asks for. */
export function optInsOf(...webhooks: { events?: string[] | null | undefined }[]): OptInEventType[] {
  return OPT_IN_EVENT_TYPES.filter((type) => webhooks.some(({ events }) => events?.includes(type)));
}

/** Says at once what every delivery would fail on. Each delivery is guarded again, as DNS can change. */
export async function refuseIfGuarded(guard: AddressGuard, url: string, field: string): Promise<void> {
  const message = await guard.refusalOf(url);
  if (message) throw fieldProblem(422, { field, message });
}
