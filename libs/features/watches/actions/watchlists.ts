import { z } from 'zod';
import type { Alert } from '#alerts';
import { parseSchedule } from '#schedule';
import { given } from '#store';
import { OPT_IN_EVENT_TYPES, type Watchlist } from '#watches';
import { newWebhook } from '#webhooks';
import { forEditors, type Role, requireRole } from '../../../../apps/api/access.js';
import type { Routes } from '../../../../apps/api/parts.js';
import { found } from '../../../../apps/api/problem.js';
import {
  alert,
  answers,
  byId,
  currency,
  listOf,
  name,
  nothing,
  paging,
  text,
} from '../../../base/shapes/fields.js';
import {
  MAX_WEBHOOKS_PER_LIST,
  optInsOf,
  refuseIfGuarded,
  showWebhook,
  webhookRequest,
  webhookShape,
  webhookWithSecret,
} from '../../notify/shapes.js';
import { marketRequest, marketShape } from '../../shops/profile/shapes.js';
import { marketOf, shownMarket } from '../market/edit.js';
import { watchRequests } from '../shapes.js';
import { addWatches } from './add-watches.js';
import { refuseBadLinks } from './product-links.js';

const tags = ['Watchlists'];

const settings = z.strictObject({
  name,
  every: z.string().max(40).nullable().optional().meta({ example: '1h' }),
  cron: z.string().max(200).nullable().optional().describe('Instead of `every`, such as "0 9 * * 1-5".'),
  timezone: z.string().max(100).nullable().optional().describe('For `cron`; UTC by default.'),
  currency: currency
    .nullable()
    .optional()
    .describe("The market's. Amounts are entered in it, and keep theirs when it changes."),
  market: marketRequest
    .nullable()
    .optional()
    .describe('How its pages are requested. Setting it needs an admin token.'),
  alert: alert.nullable().optional(),
  events: z.array(z.enum(OPT_IN_EVENT_TYPES)).max(20).optional().describe('The further event types to send.'),
  paused: z.boolean().optional(),
});

const watchlistShape = z
  .object({
    id: z.string(),
    name: z.string(),
    every: text,
    cron: text,
    timezone: text,
    currency: text,
    market: marketShape.nullable().describe('Secrets are masked, and stay as they are if sent back so.'),
    shopsWithoutSecrets: z
      .array(z.string())
      .describe("The watched shops that are read without the market's secrets, as no admin has named them."),
    alert: alert.nullable(),
    events: z.array(z.string()),
    paused: z.boolean(),
    createdAt: z.date(),
    webhooks: z.array(webhookShape),
  })
  .meta({ id: 'Watchlist' });

/** The list's alert after a change of its currency: amounts that stay as they were stay in the former one. */
function relisted(alert: Alert | null, before: Watchlist): Alert | null {
  const isKept = (field: 'below' | 'dropAmount') => alert?.[field] && alert[field] === before.alert?.[field];
  const currency = alert?.currency ?? before.alert?.currency ?? before.currency;
  return currency && (isKept('below') || isKept('dropAmount')) ? { ...alert, currency } : alert;
}

export const watchlistRoutes: Routes = async (app, parts) => {
  const { store, guard, minIntervalMs } = parts;

  async function withWebhooks(watchlists: Watchlist[], role: Role) {
    const webhooks = (await store.webhooks.ofWatchlists(watchlists.map(({ id }) => id))).map((webhook) =>
      showWebhook(webhook, role, store.now()),
    );
    return Promise.all(
      watchlists.map(async (watchlist) => ({
        ...watchlist,
        ...(await shownMarket(store, watchlist)),
        webhooks: webhooks.filter(({ watchlistId }) => watchlistId === watchlist.id),
      })),
    );
  }
  const show = async (watchlist: Watchlist | null, role: Role) =>
    found((await withWebhooks(watchlist ? [watchlist] : [], role))[0], 'watchlist');

  app.post(
    '/watchlists',
    {
      config: forEditors,
      schema: {
        tags,
        summary: 'Create a watchlist',
        description: 'Its watches are checked at once. Giving `webhooks` needs an admin token.',
        body: settings.extend({
          webhooks: z.array(webhookRequest).max(MAX_WEBHOOKS_PER_LIST).default([]),
          watches: watchRequests.default([]),
        }),
        response: answers({
          201: watchlistShape.extend({
            webhooks: z.array(webhookWithSecret),
            watches: z.array(z.object({ id: z.string(), url: z.string() })),
          }),
        }),
      },
    },
    async ({ body, role, attempt }, reply) => {
      const [id, now] = [attempt.nextId(), attempt.startedAt];
      const { name, currency = null, alert = null, events = [], paused = false } = body;
      const watchlist = {
        id,
        name,
        ...parseSchedule(body, minIntervalMs, now),
        currency,
        market: body.market ? await marketOf(parts, body.market, { id, market: null }, role) : null,
        alert,
        events: optInsOf({ events }, ...body.webhooks),
        paused,
        createdAt: now,
      };
      if (body.webhooks.length > 0) requireRole(role, 'admin');
      await refuseBadLinks(store, null, body.watches, (index) => `watches[${index}].`);
      await Promise.all(
        body.webhooks.map(({ url }, index) => refuseIfGuarded(guard, url, `webhooks[${index}].url`)),
      );

      // Webhooks come before watches, whose first reading can be an event already.
      await store.watchlists.insert(watchlist);
      await store.webhooks.insert(
        body.webhooks.map((request) => newWebhook(attempt.nextId(), watchlist.id, request.url, now, request)),
      );
      const webhooks = await store.webhooks.ofWatchlists([id]);
      const watches = (await addWatches(store, watchlist, body.watches, role)).map(({ watch }) => watch);
      return reply.code(201).send({
        ...(await show(await store.watchlists.get(id), role)),
        webhooks: webhooks.map((webhook) => showWebhook(webhook, role, now)),
        watches,
      });
    },
  );

  app.get(
    '/watchlists',
    {
      schema: {
        tags,
        summary: 'List watchlists',
        querystring: paging,
        response: answers({ 200: listOf(watchlistShape) }),
      },
    },
    async ({ query, role }) => {
      const { items, next } = await store.watchlists.list(query);
      return { items: await withWebhooks(items, role), next };
    },
  );

  app.get(
    '/watchlists/:id',
    {
      schema: { tags, summary: 'Get a watchlist', params: byId, response: answers({ 200: watchlistShape }) },
    },
    async ({ params, role }) => show(await store.watchlists.get(params.id), role),
  );

  app.patch(
    '/watchlists/:id',
    {
      config: forEditors,
      schema: {
        tags,
        summary: 'Change, pause or resume a watchlist',
        params: byId,
        body: settings.partial(),
        response: answers({ 200: watchlistShape }),
      },
    },
    async ({ params, role, body: { every, cron, timezone, market: askedMarket, ...fields } }) => {
      const before = found(await store.watchlists.get(params.id), 'watchlist');
      const market = askedMarket === undefined ? undefined : await marketOf(parts, askedMarket, before, role);
      // Giving one kind of schedule drops the other.
      const kept = every
        ? {}
        : { every: cron ? null : before.every, cron: before.cron, timezone: before.timezone };
      const asked = given({ every, cron, timezone });
      const schedule =
        Object.keys(asked).length > 0 && parseSchedule({ ...kept, ...asked }, minIntervalMs, store.now());
      if (fields.currency !== undefined && fields.currency !== before.currency) {
        await store.watchlists.labelAmounts(before.id, { from: before.currency, to: fields.currency });
        fields.alert = relisted(fields.alert === undefined ? before.alert : fields.alert, before);
      }
      const updated = await store.watchlists.update(params.id, {
        ...fields,
        ...given({ market }),
        ...schedule,
      });
      if (schedule || fields.currency !== undefined)
        await store.products.requestReviews({ watchlistId: params.id });
      return show(updated, role);
    },
  );

  app.delete(
    '/watchlists/:id',
    {
      schema: {
        tags,
        summary: 'Delete a watchlist, with its watches, products, history, events and webhooks',
        params: byId,
        response: answers({ 204: nothing }),
      },
    },
    async ({ params }, reply) => {
      await store.watchlists.remove(found(await store.watchlists.get(params.id), 'watchlist').id);
      return reply.code(204).send(null);
    },
  );

  app.post(
    '/watchlists/:id/check',
    {
      config: forEditors,
      schema: {
        tags,
        summary: 'Check all unpaused watches now',
        params: byId,
        response: answers({ 202: z.object({ requested: z.number() }) }),
      },
    },
    async ({ params }, reply) => {
      const { id } = found(await store.watchlists.get(params.id), 'watchlist');
      return reply.code(202).send({ requested: await store.watches.requestChecks(id, store.now()) });
    },
  );
};
