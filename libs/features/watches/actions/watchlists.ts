import { z } from 'zod';
import { found } from '#base/refusal';
import { parseSchedule } from '#base/schedule';
import { byId, given, listOf, paging } from '#base/shapes';
import { type Actor, action, permit } from '#features/access';
import {
  MAX_WEBHOOKS_PER_LIST,
  newWebhook,
  optInsOf,
  showWebhook,
  webhookRequest,
  webhookWithSecret,
} from '#features/notify';
import { type AddressGuard, refuseIfGuarded } from '#reading/fetch';
import { marketOf, shownMarket } from '../market/edit.js';
import { watchRequests } from '../shapes.js';
import { type WatchStore, watchlistOf } from '../store.js';
import {
  refuseBadTerms,
  relisted,
  type Watchlist,
  watchlistRequest,
  watchlistSettings,
  watchlistShape,
} from '../watchlist.js';
import { addWatches, refuseBadLinks } from './add-watches.js';

const watchlistEdit = watchlistRequest.partial();

export function createWatchlistActions(parts: {
  store: WatchStore;
  guard: AddressGuard;
  minIntervalMs: number;
}) {
  const { store, guard, minIntervalMs } = parts;

  async function withWebhooks(watchlists: Watchlist[], actor: Actor) {
    const webhooks = await store.webhooks.ofWatchlists(watchlists.map(({ id }) => id));
    return Promise.all(
      watchlists.map(async (watchlist) => ({
        ...watchlist,
        ...(await shownMarket(store, watchlist)),
        webhooks: webhooks
          .filter(({ watchlistId }) => watchlistId === watchlist.id)
          .map((webhook) => showWebhook(webhook, actor, store.now())),
      })),
    );
  }

  const show = async (watchlist: Watchlist | null, actor: Actor) =>
    found((await withWebhooks(watchlist ? [watchlist] : [], actor))[0], 'watchlist');

  /** Null if the list has been edited since `before`. */
  async function tryEdit(actor: Actor, before: Watchlist, edit: z.output<typeof watchlistEdit>) {
    const { every, cron, timezone, market: askedMarket, ...fields } = edit;
    refuseBadTerms(fields, before);
    const market = askedMarket === undefined ? undefined : await marketOf(parts, actor, askedMarket, before);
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
    const updated = await store.watchlists.update(before, { ...fields, ...given({ market }), ...schedule });
    if (updated && (schedule || fields.currency !== undefined || fields.comparison !== undefined))
      await store.products.requestReviews({ watchlistId: before.id });
    return updated;
  }

  return {
    createWatchlist: action(
      {
        role: 'editor',
        input: watchlistRequest.extend({
          webhooks: z.array(webhookRequest).max(MAX_WEBHOOKS_PER_LIST).default([]),
          watches: watchRequests.default([]),
        }),
        output: watchlistShape.extend({
          webhooks: z.array(webhookWithSecret),
          watches: z.array(z.object({ id: z.string(), url: z.string() })),
        }),
      },
      async (actor, { webhooks, watches, market, ...settings }, once) => {
        refuseBadTerms(settings, watchlistSettings.defaults);
        const [id, now] = [once.nextId(), once.startedAt ?? store.now()];
        const watchlist = {
          id,
          ...watchlistSettings.defaults,
          ...settings,
          ...parseSchedule(settings, minIntervalMs, now),
          market: market ? await marketOf(parts, actor, market, { id, market: null }) : null,
          events: optInsOf(settings, ...webhooks),
          createdAt: now,
          revision: 0,
        };
        if (webhooks.length > 0) permit(actor, 'admin');
        await refuseBadLinks(store, null, watches, (index) => `watches[${index}].`);
        await Promise.all(
          webhooks.map(({ url }, index) => refuseIfGuarded(guard, url, `webhooks[${index}].url`)),
        );

        // Webhooks come before watches, whose first reading can be an event already.
        await store.watchlists.insert(watchlist);
        await store.webhooks.insert(
          webhooks.map(({ url, ...asked }) => newWebhook(once.nextId(), id, url, now, asked)),
        );
        const added = await addWatches(store, actor, watchlist, watches);
        return {
          ...(await show(await store.watchlists.get(id), actor)),
          watches: added.map(({ watch }) => watch),
        };
      },
    ),

    listWatchlists: action(
      { role: 'read', input: paging, output: listOf(watchlistShape) },
      async (actor, input) => {
        const listed = await store.watchlists.list(input, actor.watchlistIds);
        return { ...listed, items: await withWebhooks(listed.items, actor) };
      },
    ),

    getWatchlist: action({ role: 'read', of: byId, output: watchlistShape }, async (actor, { id }) =>
      show(await store.watchlists.get(id), actor),
    ),

    editWatchlist: action(
      { role: 'editor', of: byId, input: watchlistEdit, output: watchlistShape, isConditional: true },
      async (actor, { id, ...edit }, _, unchanged) => {
        for (;;) {
          const before = await watchlistOf(store, id);
          unchanged(before.revision);
          const updated = await tryEdit(actor, before, edit);
          if (updated) return show(updated, actor);
        }
      },
    ),

    deleteWatchlist: action(
      { role: 'admin', of: byId, isConditional: true },
      async (_, { id }, __, unchanged) => {
        unchanged((await watchlistOf(store, id)).revision);
        await store.watchlists.remove(id);
      },
    ),

    checkWatchlist: action(
      { role: 'editor', of: byId, output: z.object({ requested: z.number() }) },
      async (_, { id }) => ({
        requested: await store.watches.requestChecks((await watchlistOf(store, id)).id, store.now()),
      }),
    ),
  };
}
