import { mkdtemp, readFile, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { clientOf } from '../support/client.js';
import { runCommand, startRole } from '../support/command.js';
import { productPage, startShop } from '../support/shop.js';
import { until } from '../support/until.js';

test('serve runs its own databases, and keeps data and token through kill -9 and Ctrl-C', async () => {
  const dataDir = await mkdtemp(join(tmpdir(), 'pricewatch-serve-'));
  const settings = { PRICEWATCH_DATA_DIR: dataDir, PRICEWATCH_ALLOW_PRIVATE: '127.0.0.1/32' };
  const started = [];
  onTestFinished(async () => {
    await Promise.all(started.map((one) => one.stop()));
    await rm(dataDir, { recursive: true, force: true });
  });
  async function serve() {
    const service = await startRole('serve', settings);
    started.push(service);
    await service.ready();
    return service;
  }

  const first = await serve();
  const token = (await readFile(join(dataDir, 'admin-token'), 'utf8')).trim();
  expect((await stat(join(dataDir, 'admin-token'))).mode & 0o077).toBe(0);
  const code = await until(
    'the link',
    () => new RegExp(`${first.url}/#code=(\\S+)`).exec(first.output.stderr)?.[1],
  );
  expect((await clientOf(first.url).request('POST', '/sign-in', { code })).status).toBe(201);
  const shop = await startShop({ '/cake': productPage('12.50') });
  const watches = [{ url: `${shop.origin}/cake` }];
  const list = await clientOf(first.url, token).post('/v1/watchlists', {
    name: 'Cakes',
    every: '1h',
    watches,
  });
  await first.stop('SIGKILL');

  const second = await serve();
  await clientOf(second.url, token).watchWhen(list.watches[0].id, ({ latest }) => latest?.price === '12.50');
  const stopped = await second.stop('SIGINT');
  expect(stopped.code).toBe(0);
  expect(stopped.stdout).not.toContain(token);
});

test('the demo shows the three tiers, a drop and its verified webhook, and the way from a feed to an approved price', async () => {
  const { code, stdout } = await runCommand(['demo', '--once']);
  expect(stdout).toMatch(
    /scratch +Lemon cake +45.00 USD.*social +Lemon.*pattern +Lemon.*45.00 → 36.00 USD; signature verified/s,
  );
  expect(stdout).toMatch(
    /feed lists 22 products.*→ ([\d.]+) EUR.*price.approved: \S+ at \1 EUR.*shows the new price/s,
  );
  expect(code).toBe(0);
});
