import type { IndexDescription } from 'mongodb';
import { newSalt } from '#features/repricing';
import { NO_PROFILE } from '#features/shops';
import { emptyOffer } from '#reading/model';
import { indexAudit } from './audit/log.js';
import type { Collections } from './collections.js';
import { insertNew } from './documents.js';
import { AWAITING, HAS_SUGGESTION } from './repricing.js';
import { BY_PAGE, BY_STATUS } from './shop-loads.js';
import { versionId } from './shops.js';
import { upgradeComparison } from './upgrade-comparison.js';
import { upgradeCorrections } from './upgrade-corrections.js';
import { upgradeEvents } from './upgrade-events.js';
import { upgradeMarkets } from './upgrade-markets.js';
import { upgradeProducts } from './upgrade-products.js';
import { upgradeWatches } from './upgrade-watches.js';
import { DOUBTFUL, LAG_INTERVALS, LAGGING } from './watch-search.js';

export type Migration = (collections: Collections) => Promise<void>;

const createIndexes: Migration = async (collections) => {
  const expiry = { key: { expiresAt: 1 }, expireAfterSeconds: 0 };
  const unrelayed = { key: { 'outbox.at': 1 }, partialFilterExpression: { 'outbox.at': { $exists: true } } };
  const sortedBy = (name: string) => ({ key: { watchlistId: 1, [`keys.${name}`]: 1, _id: 1 } });
  await collections.watchlists.createIndex({ replan: 1 }, { sparse: true });
  await collections.watches.createIndexes([
    { key: { pageKey: 1, watchlistId: 1 }, unique: true },
    // With the text in the index, a search reads no watch that it does not return.
    { key: { watchlistId: 1, _id: 1, 'keys.text': 1 } },
    ...['name', 'shop', 'price', 'changed'].map(sortedBy),
    { key: { productId: 1 } },
    { key: { shop: 1 } },
    { key: { locating: 1, shop: 1 }, partialFilterExpression: { locating: 'lost' } },
    { key: { watchlistId: 1, status: 1, _id: 1 } },
    { key: { wakeAt: 1 } },
    { key: { waitingFor: 1, rank: 1, dueAt: 1 } },
    unrelayed,
  ]);
  await collections.products.createIndexes([
    { key: { watchlistId: 1, sku: 1 }, unique: true },
    ...['sku', 'name', 'gap'].map(sortedBy),
    { key: { reviewAt: 1 } },
    unrelayed,
  ]);
  await collections.shops.createIndexes([{ key: { 'tried.at': 1 }, sparse: true }, unrelayed]);
  await collections.requestCounts.createIndexes([expiry]);
  await collections.snapshots.createIndexes([expiry]);
  await collections.discoveries.createIndexes([
    { key: { watchlistId: 1, _id: 1 } },
    { key: { 'lanes.status': 1 } },
    expiry,
  ]);
  await collections.findings.createIndexes([expiry]);
  await collections.proposals.createIndex({ watchlistId: 1, status: 1, _id: 1 });
  await collections.titles.createIndexes([{ key: { shop: 1, terms: 1, length: 1 } }, expiry]);
  await collections.shopNames.createIndexes([{ key: { names: 1 } }, { key: { grams: 1 } }]);
  await collections.webhooks.createIndex({ watchlistId: 1, _id: 1 });
  await collections.deliveries.createIndexes([
    { key: { status: 1, webhookId: 1, nextAttemptAt: 1 } },
    { key: { webhookId: 1, _id: 1 } },
    { key: { webhookId: 1, status: 1, _id: 1 } },
    { key: { eventId: 1 } },
  ]);
  await collections.digests.createIndexes([
    { key: { watchlistId: 1, _id: 1 } },
    { key: { 'chat.dueAt': 1 } },
    { key: { 'email.dueAt': 1 } },
  ]);
  await collections.tokens.createIndex({ hash: 1 }, { unique: true });
  await collections.pages.createIndexes([expiry]);
  await collections.explanations.createIndexes([expiry]);
  await collections.checks.createIndexes([expiry]);
};

const UNUSED_INDEXES = {
  watches: ['releaseAt_1'],
  events: ['watchlistId_1__id_1', 'watchId_1__id_1', 'productId_1__id_1', 'type_1__id_1'],
};

const toSchema2: Migration = async (collections) => {
  // The way by which a watch was read depends on its market's shops.
  for (const upgrade of [upgradeMarkets, upgradeWatches, upgradeEvents, upgradeProducts])
    await upgrade(collections);
  await collections.keyedRequests.createIndex({ expiresAt: 1 }, { expireAfterSeconds: 0 });
  for (const name of ['watches', 'events'] as const)
    for (const index of UNUSED_INDEXES[name])
      if (await collections[name].indexExists(index)) await collections[name].dropIndex(index);
};

const toSchema3: Migration = async ({ watches }) => {
  await watches.updateMany({ failing: { $exists: true } }, { $rename: { failing: 'isFailureTold' } });
};

const toSchema4: Migration = async ({ watches, shops, profileVersions, stylesheets }) => {
  const { status, ...unknown } = emptyOffer('ok');
  const latest = { $cond: ['$latest', { $mergeObjects: [{ $literal: unknown }, '$latest'] }, null] };
  await watches.updateMany({ settled: { $exists: false } }, [
    { $set: { latest, footing: null, readerVersion: 2, review: null, settled: [], lastAsked: null } },
  ]);
  for (const profiles of [shops, profileVersions])
    await profiles.updateMany({ 'profile.settled': { $exists: false } }, { $set: { 'profile.settled': [] } });

  const doubtful = (key: string) => ({
    key: { [key]: 1, _id: 1, 'review.since': 1 },
    partialFilterExpression: DOUBTFUL,
  });
  await watches.createIndexes([
    { key: { shop: 1, 'footing.form': 1 } },
    doubtful('watchlistId'),
    doubtful('shop'),
  ]);
  if (await watches.indexExists('shop_1')) await watches.dropIndex('shop_1');
  await stylesheets.createIndex({ expiresAt: 1 }, { expireAfterSeconds: 0 });
};

const toSchema5: Migration = async (collections) => {
  const { watchlists, watches, products, webhooks, digests, proposals, discoveries, tokens, shops } =
    collections;
  const [former, revision] = [{ revision: { $exists: false } }, 0];
  await watchlists.updateMany(former, { $set: { revision } });
  await digests.updateMany(former, { $set: { revision } });
  await webhooks.updateMany(former, { $set: { revision, name: null } });
  await watches.updateMany(former, { $set: { revision, inheritAlert: false, lessons: [], spells: [] } });
  await upgradeCorrections(collections);

  const [shop, price, gapPercent] = ['$standing.competitor', '$standing.cheapest', '$standing.gapPercent'];
  const fields = {
    revision,
    snoozed: '$$REMOVE',
    snooze: { $cond: ['$snoozed', { at: '$$NOW', shop, price }, null] },
    'standing.undercutBy': { $cond: ['$standing.isUndercut', [{ shop, gapPercent }], []] },
    // The review finds the other shops that undercut it.
    reviewAt: { $cond: ['$standing.isUndercut', new Date(0), '$reviewAt'] },
  };
  await products.updateMany(former, [{ $set: fields }]);

  const otherColour = { $regexMatch: { input: '$reason', regex: /Its colour differs\.$/ } };
  await proposals.updateMany({ discoveryId: { $exists: false } }, [
    { $set: { discoveryId: null, otherColour } },
  ]);
  await discoveries.updateMany({ productId: { $exists: false } }, { $set: { productId: null } });
  const profiled = await shops.find({ version: { $gt: 0 } }, { projection: { _id: 1 } }).toArray();
  await insertNew(
    collections.profileVersions,
    profiled.map(({ _id }) => ({ id: versionId(_id, 0), ...NO_PROFILE })),
  );

  // A sign-in link used to leave an admin token that never expired.
  await tokens.deleteMany({ name: /^Web page, signed in by link on \d{4}-\d\d-\d\d$/ });
  await collections.sessions.createIndex({ expiresAt: 1 }, { expireAfterSeconds: 0 });
};

const toSchema7: Migration = async ({ proposals, feeds, feedRuns, assortments, rangeItems, rangeSteps }) => {
  const expiry = { key: { expiresAt: 1 }, expireAfterSeconds: 0 };
  const scheduled: IndexDescription[] = [{ key: { watchlistId: 1, _id: 1 } }, { key: { dueAt: 1 } }];
  await proposals.updateMany({ isUnsure: { $exists: false } }, { $set: { isUnsure: false } });
  await feeds.createIndexes(scheduled);
  await feedRuns.createIndexes([expiry]);
  await assortments.createIndexes(scheduled);
  await rangeItems.createIndexes([
    { key: { assortmentId: 1, 'keys.name': 1, _id: 1 } },
    { key: { assortmentId: 1, goneAt: 1 } },
    { key: { stepId: 1 } },
    { key: { productIds: 1 } },
    { ...expiry, sparse: true },
  ]);
  await rangeSteps.createIndex({ assortmentId: 1, round: 1, isPage: 1, doneIn: 1 });
};

const toSchema8: Migration = async ({
  products,
  digests,
  pricings,
  groupDays,
  cuts,
  violations,
  evidence,
}) => {
  await digests.updateMany({ attachPositions: { $exists: false } }, { $set: { attachPositions: false } });
  await products.updateMany({ archived: true, archivedAt: { $exists: false } }, [
    { $set: { archivedAt: '$$NOW' } },
  ]);
  // The review finds our index against each shop, and the violations that are running.
  await products.updateMany(
    { 'standing.against': { $exists: false } },
    { $set: { 'standing.against': [], 'standing.quotes': [], reviewAt: new Date(0) }, $inc: { version: 1 } },
  );
  // With these in an index, a filter reads no product that it does not return.
  const groups = { brand: 1, category: 1, archived: 1 };
  const ofAdvice = Object.fromEntries(
    ['rule', 'direction', 'limitedBy', 'competitor.shop'].map((name) => [`repricing.advice.${name}`, 1]),
  );
  await products.createIndexes([
    { key: { watchlistId: 1, 'keys.sku': 1, _id: 1, ...groups } },
    {
      name: 'suggestions',
      key: { watchlistId: 1, 'repricing.status': 1, 'keys.sku': 1, _id: 1, ...groups, ...ofAdvice },
      partialFilterExpression: HAS_SUGGESTION,
    },
    { key: AWAITING, partialFilterExpression: { awaitsRules: true } },
    { key: { 'listings.shopify.id': 1 }, sparse: true },
    { key: { pricedAt: 1 }, sparse: true },
  ]);
  if (await products.indexExists('watchlistId_1_keys.sku_1__id_1'))
    await products.dropIndex('watchlistId_1_keys.sku_1__id_1');
  await pricings.createIndexes([{ key: { feedHash: 1 } }, { key: { isApplied: 1 } }]);
  await groupDays.createIndex({ watchlistId: 1, by: 1, day: 1 });
  await cuts.createIndex({ productId: 1, _id: 1 });
  await violations.createIndexes([{ key: { productId: 1 } }, { key: { evidenceDueAt: 1 } }]);
  await evidence.createIndexes([{ key: { productId: 1 } }, { key: { expiresAt: 1 }, expireAfterSeconds: 0 }]);
};

const addSigns: Migration = async ({ watches, sweeps }) => {
  const fields = {
    // The rank of an ordinary turn.
    rank: { $cond: [{ $eq: ['$rank', 2] }, 6, '$rank'] },
    churn: { $cond: ['$lastChange', 1, 0] },
    ...{ hurry: null, isContender: false, sign: null, parkedAt: null },
  };
  await watches.updateMany({ churn: { $exists: false } }, [{ $set: fields }]);
  await watches.createIndex({ 'hurry.at': 1 }, { sparse: true });
  await sweeps.createIndex({ dueAt: 1 });
};

const prepareCensus: Migration = async ({ watches, watchJournal }) => {
  const lagMs = { $subtract: ['$checkedAt', { $ifNull: ['$latest.observedAt', '$createdAt'] }] };
  await watches.updateMany(
    { gapMs: { $ne: null }, $expr: { $gt: [lagMs, { $multiply: [LAG_INTERVALS, '$gapMs'] }] } },
    { $set: LAGGING },
  );
  await watches.createIndexes([
    { key: BY_PAGE },
    { key: BY_STATUS },
    { key: LAGGING, partialFilterExpression: LAGGING },
  ]);
  await watchJournal.createIndexes([
    { key: { endsAt: 1 } },
    { key: { expiresAt: 1 }, expireAfterSeconds: 0 },
  ]);
};

const toSchema9: Migration = async (collections) => {
  const { shops, profileVersions, shopLessons } = collections;
  for (const profiles of [shops, profileVersions])
    await profiles.updateMany(
      { 'profile.browser': { $exists: false } },
      { $set: { 'profile.browser': 'auto' } },
    );
  await shopLessons.createIndex({ expiresAt: 1 }, { expireAfterSeconds: 0 });
  await prepareCensus(collections);
  await addSigns(collections);
};

const hideCosts: Migration = async ({ pricings, events }) => {
  await pricings.updateMany(
    { salt: { $exists: false } },
    { $set: { salt: newSalt(), isApplied: false }, $inc: { version: 1 } },
  );
  await events.updateMany(
    { type: 'price.missed', 'data.reason': /^By now, (a margin of|the cost)/ },
    { $set: { 'data.reason': "By now, the rule's floor needs more." } },
  );
};

const addPeople: Migration = async ({ people, tokens }) => {
  await people.createIndexes([{ key: { key: 1 }, unique: true }, { key: { email: 1 } }]);
  for (const field of ['watchlistIds', 'expiresAt', 'lastUsedAt', 'owner'])
    await tokens.updateMany({ [field]: { $exists: false } }, { $set: { [field]: null } });
};

const toSchema10: Migration = async (collections) => {
  await addPeople(collections);
  await hideCosts(collections);
  await indexAudit(collections);
};

/**
 * Step N brings a database from schema version N - 1 to N. Only ever append. A step must be safe to
 * run again, since a process can die in the middle of it.
 */
export const MIGRATIONS: Migration[] = [
  createIndexes,
  toSchema2,
  toSchema3,
  toSchema4,
  toSchema5,
  upgradeComparison,
  toSchema7,
  toSchema8,
  toSchema9,
  toSchema10,
];
