import { MongoClient } from 'mongodb';
import { expect, onTestFinished, test } from 'vitest';
import { migrate } from '../../../libs/store/migrate.js';
import { runCommand } from '../../support/command.js';
import { newDatabaseUrl, testSettings } from '../../support/installation.js';

function openDatabase(url = newDatabaseUrl()) {
  const client = new MongoClient(url);
  onTestFinished(() => client.close());
  return client.db();
}

const schemaOf = (db) => db.collection('meta').findOne({ _id: 'schema' });
const stepsLoggingTo = (log, names) =>
  names.map((name) => async ({ watches }) => {
    log.push(`${name} starts`);
    await watches.createIndex({ [name]: 1 });
    log.push(`${name} ends`);
  });

test('processes that start together run each step once, in order, and all wait for the last', async () => {
  const db = openDatabase();
  const log = [];
  const steps = stepsLoggingTo(log, ['a', 'b']);
  const seenAtEnd = await Promise.all([1, 2, 3, 4].map(() => migrate(db, steps).then(() => log.length)));
  expect(log).toEqual(['a starts', 'a ends', 'b starts', 'b ends']);
  expect(seenAtEnd).toEqual([4, 4, 4, 4]);
});

test('a step whose process died is run again once its lock has run out', async () => {
  const db = openDatabase();
  const lockedUntil = new Date(Date.now() + 500);
  await db.collection('meta').insertOne({ _id: 'schema', version: 1, lockedBy: 'dead', lockedUntil });
  const log = [];
  await migrate(db, stepsLoggingTo(log, ['a', 'b']));
  expect(log).toEqual(['b starts', 'b ends']);
  expect(Date.now()).toBeGreaterThan(lockedUntil.getTime());
  expect(await schemaOf(db)).toMatchObject({ version: 2, lockedBy: null });
});

test('data from a newer version stops the start, and is left as it was', async () => {
  const settings = testSettings({ PRICEWATCH_PORT: '0' });
  const db = openDatabase(settings.MONGODB_URL);
  await db.collection('meta').insertOne({ _id: 'schema', version: 999 });
  const { code, stderr } = await runCommand(['worker'], settings);
  expect([code, stderr]).toEqual([1, expect.stringContaining('version 999, written by a newer pricewatch')]);
  expect(await db.listCollections({}, { nameOnly: true }).toArray()).toMatchObject([{ name: 'meta' }]);
  expect(await schemaOf(db)).toEqual({ _id: 'schema', version: 999 });
});
