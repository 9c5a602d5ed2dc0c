// These wait for real deadlines, so they all wait at once.
import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import getPort from 'get-port';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, describe, inject, test, vi } from 'vitest';
import { defaultInstallDir } from '#base/local-servers';
import { openQueues } from '#queue';
import { findServerPrograms } from '../../../libs/base/local-servers/programs.js';
import { startRedis } from '../../../libs/base/local-servers/server.js';
import { connect } from '../../../libs/store/connection.js';
import { runCommand } from '../../support/command.js';
import { newDatabaseUrl, testSettings } from '../../support/installation.js';
import { startTcpProxy } from '../../support/tcp-proxy.js';
import { until } from '../../support/until.js';

const HOUR_MS = 3_600_000;

async function open(url, onTestFinished, options = {}) {
  const namespace = randomUUID();
  const terms = { rateOf: async () => 1000, spend: async () => 0 };
  const queues = openQueues(url, { namespace, terms, onError: () => null, ...options });
  const stops = [];
  onTestFinished(async () => {
    await Promise.all(stops.map((stop) => stop(Promise.resolve())));
    await queues.close();
  });
  await until('Redis', queues.isUp);
  return {
    queues,
    prefix: `{${namespace}}`,
    add: (id, more = {}) => queues.repairs.add([{ id, data: { shop: id }, ...more }]),
    consume: (handle) => stops.push(queues.repairs.consume(({ shop }) => handle(shop), 4)),
    drained: () =>
      until('no job to be left', async () => {
        const depth = await queues.repairs.depth().catch(() => null);
        return depth && depth.waiting + depth.delayed + depth.active === 0;
      }),
  };
}

function clientOf(url, onTestFinished) {
  const redis = new Redis(url);
  onTestFinished(() => redis.disconnect());
  return redis;
}

async function ownRedis(onTestFinished, extraArgs = []) {
  const dir = await mkdtemp(join(tmpdir(), 'pricewatch-redis-'));
  const search = { need: { redis: true, mongodb: false }, path: process.env.PATH, progress: console.log };
  const programs = await findServerPrograms({ ...search, installDir: defaultInstallDir() });
  const server = await startRedis({ program: programs.redis, dir, extraArgs });
  onTestFinished(async () => {
    await server.stop('SIGKILL');
    await rm(dir, { recursive: true });
  });
  return server;
}

async function proxyTo(url, onTestFinished) {
  const proxy = await startTcpProxy(url);
  onTestFinished(proxy.close);
  return proxy;
}

async function connected(url, onTestFinished) {
  const connection = connect(url, () => null);
  onTestFinished(connection.close);
  await connection.ready;
  return connection;
}

/** Moves `Date` in this process alone; timers are left as they are. */
function setClock(aheadMs) {
  vi.useRealTimers();
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + aheadMs, shouldAdvanceTime: true });
}
afterAll(() => vi.useRealTimers());

describe.concurrent('with the clock an hour behind', () => {
  beforeAll(() => setClock(-HOUR_MS));

  test('silent connections to Redis are replaced, and the job that was running runs again', async ({
    expect,
    onTestFinished,
  }) => {
    const proxy = await proxyTo(inject('redisUrl'), onTestFinished);
    const { queues, add, consume, drained } = await open(proxy.url, onTestFinished);
    const [begun, done] = [[], []];
    consume(async (id) => {
      if (begun.push(id) === 1) proxy.silenceOpen();
      await queues.noticeWipe();
      done.push(id);
    });
    await add('old').catch(() => null);
    await until('the trouble to show', () => queues.trouble() === 'Redis does not answer.');
    await until('Redis', queues.isUp);
    await add('new');
    await drained();
    expect([begun.toSorted(), done.toSorted()]).toEqual([
      ['new', 'old', 'old'],
      ['new', 'old'],
    ]);
  });

  test('a silent pooled connection to MongoDB is replaced, and its query is made again', async ({
    expect,
    onTestFinished,
  }) => {
    const proxy = await proxyTo(newDatabaseUrl(), onTestFinished);
    const url = new URL(proxy.url);
    // The heartbeat is too rare to be what notices.
    url.searchParams.set('heartbeatFrequencyMS', '600000');
    url.searchParams.set('serverMonitoringMode', 'poll');
    url.searchParams.set('serverSelectionTimeoutMS', '60000');
    url.searchParams.set('connectTimeoutMS', '1500');
    const { db, trouble } = await connected(url.href, onTestFinished);
    await db.collection('things').insertOne({ _id: 'one' });
    proxy.silenceOpen();
    expect(await db.collection('things').findOne()).toEqual({ _id: 'one' });
    await until('MongoDB to be up', () => trouble() === null);
  });

  test('a slow query is left to finish', async ({ expect, onTestFinished }) => {
    const { db } = await connected(newDatabaseUrl(), onTestFinished);
    const things = db.collection('things');
    await things.insertOne({ _id: 'one' });
    // A write of many is never made again, so it would fail with its connection.
    const { modifiedCount } = await things.updateMany(
      { $where: 'sleep(5000) || true' },
      { $set: { seen: 1 } },
    );
    expect(modifiedCount).toBe(1);
  });

  test('the lock of a long job is renewed', async ({ expect, onTestFinished }) => {
    const redis = clientOf(inject('redisUrl'), onTestFinished);
    const { prefix, add, consume, drained } = await open(inject('redisUrl'), onTestFinished);
    let runs = 0;
    consume(async () => {
      runs += 1;
      let lastMs = Infinity;
      await until('a renewal', async () => {
        const before = lastMs;
        lastMs = await redis.pttl(`${prefix}:repairs:repairs-long:lock`);
        return lastMs > before;
      });
    });
    await add('long');
    await drained();
    expect(runs).toBe(1);
  });

  test('an outage uses up none of the attempts of a job', async ({ expect, onTestFinished }) => {
    const redis = clientOf(inject('redisUrl'), onTestFinished);
    const isStoreAway = (error) => error.message === 'away';
    const { prefix, add, consume, drained } = await open(inject('redisUrl'), onTestFinished, { isStoreAway });
    const runs = { away: [], bug: [] };
    consume(async (id) => {
      const attemptsMade = Number(await redis.hget(`${prefix}:repairs:repairs-${id}`, 'atm'));
      if (runs[id].push(attemptsMade) === 1) throw new Error(id);
    });
    await Promise.all([add('away'), add('bug')]);
    await drained();
    expect(runs).toEqual({ away: [0, 0], bug: [0, 1] });
  });

  test('a Redis that is full of jobs says so, and is worked off', async ({ expect, onTestFinished }) => {
    const { url } = await ownRedis(onTestFinished);
    const redis = clientOf(url, onTestFinished);
    const { queues, add, consume, drained } = await open(url, onTestFinished);
    for (let index = 0; index < 40; index += 1)
      await add(`${index}`, { data: { shop: 'x'.repeat(200_000) } });
    await redis.config('SET', 'maxmemory', '6mb');
    await until('the trouble to show', () => queues.trouble()?.includes('Redis is full'));
    await expect(add('more')).rejects.toThrow(/OOM/);

    let done = 0;
    consume(async () => {
      // What a check asks of Redis.
      await (await queues.flights.begin(randomUUID())).end();
      await queues.paceFor({ urgent: false, patienceMs: 60_000 }).turn('shop.example');
      done += 1;
    });
    await drained();
    await until('Redis', queues.isUp);
    expect(done).toBe(40);
  });

  test("a full Redis gives up pricewatch's cache, and nobody else's keys", async ({
    expect,
    onTestFinished,
  }) => {
    const { url } = await ownRedis(onTestFinished);
    const redis = clientOf(url, onTestFinished);
    const { queues, add } = await open(url, onTestFinished);
    await redis.set('{other}:robots:https://shop.example', 'kept');
    for (let index = 0; index < 40; index += 1)
      await queues.robotsCache.set(`https://${index}.example`, 'x'.repeat(200_000), HOUR_MS);
    await redis.config('SET', 'maxmemory', '6mb');
    await until('room for a job', () =>
      add('one').then(
        () => true,
        () => false,
      ),
    );
    expect(await redis.keys('*:robots:*')).toEqual(['{other}:robots:https://shop.example']);
  });

  test('Redis Cluster stops the start', async ({ expect, onTestFinished }) => {
    // Its second port would be the first plus 10,000, which may not exist.
    const { url } = await ownRedis(onTestFinished, [
      '--cluster-enabled',
      'yes',
      '--cluster-port',
      String(await getPort({ host: '127.0.0.1' })),
    ]);
    const { code, stderr } = await runCommand(
      ['worker'],
      testSettings({ REDIS_URL: url, PRICEWATCH_PORT: '0' }),
    );
    expect([code, stderr]).toEqual([
      1,
      expect.stringContaining('a Redis in cluster mode, which pricewatch cannot use'),
    ]);
  });
});

test.for([
  [HOUR_MS, -HOUR_MS],
  [-HOUR_MS, HOUR_MS],
])(
  'a job added at a clock %i ms off is neither rushed nor held at one %i ms off',
  async ([adderMs, workerMs], { expect, onTestFinished }) => {
    const { add, consume, drained } = await open(inject('redisUrl'), onTestFinished);
    setClock(adderMs);
    const addedAtMs = performance.now();
    await Promise.all([add('now'), add('later', { delayMs: 300 })]);
    setClock(workerMs);
    const waitedMs = {};
    consume(async (id) => {
      waitedMs[id] = performance.now() - addedAtMs;
    });
    await drained();
    expect(waitedMs.later).toBeGreaterThan(250);
  },
);
