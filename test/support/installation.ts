import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, inject } from 'vitest';
import { ADMIN_TOKEN, clientOf } from './client.js';
import { startRole } from './command.js';

/** A database of its own on the shared servers. Its name keeps its Redis keys apart too. */
export function newDatabaseUrl(): string {
  return new URL(`/test-${randomUUID()}`, inject('mongodbUrl')).href;
}

export function testSettings(overrides = {}) {
  return {
    REDIS_URL: inject('redisUrl'),
    MONGODB_URL: newDatabaseUrl(),
    PRICEWATCH_ADMIN_TOKEN: ADMIN_TOKEN,
    PRICEWATCH_ALLOW_PRIVATE: '127.0.0.1/32',
    PRICEWATCH_MIN_INTERVAL: '1s',
    PRICEWATCH_SHOP_RATE: '100',
    ...overrides,
  };
}

/** Runs the given roles as processes for the length of a test file. The first one serves the API. */
export function useInstallation(roles = ['serve'], overrides = {}) {
  const installation = {
    settings: testSettings(overrides),
    processes: [] as Awaited<ReturnType<typeof startRole>>[],
    url: '',
    api: clientOf(''),
  };
  beforeAll(async () => {
    installation.processes = await Promise.all(roles.map((role) => startRole(role, installation.settings)));
    await Promise.all(installation.processes.map((one) => one.ready()));
    installation.url = installation.processes[0].url;
    Object.assign(installation.api, clientOf(installation.url));
  });
  afterAll(() => Promise.all(installation.processes.map((one) => one.stop('SIGKILL'))));
  return installation;
}
