import type { Relayed } from '#features/events';
import { createAgenda } from './agenda.js';
import { createAssortments, createRanges } from './assortments.js';
import { withAudit } from './audit/collection.js';
import { createAuditLog } from './audit/log.js';
import { createRecorder } from './audit/recorder.js';
import { refuseIfHalfRestored } from './backup/unfinished.js';
import { createCensus } from './census.js';
import { createCheckLog } from './check-log.js';
import { createClock } from './clock.js';
import { collectionsOf } from './collections.js';
import { connect } from './connection.js';
import { createDeliveries } from './deliveries.js';
import { createDigests } from './digests.js';
import { createDiscoveries } from './discoveries.js';
import { createEvents, createPublish } from './events.js';
import { createFeeds } from './feeds.js';
import { createHistory } from './history.js';
import { createKeyedRequests } from './keyed-requests.js';
import { createLineage } from './lineage.js';
import { createMarkets } from './markets.js';
import { createOutbox } from './outbox.js';
import { createOwners } from './owners.js';
import { createPages, createShopLessons, createStylesheets } from './pages.js';
import { createPeople } from './people.js';
import { createProducts, createRequestReviews } from './products.js';
import { createProposals } from './proposals.js';
import { createRates } from './rates.js';
import { createCuts, createRecords } from './records.js';
import { createPricings, createSuggestions } from './repricing.js';
import { answerRollCall } from './roll-call.js';
import { withSecretsSealed } from './secrets/boundary.js';
import { createKeyring, type KeySource, NO_KEY } from './secrets/keyring.js';
import { createSessions } from './sessions.js';
import { createShopWatches } from './shop-watches.js';
import { createShops } from './shops.js';
import { createSnapshots } from './snapshots.js';
import { createSignStore } from './sweeps.js';
import { createTitles } from './titles.js';
import { createTokens } from './tokens.js';
import { keepUp } from './upkeep.js';
import { createViolations } from './violations.js';
import { createWatchJournal } from './watch-journal.js';
import { createWatches, recheckFuture } from './watches.js';
import { createWatchlists } from './watchlists.js';
import { createWebhooks } from './webhooks.js';

export interface StoreOptions {
  /** How long a page's last reading and pattern are of any use. */
  keepPagesMs: number;
  /** Tells this copy of MongoDB's files from a restored one, if the caller runs that server. */
  folder?: string | undefined;
  key?: KeySource | undefined;
  /** Turns MongoDB's time into the installation's. */
  clock?(time: Date): Date;
  /** Called after each batch of outboxes has been copied. */
  onRelayed?(relayed: Relayed): Promise<void>;
  /** Called if MongoDB is not there at the start. */
  onWaiting(error: Error): void;
}

/** Returns at once. The store may be used while `isUp()`, which is first true after `ready`. */
export function openStore(
  url: string,
  {
    keepPagesMs,
    folder,
    key = NO_KEY,
    clock = (time) => time,
    onRelayed = async () => undefined,
    onWaiting,
  }: StoreOptions,
) {
  const { db, ...connection } = connect(url, onWaiting);
  const keyring = createKeyring(db, key);
  const unaudited = withSecretsSealed(collectionsOf(db), keyring);
  const time = createClock(db);
  const now = () => clock(time.now());
  const recorder = createRecorder(db, unaudited, now);
  const collections = withAudit(unaudited, recorder);
  const watchlists = createWatchlists(collections, now);
  const lineage = createLineage(db, folder ?? null, (at) => recheckFuture(collections, at));
  const requestReviews = createRequestReviews(collections, now);
  const outbox = createOutbox(
    collections,
    createPublish(collections, lineage.current),
    requestReviews,
    onRelayed,
  );
  const upkeep = keepUp(connection.ready, async () => {
    await answerRollCall(db);
    // A restore may have begun while this process started.
    if (!upkeep.isDone()) await refuseIfHalfRestored(db);
    await time.sync().then(lineage.sync).then(keyring.sync);
  });
  return {
    ...connection,
    ready: upkeep.done,
    isUp: () => connection.isUp() && upkeep.isDone() && !keyring.trouble(),
    trouble: () =>
      connection.trouble() ?? keyring.trouble() ?? (upkeep.isDone() ? null : 'MongoDB is being opened.'),
    close() {
      upkeep.stop();
      return connection.close();
    },
    /** The installation's time. Whatever is stored, or compared with what is stored, is dated by it. */
    now,
    name: db.databaseName,
    owners: createOwners(collections),
    keyState: keyring.state,
    watchlists,
    watches: createWatches(collections, watchlists.get, requestReviews, outbox.relays.watches, now),
    markets: createMarkets(collections),
    products: { ...createProducts(collections, outbox.relays, recorder.trail), requestReviews },
    rates: createRates(db, collections),
    shops: createShops(collections, outbox.relays.shops),
    shopWatches: createShopWatches(collections),
    snapshots: createSnapshots(collections),
    discoveries: createDiscoveries(collections),
    proposals: createProposals(collections),
    feeds: createFeeds(collections, outbox.relays.feeds),
    assortments: createAssortments(collections),
    ranges: createRanges(collections),
    ...createSignStore(collections),
    titles: createTitles(collections, now),
    pricings: createPricings(collections),
    suggestions: createSuggestions(collections, outbox.relays.products, recorder.trail),
    records: createRecords(collections),
    cuts: createCuts(collections),
    violations: createViolations(collections),
    history: createHistory(collections),
    audit: createAuditLog(collections, recorder),
    agenda: createAgenda(collections),
    outbox,
    events: createEvents(collections),
    webhooks: createWebhooks(collections),
    deliveries: createDeliveries(collections),
    digests: createDigests(collections),
    pages: createPages(collections, keepPagesMs),
    shopLessons: createShopLessons(collections),
    stylesheets: createStylesheets(collections),
    checkLog: createCheckLog(collections),
    people: createPeople(collections),
    tokens: createTokens(collections),
    sessions: createSessions(collections),
    keyedRequests: createKeyedRequests(collections, now),
    census: createCensus(db, collections, createWatchJournal(collections, now)),
  };
}

export type Store = ReturnType<typeof openStore>;
