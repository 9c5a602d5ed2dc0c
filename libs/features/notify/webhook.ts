import { randomBytes } from 'node:crypto';
import type { z } from 'zod';
import { conflict } from '#base/refusal';
import { given } from '#base/shapes';
import { eventId, OPT_IN_EVENT_TYPES, type OptInEventType, type WatchlistEvent } from '#features/events';
import { LOST_SECRET } from '#reading/fetch';
import type { ChatStreak } from './chat/pace.js';
import { type attemptShape, type deliveryShape, webhookSettings, type webhookShape } from './shapes.js';

// Each adds a signature to every request's headers.
const MAX_RETIRED_SECRETS = 5;

export interface Webhook
  extends Omit<z.output<typeof webhookShape>, 'disabled' | 'refusal' | 'failure' | 'heldUntil'> {
  /** The URL is, or once was, a chat channel's: whoever knows it can post there. */
  urlIsSecret: boolean;
  streak: ChatStreak | null;
  secret: string;
  /** Rotated secrets, each of which also signs until its time is up. */
  retiredSecrets: { secret: string; until: Date }[];
  refusal?: Attempt | null;
  failure?: Attempt | null;
  heldUntil?: Date | null;
}

export interface Attempt extends z.output<typeof attemptShape> {
  /** An excerpt of what the receiver said about a failure. */
  answer?: string | null;
}

/** One event on its way to one webhook. */
export interface Delivery extends z.output<typeof deliveryShape> {
  watchlistId: string;
  /** Failed attempts since the delivery was made or last replayed. */
  failures: number;
  attempts: Attempt[];
}

/** The opt-in types that any of the webhooks asks for. */
export function optInsOf(...webhooks: { events?: string[] | null }[]): OptInEventType[] {
  return OPT_IN_EVENT_TYPES.filter((type) => webhooks.some(({ events }) => events?.includes(type)));
}

export function newSecret(bytes: Buffer = randomBytes(32)): string {
  return `whsec_${bytes.toString('base64')}`;
}

export function takes({ watchlistId, events }: Webhook, event: WatchlistEvent): boolean {
  return watchlistId === event.watchlistId && (events?.some((type) => type === event.type) ?? true);
}

export function holdOf({ heldUntil }: Webhook, now: Date): Date | null {
  return heldUntil && heldUntil > now ? heldUntil : null;
}

export const webhookDisabled = () =>
  conflict(
    'The webhook is disabled, as its receiver takes no more messages. Give it a new URL, or enable it.',
  );

/** What has to be entered again, since it was lost with the key. Until then, its deliveries wait. */
export function lossOf({ url, secret, format }: Webhook): string | null {
  if (url === LOST_SECRET) return "The webhook's URL was lost with the key. Enter it again.";
  return format === 'json' && secret === LOST_SECRET
    ? 'The signing secret was lost with the key. Make a new one, and give it to the receiver.'
    : null;
}

/** Why nothing may be sent to the webhook at this time; null if it may. */
export function obstacleOf(webhook: Webhook, now: Date): string | null {
  if (webhook.disabledAt) return 'The webhook is disabled, as its receiver takes no more messages.';
  if (webhook.paused) return 'The webhook is paused.';
  return lossOf(webhook) ?? (holdOf(webhook, now) && 'The receiver asked for a pause.');
}

export function newWebhook(
  id: string,
  watchlistId: string,
  url: string,
  now: Date,
  asked: Partial<typeof webhookSettings.defaults> = {},
): Webhook {
  const settings = { ...webhookSettings.defaults, ...given(asked) };
  return {
    id,
    watchlistId,
    ...settings,
    url,
    urlIsSecret: settings.format !== 'json',
    streak: null,
    secret: newSecret(),
    retiredSecrets: [],
    paused: false,
    disabledAt: null,
    createdAt: now,
    revision: 0,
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
    .filter(({ secret, until }) => until > now && secret !== LOST_SECRET)
    .slice(0, MAX_RETIRED_SECRETS);
  return { secret: newSecret(), retiredSecrets };
}

export function testEvent(
  uniqueId: string,
  { id: webhookId, watchlistId }: Webhook,
  now: Date,
): WatchlistEvent {
  const data = { webhookId, watchlistId };
  return {
    id: eventId(now, uniqueId, 0),
    type: 'webhook.test',
    timestamp: now,
    watchlistId,
    watchId: null,
    data,
  };
}
