import { randomBytes } from 'node:crypto';

export interface Webhook {
  id: string;
  watchlistId: string;
  url: string;
  secret: string;
  /** Rotated secrets, each of which also signs until its time is up. */
  retiredSecrets: { secret: string; until: Date }[];
  /** Deliveries wait while a webhook is paused. */
  paused: boolean;
  /** Set when the receiver answers 410. Deliveries then fail unsent, and can be replayed. */
  disabledAt: Date | null;
  createdAt: Date;
}

export interface Attempt {
  at: Date;
  httpStatus: number | null;
  error: string | null;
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

export function newSecret(): string {
  return `whsec_${randomBytes(32).toString('base64')}`;
}

export function newWebhook(id: string, watchlistId: string, url: string, now: Date): Webhook {
  return {
    id,
    watchlistId,
    url,
    secret: newSecret(),
    retiredSecrets: [],
    paused: false,
    disabledAt: null,
    createdAt: now,
  };
}

export function newDelivery(eventId: string, webhook: Webhook, now: Date): Delivery {
  return {
    id: `${eventId}_${webhook.id}`,
    eventId,
    webhookId: webhook.id,
    watchlistId: webhook.watchlistId,
    status: 'pending',
    failures: 0,
    nextAttemptAt: now,
    attempts: [],
  };
}
