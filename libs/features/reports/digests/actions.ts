import { z } from 'zod';
import { type Digest, type DigestSettings, editDigest, newDigest, requestSend, statusOf } from '#digests';
import { parseSchedule } from '#schedule';
import { given } from '#store';
import { MASK } from '#webhooks';
import type { Role } from '../../../../apps/api/access.js';
import type { Routes } from '../../../../apps/api/parts.js';
import { fieldProblem, found, Problem } from '../../../../apps/api/problem.js';
import { answers, byId, id, listOf, nothing, paging, text } from '../../../base/shapes/fields.js';

const tags = ['Digests'];
const MAX_DIGESTS_PER_LIST = 10;
const MAX_RECIPIENTS = 50;

const digestRequest = z.strictObject({
  cron: z.string().max(200).meta({ example: '0 8 * * 1-5' }),
  timezone: z.string().max(100).optional().describe('UTC by default.'),
  webhookId: id.nullable().optional().describe('A chat webhook of the same watchlist.'),
  emails: z
    .array(z.string().trim().max(254).regex(z.regexes.html5Email, 'must be one email address'))
    .max(MAX_RECIPIENTS)
    .optional(),
  paused: z.boolean().optional(),
});

const digestShape = z
  .object({
    id: z.string(),
    watchlistId: z.string(),
    cron: text,
    timezone: text,
    webhookId: text,
    emails: z.array(z.string()).describe('Only an admin sees more than their domains.'),
    paused: z.boolean(),
    nextAt: z.date().nullable().describe('The next firing or retry; null while paused.'),
    lastSentAt: z.date().nullable(),
    lastError: text.describe('What went wrong in the last attempt. Only an admin sees the cause.'),
  })
  .meta({ id: 'Digest' });

/** An address can be a secret, as a channel's is, and an error can quote it or name the mail server. */
function show(digest: Digest, role: Role) {
  const shown = { ...digest, ...statusOf(digest) };
  if (role === 'admin') return shown;
  return {
    ...shown,
    emails: shown.emails.map((email) => email.replace(/^.*@/, `${MASK}@`)),
    lastError: shown.lastError && 'The last attempt did not reach everyone. An admin can see why.',
  };
}

export const digestRoutes: Routes = async (app, { store, minIntervalMs, canEmail }) => {
  const refusal = (field: string, message: string) => fieldProblem(422, { field, message });

  function scheduleOf({ cron, timezone }: Pick<DigestSettings, 'cron' | 'timezone'>) {
    const schedule = parseSchedule({ cron, timezone }, 0, store.now());
    if (schedule.gapMs >= minIntervalMs) return schedule;
    const message = `digests must be at least ${minIntervalMs / 1000}s apart (PRICEWATCH_MIN_INTERVAL)`;
    throw fieldProblem(400, { field: 'cron', message });
  }

  async function refuseUnreachable(watchlistId: string, { webhookId, emails }: Partial<DigestSettings>) {
    if (emails?.length && !canEmail)
      throw refusal('emails', 'need the settings PRICEWATCH_SMTP_URL and PRICEWATCH_SMTP_FROM');
    if (!webhookId) return;
    const webhook = await store.webhooks.get(webhookId);
    if (webhook?.watchlistId !== watchlistId) throw refusal('webhookId', 'is no webhook of this watchlist');
    if (webhook.format === 'json') throw refusal('webhookId', 'must be a webhook with a chat format');
  }

  function addressed(digest: Digest): Digest {
    if (digest.webhookId !== null || digest.emails.length > 0) return digest;
    throw fieldProblem(400, { field: 'webhookId', message: 'is required, unless emails are given' });
  }

  app.post(
    '/watchlists/:id/digests',
    {
      schema: {
        tags,
        summary: 'Schedule a digest',
        params: byId,
        body: digestRequest,
        response: answers({ 201: digestShape }),
      },
    },
    async (
      {
        params,
        role,
        attempt,
        body: { cron, timezone = null, webhookId = null, emails = [], paused = false },
      },
      reply,
    ) => {
      const watchlistId = found(await store.watchlists.get(params.id), 'watchlist').id;
      const digestId = attempt.nextId();
      const made = attempt.isRepeat && (await store.digests.get(digestId));
      if (made) return reply.code(201).send(show(made, role));
      const settings = { ...scheduleOf({ cron, timezone }), webhookId, emails, paused };
      await refuseUnreachable(watchlistId, settings);
      if ((await store.digests.count({ watchlistId })) >= MAX_DIGESTS_PER_LIST)
        throw new Problem(409, `A watchlist has at most ${MAX_DIGESTS_PER_LIST} digests.`);
      const digest = addressed(newDigest(digestId, watchlistId, settings, store.now()));
      await store.digests.insert(digest);
      return reply.code(201).send(show(digest, role));
    },
  );

  app.get(
    '/watchlists/:id/digests',
    {
      schema: {
        tags,
        summary: "List a watchlist's digests",
        params: byId,
        querystring: paging,
        response: answers({ 200: listOf(digestShape) }),
      },
    },
    async ({ params, query, role }) => {
      const watchlistId = found(await store.watchlists.get(params.id), 'watchlist').id;
      const { items, next } = await store.digests.list(watchlistId, query);
      return { items: items.map((digest) => show(digest, role)), next };
    },
  );

  app.get(
    '/digests/:id',
    { schema: { tags, summary: 'Get a digest', params: byId, response: answers({ 200: digestShape }) } },
    async ({ params, role }) => show(found(await store.digests.get(params.id), 'digest'), role),
  );

  app.patch(
    '/digests/:id',
    {
      schema: {
        tags,
        summary: 'Change, pause or resume a digest',
        params: byId,
        body: digestRequest.partial(),
        response: answers({ 200: digestShape }),
      },
    },
    async ({ params, body, role }) => {
      const changes = given(body);
      await refuseUnreachable(found(await store.digests.get(params.id), 'digest').watchlistId, changes);
      const edit = (digest: Digest) =>
        addressed(editDigest(digest, { ...changes, ...scheduleOf({ ...digest, ...changes }) }, store.now()));
      return show(found(await store.digests.modify(params.id, edit), 'digest'), role);
    },
  );

  app.delete(
    '/digests/:id',
    { schema: { tags, summary: 'Delete a digest', params: byId, response: answers({ 204: nothing }) } },
    async ({ params }, reply) => {
      await store.digests.remove(found(await store.digests.get(params.id), 'digest').id);
      return reply.code(204).send(null);
    },
  );

  app.post(
    '/digests/:id/send',
    {
      schema: {
        tags,
        summary: 'Send a digest now',
        description:
          'It ends the period, as a scheduled one does. `lastSentAt` or `lastError` tells how it went.',
        params: byId,
        response: answers({ 202: digestShape }),
      },
    },
    async ({ params, role, attempt }, reply) => {
      const isSent = (known: Digest) =>
        attempt.isRepeat && (statusOf(known).lastSentAt ?? 0) > attempt.startedAt;
      const digest = await store.digests.modify(params.id, (known) =>
        isSent(known) ? known : requestSend(known, store.now()),
      );
      return reply.code(202).send(show(found(digest, 'digest'), role));
    },
  );
};
