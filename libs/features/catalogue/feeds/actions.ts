import { z } from 'zod';
import { mapListed } from '#base/paging';
import { conflict, found, invalidField } from '#base/refusal';
import { addOnce, isRunning, newRecurring, requested, rescheduled } from '#base/schedule';
import { byId, id, listOf, paging } from '#base/shapes';
import { type Actor, action, holds, seesCosts } from '#features/access';
import { adminUrl, MASK, publicUrl } from '#features/notify';
import { maskedHeaders, unmaskedValues, watchlistOf } from '#features/watches';
import { type AddressGuard, refuseIfGuarded } from '#reading/fetch';
import type { CatalogueStore } from '../store.js';
import { type Feed, type FeedRun, UNRUN, withoutFigures } from './feed.js';
import { feedRequest, feedRunShape, feedSettings, feedShape } from './shapes.js';

const MAX_FEEDS_PER_LIST = 20;

const shownToAdmins = (url: string) => adminUrl({ url, urlIsSecret: false });

/** What is still masked keeps its stored value, but no secret follows a feed to another host. */
function withSecrets(feed: Feed, edit: Partial<z.output<typeof feedRequest>>): Pick<Feed, 'url' | 'headers'> {
  const [stored, asked] = [new URL(feed.url), new URL(edit.url ?? feed.url)];
  const isSameHost = asked.origin === stored.origin;
  if ([asked.username, asked.password].includes(MASK)) {
    if (!isSameHost)
      throw invalidField('url', 'has a masked password, which stays with its host: give it in full');
    [asked.username, asked.password] = [stored.username, stored.password];
  }
  const url = asked.href === stored.href ? feed.url : asked.href;
  const headers = edit.headers ?? maskedHeaders(feed.headers);
  return { url, headers: unmaskedValues('headers', headers, isSameHost ? feed.headers : []) };
}

/** Notes and rejections quote the file's cells, and any of those may be a cost. */
const runFor = (actor: Actor, run: FeedRun): FeedRun =>
  seesCosts(actor)
    ? run
    : { ...run, reason: run.reason && withoutFigures(run.reason), notes: [], rejected: [] };

interface Parts {
  store: CatalogueStore;
  guard: AddressGuard;
  minIntervalMs: number;
}

export function createFeedActions({ store, guard, minIntervalMs }: Parts) {
  const feedOf = async (id: string) => found(await store.feeds.get(id), 'feed');
  const show = (feed: Feed, actor: Actor) => ({
    ...feed,
    lastRun: feed.lastRun && runFor(actor, feed.lastRun),
    url: holds(actor, 'admin') ? shownToAdmins(feed.url) : publicUrl(feed),
    headers: maskedHeaders(feed.headers),
    isRunning: isRunning(feed, store.now()),
  });
  const modify = async (actor: Actor, id: string, change: (feed: Feed) => Feed) =>
    show(found(await store.feeds.modify(id, change), 'feed'), actor);

  return {
    addFeed: action(
      { role: 'admin', of: byId, input: feedRequest, output: feedShape },
      async (actor, { id, ...asked }, once) => {
        const [{ id: watchlistId }, now] = [await watchlistOf(store, id), store.now()];
        const settings = { ...feedSettings.defaults, ...asked };
        const feed: Feed = {
          ...settings,
          ...newRecurring(settings, minIntervalMs, now),
          ...UNRUN,
          id: once.nextId(),
          watchlistId,
          headers: unmaskedValues('headers', settings.headers, []),
          createdAt: now,
        };
        await refuseIfGuarded(guard, feed.url, 'url');
        return show(await addOnce(store.feeds, feed, { noun: 'feed', most: MAX_FEEDS_PER_LIST }), actor);
      },
    ),

    listFeeds: action(
      { role: 'read', of: byId, input: paging, output: listOf(feedShape) },
      async (actor, { id, ...paging }) =>
        mapListed(await store.feeds.list((await watchlistOf(store, id)).id, paging), (feed) =>
          show(feed, actor),
        ),
    ),

    getFeed: action({ role: 'read', of: byId, output: feedShape }, async (actor, { id }) =>
      show(await feedOf(id), actor),
    ),

    editFeed: action(
      { role: 'admin', of: byId, input: feedRequest.partial(), output: feedShape, isConditional: true },
      async (actor, { id, ...edit }, _, unchanged) => {
        if (edit.url) await refuseIfGuarded(guard, edit.url, 'url');
        return modify(actor, id, (feed) => {
          unchanged(feed.revision);
          const secrets = withSecrets(feed, edit);
          const edited = {
            ...feed,
            ...edit,
            ...secrets,
            ...rescheduled(feed, edit, minIntervalMs, store.now()),
          };
          const isReadAnew = secrets.url !== feed.url || edit.headers || edit.reading;
          const after = {
            ...edited,
            revision: feed.revision + 1,
            lastFile: secrets.url === feed.url ? feed.lastFile : null,
          };
          return isReadAnew && !after.paused ? requested(after, store.now()) : after;
        });
      },
    ),

    deleteFeed: action({ role: 'admin', of: byId, isConditional: true }, async (_, { id }, __, unchanged) => {
      const feed = await feedOf(id);
      unchanged(feed.revision);
      await store.feeds.remove(feed);
    }),

    runFeed: action({ role: 'editor', of: byId, output: feedShape }, (actor, { id }) =>
      modify(actor, id, (feed) => requested(feed, store.now())),
    ),

    approveFeedRun: action(
      {
        role: 'editor',
        of: byId,
        input: z.strictObject({ runId: id.describe('The held run that you have looked at.') }),
        output: feedShape,
      },
      (actor, { id, runId }) =>
        modify(actor, id, (feed) => {
          if (!feed.hold || feed.lastRun?.id !== runId)
            throw conflict('That is not the last run, or it was not held. Look at the last one.');
          return requested({ ...feed, approved: feed.hold }, store.now());
        }),
    ),

    listFeedRuns: action(
      { role: 'read', of: byId, input: paging, output: listOf(feedRunShape) },
      async (actor, { id, ...paging }) =>
        mapListed(await store.feeds.runsOf((await feedOf(id)).id, paging), (run) => runFor(actor, run)),
    ),
  };
}
