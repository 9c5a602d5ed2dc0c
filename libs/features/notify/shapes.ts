import { z } from 'zod';
import type { AddressGuard } from '#fetch';
import { MAX_URL_LENGTH } from '#urls';
import { EVENT_TYPES, OPT_IN_EVENT_TYPES, type OptInEventType } from '#watches';
import {
  type Attempt,
  adminUrl,
  DELIVERY_STATUSES,
  type Delivery,
  holdOf,
  MASK,
  publicUrl,
  WEBHOOK_FORMATS,
  type Webhook,
} from '#webhooks';
import type { Role } from '../../../apps/api/access.js';
import { fieldProblem } from '../../../apps/api/problem.js';
import { text } from '../../base/shapes/fields.js';

export const MAX_WEBHOOKS_PER_LIST = 20;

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

const attemptShape = z.object({
  at: z.date(),
  httpStatus: z.number().nullable(),
  error: text,
  durationMs: z.number(),
});
const answeredAttemptShape = attemptShape.extend({
  answer: text.describe('The start of what the receiver said about a failure. Only an admin sees it.'),
});

export const webhookShape = z
  .object({
    id: z.string(),
    watchlistId: z.string(),
    url: z
      .string()
      .describe(
        "An admin sees it without its password, and of a chat's only the host. Others see only the domain.",
      ),
    format: z.enum(WEBHOOK_FORMATS),
    events: z.array(z.string()).nullable(),
    paused: z.boolean(),
    disabled: z.boolean().describe('The receiver said that it takes no more messages.'),
    disabledAt: z.date().nullable(),
    refusal: answeredAttemptShape
      .nullable()
      .describe('The last final answer, until a message arrives or the webhook is enabled.'),
    heldUntil: z.date().nullable().describe('The receiver asked that nothing be sent before this time.'),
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
    attempts: z.array(attemptShape),
  })
  .meta({ id: 'Delivery' });

export const answeredDeliveryShape = deliveryShape.extend({ attempts: z.array(answeredAttemptShape) });

/** A receiver can quote its URL in ways that no mask finds, so its words are for those who could set that. */
const showAttempt = (attempt: Attempt, role: Role) => ({
  ...attempt,
  answer: role === 'admin' ? (attempt.answer ?? null) : null,
});

/** A webhook as the role may see it. A reply's schema decides whether `secret` is sent. */
export function showWebhook(webhook: Webhook, role: Role, now: Date) {
  return {
    ...webhook,
    url: role === 'admin' ? adminUrl(webhook) : publicUrl(webhook),
    disabled: webhook.disabledAt !== null,
    refusal: webhook.refusal ? showAttempt(webhook.refusal, role) : null,
    heldUntil: holdOf(webhook, now),
  };
}

export function showDelivery(delivery: Delivery, { heldUntil }: Webhook, role: Role) {
  const { nextAttemptAt, attempts } = delivery;
  return {
    ...delivery,
    nextAttemptAt: nextAttemptAt && heldUntil && heldUntil > nextAttemptAt ? heldUntil : nextAttemptAt,
    attempts: attempts.map((attempt) => showAttempt(attempt, role)),
  };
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
