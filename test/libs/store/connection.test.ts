import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { isStoreAway, openStore } from '#store';
import { newDatabaseUrl } from '../../support/installation.js';

test('a connection that is reset just before a write means that MongoDB is away', async () => {
  const url = new URL(newDatabaseUrl());
  const mongod = { host: url.hostname, port: Number(url.port) };
  const sockets = [];
  const relay = createServer((socket) => {
    sockets.push(socket);
    pipeline(socket, connect(mongod), socket, () => null);
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  url.port = relay.address().port;
  const store = openStore(url.href, { keepPagesMs: 1000, onWaiting: () => null });
  onTestFinished(() => store.close());
  await store.ready;

  relay.close();
  for (const socket of sockets) socket.resetAndDestroy();
  const error = await store.tokens.withHash('none').catch((thrown) => thrown);
  expect(isStoreAway(error), String(error)).toBe(true);
});

test('other errors do not', () => {
  const diskFull = Object.assign(new Error('write ENOSPC'), { code: 'ENOSPC', syscall: 'write' });
  expect([diskFull, new TypeError('a bug'), undefined].map(isStoreAway)).toEqual([false, false, false]);
});
