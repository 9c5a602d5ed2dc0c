import { nextFiring, type Schedule } from '#base/schedule';
import { retryAt, type Sending } from '#features/notify';
import type { digestSettings } from './shapes.js';

const LONGEST_RETRY_DELAY_MS = 3_600_000;

export const CHANNELS = ['chat', 'email'] as const;
export type Channel = (typeof CHANNELS)[number];

/** How far a digest has got on one channel. Each has its own, so one that fails neither delays nor repeats the other. */
export interface Progress {
  addedAt: Date;
  dueAt: Date | null;
  /** The number of the last attempt. An attempt stamps its number on the events that have none yet. */
  attempt: number;
  /** Events stamped up to this number have been sent. */
  sentThrough: number;
  /** When the attempt that last arrived began, or else `addedAt`. */
  since: Date;
  failures: number;
  lastSentAt: Date | null;
  lastError: string | null;
}

export type DigestSettings = Schedule & typeof digestSettings.defaults;

export interface Digest extends DigestSettings, Record<Channel, Progress> {
  id: string;
  watchlistId: string;
  createdAt: Date;
  version: number;
  revision: number;
}

const uses = ({ webhookId, emails }: DigestSettings, channel: Channel) =>
  channel === 'chat' ? webhookId !== null : emails.length > 0;

const nextAtOf = (settings: DigestSettings, channel: Channel, now: Date) =>
  uses(settings, channel) && !settings.paused ? nextFiring(settings, now) : null;

const onEachChannel = (progressOf: (channel: Channel) => Progress) => ({
  chat: progressOf('chat'),
  email: progressOf('email'),
});

export function newDigest(id: string, watchlistId: string, settings: DigestSettings, now: Date): Digest {
  const start = {
    addedAt: now,
    attempt: 0,
    sentThrough: 0,
    since: now,
    failures: 0,
    lastSentAt: null,
    lastError: null,
  };
  const progress = onEachChannel((channel) => ({ ...start, dueAt: nextAtOf(settings, channel, now) }));
  return { id, watchlistId, ...settings, ...progress, createdAt: now, version: 0, revision: 0 };
}

export function editDigest(before: Digest, changes: Partial<DigestSettings>, now: Date): Digest {
  const digest = { ...before, ...changes, revision: before.revision + 1 };
  const progress = onEachChannel((channel) => {
    const known = before[channel];
    const dueAt = nextAtOf(digest, channel, now);
    if (!uses(before, channel) || !uses(digest, channel))
      return { ...known, dueAt, addedAt: now, since: now, failures: 0, lastError: null };
    if (dueAt && known.dueAt && known.dueAt <= now) return known;
    // The edit may be the cure of a failure.
    return { ...known, dueAt: dueAt && known.failures > 0 ? now : dueAt };
  });
  return { ...digest, ...progress };
}

/** Makes the digest due now, also while it is paused. */
export function requestSend(digest: Digest, now: Date): Digest {
  const progress = onEachChannel((channel) => ({
    ...digest[channel],
    dueAt: uses(digest, channel) ? now : null,
  }));
  return { ...digest, ...progress };
}

/** Null unless it is due. It stays due, so that another scheduler takes over if this one dies. */
export function beginAttempt(digest: Digest, channel: Channel, now: Date): Digest | null {
  const progress = digest[channel];
  if (!progress.dueAt || progress.dueAt > now) return null;
  return { ...digest, [channel]: { ...progress, attempt: progress.attempt + 1 } };
}

/** Null if a later attempt has begun, which covers all that this one did. `chance` is random, from 0 to 1. */
export function endAttempt(
  digest: Digest,
  channel: Channel,
  begun: { progress: Progress; at: Date },
  { sent, error, heldUntil }: Sending,
  now: Date,
  chance: number,
): Digest | null {
  const known = digest[channel];
  if (known.attempt !== begun.progress.attempt) return null;

  const nextAt = nextAtOf(digest, channel, begun.at);
  const retryAtMs = retryAt(known.failures, now, chance, LONGEST_RETRY_DELAY_MS).getTime();
  const againAtMs = Math.max(Math.min(retryAtMs, nextAt?.getTime() ?? Infinity), heldUntil?.getTime() ?? 0);
  const planned = sent === 'no' ? new Date(againAtMs) : nextAt;
  const failed = sent === 'no' || sent === 'refused';
  const wasReplanned = known.dueAt?.getTime() !== begun.progress.dueAt?.getTime();
  const progress: Progress = {
    ...known,
    ...(sent === 'yes' && { sentThrough: known.attempt, since: begun.at }),
    dueAt: wasReplanned ? known.dueAt : planned,
    failures: failed ? known.failures + 1 : 0,
    lastSentAt: failed ? known.lastSentAt : now,
    lastError: error,
  };
  return { ...digest, [channel]: progress };
}

/** Both channels as one. */
export function statusOfDigest({ chat, email }: Digest) {
  const inOrder = (...times: (Date | null)[]) =>
    times.filter((time) => time !== null).sort((a, b) => a.getTime() - b.getTime());
  return {
    nextAt: inOrder(chat.dueAt, email.dueAt)[0] ?? null,
    lastSentAt: inOrder(chat.lastSentAt, email.lastSentAt).at(-1) ?? null,
    lastError: [chat.lastError, email.lastError].filter(Boolean).join(' ') || null,
  };
}
