import { randomUUID } from 'node:crypto';
import { expect, inject, onTestFinished, test } from 'vitest';
import { openQueues } from '#queue';
import { ShopBusy } from '#reading/fetch';
import { until } from '../../support/until.js';

async function open(shopRate, namespace = randomUUID(), spend = async () => 0) {
  const queues = openQueues(inject('redisUrl'), {
    namespace,
    terms: { rateOf: async () => shopRate, spend },
    onError: console.error,
  });
  onTestFinished(queues.close);
  await until('Redis', queues.isUp);
  const pace = (urgent = false) => queues.paceFor({ urgent, patienceMs: 30_000 });
  /** How far off the shop's next turn is, without taking it. */
  const waitMs = async (shop) => {
    const error = await queues
      .paceFor({ urgent: false, patienceMs: -1 })
      .turn(shop)
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ShopBusy);
    return error.waitMs;
  };
  return { ...queues, namespace, pace, waitMs };
}

test("four processes together keep to one shop's rate", async () => {
  const namespace = randomUUID();
  const workers = await Promise.all([1, 2, 3, 4].map(() => open(25, namespace)));
  const startedMs = performance.now();
  await Promise.all(workers.flatMap(({ pace }) => [1, 2, 3].map(() => pace().turn('a.example'))));
  expect(performance.now() - startedMs).toBeGreaterThanOrEqual(11 * 40);
});

test('a process that stalls in its turn takes another', async () => {
  const other = await open(5);
  let overtakenMs = 0;
  const stalled = await open(5, other.namespace, async () => {
    overtakenMs = performance.now();
    await other.pace().turn('a.example');
    return 0;
  });
  await stalled.pace().turn('a.example');
  expect(performance.now() - overtakenMs).toBeGreaterThan(300);
});

test('an urgent request passes those that wait in another process', async () => {
  const worker = await open(4);
  const api = await open(4, worker.namespace);
  await worker.pace().turn('a.example');
  const order = [];
  await Promise.all([
    ...[1, 2, 3].map(() =>
      worker
        .pace()
        .turn('a.example')
        .then(() => order.push('check')),
    ),
    api
      .pace(true)
      .turn('a.example')
      .then(() => order.push('query')),
  ]);
  expect(order.indexOf('query')).toBeLessThan(2);
});

test('Retry-After pauses the whole shop, and no other', async () => {
  const { pace, waitMs, slots } = await open(100);
  await pace().report('a.example', { kind: 'throttled', retryAfterMs: 600_000 });
  expect(await waitMs('a.example')).toBeGreaterThan(540_000);
  expect(await slots.reserve('a.example', ['page'])).toEqual([]);
  expect(await slots.reserve('b.example', ['page'])).toEqual([0]);
});

test("the longest Crawl-delay is the shop's gap in every process and for the scheduler", async () => {
  const worker = await open(100);
  const other = await open(100, worker.namespace);
  await worker.pace().turn('a.example');
  for (const delayMs of [60_000, 1000])
    await worker.pace().report('a.example', { kind: 'crawl-delay', delayMs });
  expect(await other.waitMs('a.example')).toSatisfy((ms) => ms > 30_000 && ms <= 60_000);
  expect(await other.slots.reserve('a.example', ['page'])).toEqual([]);
  expect(await other.slots.reserve('b.example', ['page'])).toEqual([0]);
});

test('a Crawl-delay never makes a shop faster than its rate', async () => {
  const { pace, waitMs } = await open(0.01);
  await pace().report('a.example', { kind: 'crawl-delay', delayMs: 1 });
  pace().sent('a.example');
  expect(await waitMs('a.example')).toBeGreaterThan(50_000);
});

test('a crowd of large pages puts off a scheduled check, and nobody who waits for the answer', async () => {
  const { pace, paceFor } = await open(1);
  expect(() => pace().onCrowded('a.example')).toThrow(ShopBusy);
  for (const patient of [pace(true), paceFor({ urgent: false, givesWay: true, patienceMs: 0 })])
    expect(() => patient.onCrowded('a.example')).not.toThrow();
});

test('a shop that is down gets a longer gap, once for failures that come together, until it answers', async () => {
  const { pace, waitMs } = await open(0.1);
  pace().sent('a.example');
  for (const _ of [1, 2, 3]) await pace().report('a.example', { kind: 'down' });
  expect(await waitMs('a.example')).toSatisfy((ms) => ms > 12_500 && ms <= 20_000);
  await pace().report('a.example', { kind: 'answered' });
  expect(await waitMs('a.example')).toBeLessThanOrEqual(12_500);
});

test('slots are a gap apart, reach only moments ahead, and come back when their jobs end', async () => {
  const pages = Array.from({ length: 2000 }, (_, index) => `page-${index}`);
  const slow = await open(1);
  expect(await slow.slots.reserve('a.example', pages)).toEqual([0, 1000, 2000]);

  const { slots } = await open(100_000);
  expect(await slots.reserve('a.example', pages)).toHaveLength(512);
  expect(await slots.reserve('a.example', ['more', 'and more'])).toEqual([]);
  await slots.release('a.example', 'page-0');
  expect(await slots.reserve('a.example', ['more', 'and more'])).toHaveLength(1);
});

test('a lock has one holder at a time', async () => {
  const { tryLock } = await open(1);
  const lock = await tryLock('duty', 60_000);
  expect(await tryLock('duty', 60_000)).toBeNull();
  await lock.end();
  await (await tryLock('duty', 60_000)).end(60_000);
  expect(await tryLock('duty', 60_000)).toBeNull();
});
