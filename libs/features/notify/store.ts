import type { Listed, Paging } from '#base/paging';
import type { OptInEventType, StoredEvent, WatchlistEvent } from '#features/events';
import type { EventFilter } from './event-actions.js';
import type { Attempt, Delivery, Webhook } from './webhook.js';

export interface Judged {
  delivery: Pick<Delivery, 'id' | 'nextAttemptAt'>;
  verdict: Pick<Delivery, 'status' | 'failures' | 'nextAttemptAt'>;
}

type Which = { webhookId?: string; eventId?: string };

export interface NotifyStore {
  now(): Date;
  watchlists: {
    get(id: string): Promise<{ id: string; name: string } | null>;
    optIn(id: string, types: OptInEventType[]): Promise<void>;
  };
  watches: { load(id: string): Promise<{ watch: { id: string; productId: string | null } } | null> };
  digests: { count(filter: { watchlistId: string; webhookId: string }): Promise<number> };
  events: {
    insert(event: WatchlistEvent): Promise<unknown>;
    getMany(ids: string[]): Promise<StoredEvent[]>;
    list(filter: EventFilter, paging: Paging): Promise<Listed<StoredEvent>>;
  };
  webhooks: {
    insert(webhooks: Webhook[]): Promise<unknown>;
    get(id: string): Promise<Webhook | null>;
    /** Null for those of all watchlists. */
    list(watchlistIds: readonly string[] | null, paging: Paging): Promise<Listed<Webhook>>;
    ofWatchlists(ids: string[]): Promise<Webhook[]>;
    /** Only while it has the values of `asLongAs`. Null if nothing was changed. */
    update(
      id: string,
      fields: Partial<Webhook>,
      asLongAs?: Partial<Pick<Webhook, 'secret' | 'url' | 'revision'>>,
    ): Promise<Webhook | null>;
    /** Holds every webhook with this URL: several watchlists may share a receiver. A longer hold stands. */
    hold(url: string, until: Date): Promise<void>;
    /** Returns false, and changes nothing, if the webhook has another URL or format by now. */
    noteRefusal(webhook: Webhook, refusal: Attempt, effect: { disables: boolean }): Promise<boolean>;
    /** A disabled webhook keeps its reason. */
    forgetTrouble(id: string): Promise<void>;
    remove(id: string): Promise<void>;
  };
  deliveries: {
    insert(delivery: Delivery): Promise<unknown>;
    list(filter: Which & { status?: Delivery['status'] }, paging: Paging): Promise<Listed<Delivery>>;
    ofEvents(ids: string[]): Promise<Delivery[]>;
    due(webhookId: string, now: Date, limit: number): Promise<Delivery[]>;
    dueWebhookIds(now: Date): Promise<string[]>;
    firstAndLastDue(webhookId: string, now: Date): Promise<(Delivery | null)[]>;
    /** Due or not, soonest first, and without their logs. */
    pending(webhookId: string, limit: number): Promise<Omit<Delivery, 'attempts'>[]>;
    /** Logs an attempt for all that it carried. A verdict stands unless its delivery was replayed or settled meanwhile. */
    record(judged: Judged[], attempt: Attempt): Promise<void>;
    /** Fails what is pending, unsent, and returns how many that was. */
    abandon(which: Which): Promise<number>;
    /** Starts an event's deliveries over, and returns how many. */
    replay(which: Which, now: Date): Promise<number>;
    /** Starts over those that have failed for good, and those that wait for a retry. */
    replayFailed(webhookId: string, now: Date): Promise<number>;
  };
}
