import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { runCommand } from '../../support/command.js';
import { productPage, startShop } from '../../support/shop.js';

const folder = await mkdtemp(join(tmpdir(), 'pricewatch-check-'));
afterAll(() => rm(folder, { recursive: true }));
const file = join(folder, 'sale.html');
await writeFile(
  file,
  '<h1>Kettle\u001b[2J</h1><p><del>£40.00</del> £32.00</p><button>Add to basket</button>',
);

test('--explain shows the offer and the rule for each candidate, and no control characters', async () => {
  const { code, stdout } = await runCommand(['check', file, '--explain']);
  expect(stdout).toMatch(/price +32.00 GBP/);
  expect(stdout).toMatch(/40.00 GBP +visible +discarded +struck-through/);
  expect(stdout).not.toContain('\u001b');
  expect(code).toBe(0);
});

test('--json prints a line for each page, and a bad argument stops none of the others', async () => {
  const shop = await startShop({ '/cake': productPage('12.50') });
  const { code, stdout, stderr } = await runCommand(
    ['check', '--json', `${shop.origin}/cake`, 'missing.html', `${shop.origin}/gone`, file],
    { PRICEWATCH_ALLOW_PRIVATE: '127.0.0.1/32', PRICEWATCH_SHOP_RATE: '100' },
  );
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { status: 'ok', price: '12.50', currency: 'USD', sku: 'LC-1' },
    { status: 'gone', price: null },
    { source: file, price: '32.00' },
  ]);
  expect(stderr).toMatch(/missing.html: There is no such file/);
  expect(code).toBe(2);
});

test('a private address is refused, with the setting that allows it', async () => {
  const shop = await startShop({ '/cake': productPage('12.50') });
  const { code, stdout } = await runCommand(['check', `${shop.origin}/cake`]);
  expect(stdout).toMatch(/disallowed.*PRICEWATCH_ALLOW_PRIVATE/s);
  expect([code, shop.requests]).toEqual([1, []]);
});
