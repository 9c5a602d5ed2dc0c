import { randomBytes } from 'node:crypto';
import { CHAT_FORMATS, type Streak } from '#chat';
import { eventId, type WatchEvent } from '#watches';

// Each adds a signature to every request's headers.
const MAX_RETIRED_SECRETS = 5;

export const WEBHOOK_FORMATS = ['json', ...CHAT_FORMATS] as const;
export const TEST_EVENT_TYPE = 'webhook.test';

export interface Webhook {
  id: string;
  watchlistId: string;
  url: string;
  /** The URL is, or once was, a chat channel's: whoever knows it can post there. */
  urlIsSecret: boolean;
  format: (typeof WEBHOOK_FORMATS)[number];
  /** The types that it takes; null for all. */
  events: string[] | null;
  streak: Streak | null;
  secret: string;
  /** Rotated secrets, each of which also signs until its time is up. */
  retiredSecrets: { secret: string; until: Date }[];
  /** Deliveries wait while a webhook is paused. */
  paused: boolean;
  /** Set when the receiver says that the address is gone. Deliveries then fail unsent, and can be replayed. */
  disabledAt: Date | null;
  /** The attempt that last met a final answer, until a message arrives or the webhook is enabled. */
  refusal?: Attempt | null;
  /** The receiver asked that nothing be sent before this time. */
  heldUntil?: Date | null;
  createdAt: Date;
}

export interface Attempt {
  at: Date;
  httpStatus: number | null;
  error: string | null;
  /** An excerpt of what the receiver said about a failure. */
  answer?: string | null;
  durationMs: number;
}

export const DELIVERY_STATUSES = ['pending', 'delivered', 'failed'] as const;

/** One event on its way to one webhook. */
export interface Delivery {
  id: string;
  eventId: string;
  webhookId: string;
  watchlistId: string;
  status: (typeof DELIVERY_STATUSES)[number];
  /** Failed attempts since the delivery was made or last replayed. */
  failures: number;
  nextAttemptAt: Date | null;
  attempts: Attempt[];
}

export function newSecret(bytes: Buffer = randomBytes(32)): string {
  return `whsec_${bytes.toString('base64')}`;
}

export function takes({ watchlistId, events }: Webhook, event: WatchEvent): boolean {
  return watchlistId === event.watchlistId && (events?.includes(event.type) ?? true);
}

export function holdOf({ heldUntil }: Webhook, now: Date): Date | null {
  return heldUntil && heldUntil > now ? heldUntil : null;
}

/** Why nothing may be sent to the webhook at this time; null if it may. */
export function obstacleOf(webhook: Webhook, now: Date): string | null {
  if (webhook.disabledAt) return 'The webhook is disabled, as its receiver takes no more messages.';
  if (webhook.paused) return 'The webhook is paused.';
  return holdOf(webhook, now) && 'The receiver asked for a pause.';
}

export function newWebhook(
  id: string,
  watchlistId: string,
  url: string,
  now: Date,
  { format = 'json', events = null }: Partial<Pick<Webhook, 'format' | 'events'>> = {},
): Webhook {
  return {
    id,
    watchlistId,
    url,
    urlIsSecret: format !== 'json',
    format,
    events,
    streak: null,
    secret: newSecret(),
    retiredSecrets: [],
    paused: false,
    disabledAt: null,
    createdAt: now,
  };
}

/** Its id sorts as the event does. An event that was never a draft has no `order` but its id. */
export function newDelivery(
  { id: eventId, order = eventId, timestamp }: { id: string; order?: string; timestamp: Date },
  webhook: Webhook,
): Delivery {
  return {
    id: `${order}_${webhook.id}`,
    eventId,
    webhookId: webhook.id,
    watchlistId: webhook.watchlistId,
    status: 'pending',
    failures: 0,
    nextAttemptAt: timestamp,
    attempts: [],
  };
}

/** A new secret. The old ones go on signing for `overlapMs` at most, so 0 ends them all. */
export function rotatedSecrets(webhook: Webhook, overlapMs: number, now: Date) {
  const end = new Date(now.getTime() + overlapMs);
  const retiredSecrets = [{ secret: webhook.secret, until: end }, ...webhook.retiredSecrets]
    .map(({ secret, until }) => ({ secret, until: until < end ? until : end }))
    .filter(({ until }) => until > now)
    .slice(0, MAX_RETIRED_SECRETS);
  return { secret: newSecret(), retiredSecrets };
}

export function testEvent(uniqueId: string, { id: webhookId, watchlistId }: Webhook, now: Date): WatchEvent {
  const data = { webhookId, watchlistId };
  return {
    id: eventId(now, uniqueId, 0),
    type: TEST_EVENT_TYPE,
    timestamp: now,
    watchlistId,
    watchId: null,
    data,
  };
}
