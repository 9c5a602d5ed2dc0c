import type { TryLock } from '#base/schedule';
import type { Logger } from '#base/telemetry';
import { ANYONE } from '#features/access';
import {
  addToTally,
  createNotifier,
  EMPTY_TALLY,
  inChat,
  type Meaning,
  type Message,
  type Sending,
  type Smtp,
  screensOf,
  sendEmail,
} from '#features/notify';
import type { Watchlist } from '#features/watches';
import type { Poster } from '#reading/fetch';
import { exportOf } from '../exports/export.js';
import type { ReportStore } from '../store.js';
import { digestMessage } from './content.js';
import { beginAttempt, CHANNELS, type Channel, type Digest, endAttempt } from './digest.js';

/** How long a dead scheduler keeps a digest from the others. */
const LOCK_MS = 10_000;
const SENDS_AT_ONCE: Record<Channel, number> = { chat: 50, email: 5 };

/** Encoded, this is 20 MB, which most mail servers still take. */
const MAX_ATTACHMENT_BYTES = 14_000_000;
const TOO_LARGE = 'The positions are too large for an email. Export them from the page.';

interface DigestParts {
  store: ReportStore;
  tryLock: TryLock;
  post: Poster['post'];
  smtp: Smtp | null;
  publicUrl: string | null;
  log: Logger;
  onError(error: Error): void;
}

// A digest for a webhook that is gone keeps asking, without a request, and so goes once that is mended.
const SENT: Record<Meaning, Sending['sent']> = {
  delivered: 'yes',
  retry: 'no',
  gone: 'no',
  refused: 'refused',
};

const unsent = (error: string): Sending => ({ sent: 'no', error });

export function createDigestSender({ store, tryLock, post, smtp, publicUrl, log, onError }: DigestParts) {
  const notify = createNotifier(store, post);

  async function toChat({ webhookId }: Digest, message: Message): Promise<Sending> {
    if (webhookId === null) return unsent('The digest has no webhook.');
    const notified = await notify(webhookId, inChat(message));
    const { heldUntil } = notified;
    if (!notified.attempt) return { ...unsent(notified.obstacle), heldUntil };
    const { error, answer } = notified.attempt;
    return { sent: SENT[notified.meaning], error: answer ? `${error} It said: ${answer}` : error, heldUntil };
  }

  /** Null if it is too large. */
  async function workbookOf(watchlist: Watchlist) {
    const {
      file,
      name: filename,
      type: contentType,
    } = await exportOf(store, ANYONE, watchlist, 'positions', 'xlsx');
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of file) {
      size += chunk.length;
      if (size > MAX_ATTACHMENT_BYTES) return null;
      chunks.push(chunk);
    }
    return { filename, contentType, content: Buffer.concat(chunks) };
  }

  async function toEmail({ emails, attachPositions }: Digest, message: Message, watchlist: Watchlist) {
    if (!smtp) return unsent('The scheduler has no PRICEWATCH_SMTP_URL.');
    const workbook = attachPositions ? await workbookOf(watchlist) : undefined;
    const notes = [...message.notes, ...(workbook === null ? [TOO_LARGE] : [])];
    return sendEmail(smtp, emails, { ...message, notes }, store.now(), workbook ? [workbook] : []);
  }

  async function attempt(id: string, channel: Channel): Promise<void> {
    const at = store.now();
    const digest = await store.digests.modify(id, (known) => beginAttempt(known, channel, at));
    if (!digest) return;
    const watchlist = await store.watchlists.get(digest.watchlistId);
    // It was added while its list was being removed.
    if (!watchlist) return store.digests.remove(id);

    let tally = EMPTY_TALLY;
    for await (const events of store.digests.claimEvents(digest, channel)) tally = addToTally(tally, events);
    const progress = digest[channel];
    const message = digestMessage({
      listName: watchlist.name,
      since: progress.since,
      timezone: digest.timezone ?? 'UTC',
      tally,
      screens: await screensOf(store, publicUrl, watchlist.id, tally.biggest),
      products: await store.products.summary({ watchlistId: watchlist.id }),
      suggestions: await store.suggestions.counts(watchlist.id),
      doubtfulWatches: await store.watches.count({ watchlistId: watchlist.id, doubtful: true }),
    });
    const outcome = await (channel === 'chat' ? toChat : toEmail)(digest, message, watchlist);
    await store.digests.modify(id, (known) =>
      endAttempt(known, channel, { progress, at }, outcome, store.now(), Math.random()),
    );
    // The error may name recipients, so only the API tells it.
    log[outcome.error ? 'warn' : 'info']({ digestId: id, channel, sent: outcome.sent }, 'digest');
  }

  async function attemptAlone(id: string, channel: Channel): Promise<void> {
    const lock = await tryLock(`digest:${id}:${channel}`, LOCK_MS);
    if (lock) await attempt(id, channel).finally(() => lock.end());
  }

  const running = { chat: new Map<string, Promise<unknown>>(), email: new Map<string, Promise<unknown>>() };
  return {
    /** Starts the sends that are due and waits for none, so that a slow server holds up only its own. */
    async runOnce(): Promise<void> {
      for (const channel of CHANNELS) {
        const sends = running[channel];
        for (const id of await store.digests.dueIds(channel, store.now())) {
          if (sends.has(id) || sends.size >= SENDS_AT_ONCE[channel]) continue;
          const send = attemptAlone(id, channel).catch(onError);
          sends.set(
            id,
            send.finally(() => sends.delete(id)),
          );
        }
      }
    },
    idle: () => Promise.all([...running.chat.values(), ...running.email.values()]),
  };
}
