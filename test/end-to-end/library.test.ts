import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';

const root = fileURLToPath(new URL('../..', import.meta.url));

test("another project imports the library with its types, and needs none of Node's", () => {
  const dir = mkdtempSync(join(tmpdir(), 'pricewatch-user-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  mkdirSync(join(dir, 'node_modules'));
  symlinkSync(root, join(dir, 'node_modules/pricewatch'));
  writeFileSync(
    join(dir, 'use.mts'),
    `import { extractOffer, parseMoney } from 'pricewatch';
     const price: string | null = extractOffer('<h1>Mug</h1><p class="price">£7.50</p>').price;
     // @ts-expect-error An amount is never a number.
     const amount: number | undefined = parseMoney('1.349,00 €')?.amount;
     console.log(price, amount);`,
  );
  const run = (program, ...args) =>
    spawnSync(program, args, { cwd: dir, encoding: 'utf8', timeout: 120_000 });

  const compiled = run(join(root, 'node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', 'use.mts');
  expect(compiled).toMatchObject({ status: 0, stdout: '' });
  expect(run(process.execPath, 'use.mjs')).toMatchObject({ status: 0, stdout: '7.50 1349.00\n' });
});
