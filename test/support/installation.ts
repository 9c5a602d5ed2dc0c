import { randomUUID } from 'node:crypto';
import { MongoClient } from 'mongodb';
import { afterAll, beforeAll, inject } from 'vitest';
import { HOLDERS } from '../../libs/store/outbox.js';
import { ADMIN_TOKEN, clientOf } from './client.js';
import { startInProcess } from './in-process.js';
import { SECRET_KEY } from './key.js';
import { until } from './until.js';

/** A database of its own on the shared servers. Its name keeps its Redis keys apart too. */
export function newDatabaseUrl(): string {
  const url = new URL(inject('mongodbUrl'));
  url.pathname = `/test-${randomUUID()}`;
  return url.href;
}

export function testSettings(overrides = {}) {
  return {
    REDIS_URL: inject('redisUrl'),
    MONGODB_URL: newDatabaseUrl(),
    PRICEWATCH_ADMIN_TOKEN: ADMIN_TOKEN,
    PRICEWATCH_SECRET_KEY: SECRET_KEY,
    PRICEWATCH_ALLOW_PRIVATE: '127.0.0.1/32',
    PRICEWATCH_MIN_INTERVAL: '1s',
    PRICEWATCH_SHOP_RATE: '100',
    ...overrides,
  };
}

/**
 * Runs the given roles for the length of a test file. The first one serves the API. They run in this process,
 * on a clock that `skip` moves ahead, unless `start` is `startRole`.
 */
export function useInstallation(roles = ['serve'], overrides = {}, start = startInProcess) {
  let aheadMs = 0;
  const clock = (time) => new Date(time.getTime() + aheadMs);
  const installation = {
    settings: testSettings(overrides),
    processes: [] as Awaited<ReturnType<typeof start>>[],
    url: '',
    api: clientOf(''),
    skip(ms: number) {
      aheadMs += ms;
    },
  };
  const mongodb = new MongoClient(installation.settings.MONGODB_URL);
  // A write shows a moment before its outbox is copied, and the API does not show the outbox.
  async function relayed(id?: string) {
    const waitingIn = (name) =>
      mongodb
        .db()
        .collection(name)
        .distinct('outbox.id', { ...(id && { _id: id }), 'outbox.at': { $exists: true } });
    const waiting = async () => (await Promise.all((id ? ['watches'] : HOLDERS).map(waitingIn))).flat();
    const first = await waiting();
    if (first.length > 0)
      await until('outboxes to be copied', async () => !(await waiting()).some((one) => first.includes(one)));
  }

  beforeAll(async () => {
    installation.processes = await Promise.all(
      roles.map((role) => start(role, installation.settings, clock)),
    );
    await Promise.all(installation.processes.map((one) => one.ready()));
    installation.url = installation.processes[0].url;
    Object.assign(installation.api, clientOf(installation.url, ADMIN_TOKEN, relayed));
  });
  afterAll(() => Promise.all([mongodb.close(), ...installation.processes.map((one) => one.stop('SIGKILL'))]));
  return installation;
}
