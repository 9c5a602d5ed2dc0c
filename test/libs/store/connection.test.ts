import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { isStoreAway, openStore } from '#store';
import { newDatabaseUrl } from '../../support/installation.js';

/** A store that reaches MongoDB through a relay, and both ends of the connection that its next query takes. */
async function relayedStore() {
  const url = new URL(newDatabaseUrl());
  const mongod = { host: url.hostname, port: Number(url.port) };
  const farEnds = [];
  const relay = createServer((socket) => {
    farEnds.push(socket);
    pipeline(socket, connect(mongod), socket, () => null);
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  const { port } = relay.address();
  url.port = port;
  url.searchParams.set('maxPoolSize', '1');
  url.searchParams.set('retryReads', 'false');

  const opened = [];
  const noteSocket = ({ socket }) => opened.push(socket);
  subscribe('net.client.socket', noteSocket);
  const store = openStore(url.href, { keepPagesMs: 1000, onWaiting: () => null });
  onTestFinished(async () => {
    unsubscribe('net.client.socket', noteSocket);
    await store.close();
    relay.close();
  });
  await store.ready;

  // The migrations went over the pool's connection; the others carry only heartbeats.
  const [near] = opened
    .filter((one) => one.remotePort === port)
    .sort((a, b) => b.bytesWritten - a.bytesWritten);
  return { store, near, far: farEnds.find((one) => one.remotePort === near.localPort) };
}

test.each([
  ['has been reset', ({ far }) => far.resetAndDestroy()],
  ['has been ended by MongoDB', ({ near, far }) => Promise.all([once(near, 'end'), far.end()])],
  ['is destroyed but not yet closed', ({ near }) => near.destroy()],
])('a query on a connection that %s fails, and means that MongoDB is away', async (_, lose) => {
  const { store, ...ends } = await relayedStore();
  await lose(ends);
  const error = await store.tokens.withHash('none').catch((thrown) => thrown);
  expect(isStoreAway(error), String(error)).toBe(true);
});

test('other errors do not', () => {
  const brokenPipe = Object.assign(new Error('write EPIPE'), { code: 'EPIPE', syscall: 'write' });
  expect([brokenPipe, new TypeError('a bug'), undefined].map(isStoreAway)).toEqual([false, false, false]);
});
