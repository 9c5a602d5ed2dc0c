import { z } from 'zod';
import { declareSettings, httpUrl, orNull, text, words } from '#base/shapes';
import { revision } from '#features/access';
import { EVENT_TYPES } from '#features/events';
import { CHAT_FORMATS } from './chat/formats.js';
import { MASK } from './secrets.js';

export const MAX_WEBHOOKS_PER_LIST = 20;

export const WEBHOOK_FORMATS = ['json', ...CHAT_FORMATS] as const;

export const webhookSettings = declareSettings({
  name: orNull(words(200)).describe('Every role sees it.'),
  format: z.enum(WEBHOOK_FORMATS).default('json').describe('Signed `json` by default.'),
  events: orNull(z.array(z.enum(EVENT_TYPES)).max(20)).describe(
    'Null takes all that the watchlist sends. An opt-in type is switched on for the watchlist.',
  ),
});

export const webhookRequest = z.strictObject({
  url: httpUrl
    .refine((url) => !url.includes(MASK), 'is masked: give the whole URL, or leave it out to keep it')
    .meta({ example: 'https://example.com/hooks/prices' }),
  ...webhookSettings.request,
});

export const attemptShape = z.object({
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
    ...webhookSettings.reply,
    paused: z.boolean().describe('Deliveries wait meanwhile.'),
    disabled: z
      .boolean()
      .describe(
        'The receiver said that it takes no more messages. Deliveries fail unsent, and can be replayed.',
      ),
    disabledAt: z.date().nullable(),
    refusal: answeredAttemptShape
      .nullable()
      .describe('The last final answer, until a message arrives or the webhook is enabled.'),
    failure: answeredAttemptShape
      .nullable()
      .describe('The last attempt, if it failed in a way that is worth another.'),
    heldUntil: z.date().nullable().describe('The receiver asked that nothing be sent before this time.'),
    createdAt: z.date(),
    revision,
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
    status: z.enum(['pending', 'delivered', 'failed']),
    nextAttemptAt: z.date().nullable(),
    attempts: z.array(attemptShape),
  })
  .meta({ id: 'Delivery' });

export const answeredDeliveryShape = deliveryShape.extend({ attempts: z.array(answeredAttemptShape) });
