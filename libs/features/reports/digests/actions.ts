import { mapListed } from '#base/paging';
import { conflict, found, invalidField, unusableField } from '#base/refusal';
import { parseSchedule } from '#base/schedule';
import { byId, listOf, paging } from '#base/shapes';
import { type Actor, action, holds } from '#features/access';
import { MASK } from '#features/notify';
import { watchlistOf } from '#features/watches';
import type { ReportStore } from '../store.js';
import {
  type Digest,
  type DigestSettings,
  editDigest,
  newDigest,
  requestSend,
  statusOfDigest,
} from './digest.js';
import { digestRequest, digestSettings, digestShape } from './shapes.js';

const MAX_DIGESTS_PER_LIST = 10;

/** An address can be a secret, as a channel's is, and an error can quote it or name the mail server. */
function show(digest: Digest, actor: Actor) {
  const shown = { ...digest, ...statusOfDigest(digest) };
  if (holds(actor, 'admin')) return shown;
  return {
    ...shown,
    emails: shown.emails.map((email) => email.replace(/^.*@/, `${MASK}@`)),
    lastError: shown.lastError && 'The last attempt did not reach everyone. An admin can see why.',
  };
}

interface Parts {
  store: ReportStore;
  minIntervalMs: number;
  canEmail: boolean;
}

export function createDigestActions({ store, minIntervalMs, canEmail }: Parts) {
  const digestOf = async (id: string) => found(await store.digests.get(id), 'digest');

  function scheduleOf({ cron, timezone }: Pick<DigestSettings, 'cron' | 'timezone'>) {
    const schedule = parseSchedule({ cron, timezone }, 0, store.now());
    if (schedule.gapMs >= minIntervalMs) return schedule;
    const message = `digests must be at least ${minIntervalMs / 1000}s apart (PRICEWATCH_MIN_INTERVAL)`;
    throw invalidField('cron', message);
  }

  async function refuseUnreachable(watchlistId: string, { webhookId, emails }: Partial<DigestSettings>) {
    if (emails?.length && !canEmail)
      throw unusableField('emails', 'need the settings PRICEWATCH_SMTP_URL and PRICEWATCH_SMTP_FROM');
    if (!webhookId) return;
    const webhook = await store.webhooks.get(webhookId);
    if (webhook?.watchlistId !== watchlistId)
      throw unusableField('webhookId', 'is no webhook of this watchlist');
    if (webhook.format === 'json') throw unusableField('webhookId', 'must be a webhook with a chat format');
  }

  function addressed(digest: Digest): Digest {
    if (digest.attachPositions && digest.emails.length === 0)
      throw invalidField('attachPositions', 'needs an email address, as a chat message carries no file');
    if (digest.webhookId !== null || digest.emails.length > 0) return digest;
    throw invalidField('webhookId', 'is required, unless there is an email address');
  }

  return {
    addDigest: action(
      { role: 'admin', of: byId, input: digestRequest, output: digestShape },
      async (actor, { id, cron, timezone = null, ...asked }, once) => {
        const { id: watchlistId } = await watchlistOf(store, id);
        const digestId = once.nextId();
        const made = once.isRepeat && (await store.digests.get(digestId));
        if (made) return show(made, actor);
        const settings = { ...scheduleOf({ cron, timezone }), ...digestSettings.defaults, ...asked };
        await refuseUnreachable(watchlistId, settings);
        if ((await store.digests.count({ watchlistId })) >= MAX_DIGESTS_PER_LIST)
          throw conflict(`A watchlist has at most ${MAX_DIGESTS_PER_LIST} digests.`);
        const digest = addressed(newDigest(digestId, watchlistId, settings, store.now()));
        await store.digests.insert(digest);
        return show(digest, actor);
      },
    ),

    listDigests: action(
      { role: 'read', of: byId, input: paging, output: listOf(digestShape) },
      async (actor, { id, ...paging }) =>
        mapListed(await store.digests.list((await watchlistOf(store, id)).id, paging), (one) =>
          show(one, actor),
        ),
    ),

    getDigest: action({ role: 'read', of: byId, output: digestShape }, async (actor, { id }) =>
      show(await digestOf(id), actor),
    ),

    editDigest: action(
      { role: 'admin', of: byId, input: digestRequest.partial(), output: digestShape, isConditional: true },
      async (actor, { id, ...changes }, _, unchanged) => {
        await refuseUnreachable((await digestOf(id)).watchlistId, changes);
        const edited = await store.digests.modify(id, (digest) => {
          unchanged(digest.revision);
          return addressed(
            editDigest(digest, { ...changes, ...scheduleOf({ ...digest, ...changes }) }, store.now()),
          );
        });
        return show(found(edited, 'digest'), actor);
      },
    ),

    deleteDigest: action(
      { role: 'admin', of: byId, isConditional: true },
      async (_, { id }, __, unchanged) => {
        unchanged((await digestOf(id)).revision);
        await store.digests.remove(id);
      },
    ),

    sendDigest: action(
      { role: 'admin', of: byId, output: digestShape },
      async (actor, { id }, { isRepeat, startedAt }) => {
        const isSent = (known: Digest) =>
          isRepeat && startedAt && (statusOfDigest(known).lastSentAt ?? 0) > startedAt;
        const digest = await store.digests.modify(id, (known) =>
          isSent(known) ? known : requestSend(known, store.now()),
        );
        return show(found(digest, 'digest'), actor);
      },
    ),
  };
}
