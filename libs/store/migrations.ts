import type { Collections } from './collections.js';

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
    { key: { releaseAt: 1 }, partialFilterExpression: { releaseAt: { $type: 'date' } } },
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
  await collections.events.createIndexes([
    { key: { watchlistId: 1, _id: 1 } },
    { key: { watchId: 1, _id: 1 } },
    { key: { productId: 1, _id: 1 }, partialFilterExpression: { productId: { $exists: true } } },
    { key: { type: 1, _id: 1 } },
  ]);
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

/**
 * Step N brings a database from schema version N - 1 to N. Only ever append. A step must be safe to
 * run again, since a process can die in the middle of it.
 */
export const MIGRATIONS: Migration[] = [createIndexes];
