import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { root } from './programs.js';

/** A tiny clone whose build needs a dev dependency, which real npm installs from a folder. */
function makeClone(node = '>=20') {
  const dir = mkdtempSync(join(tmpdir(), 'pricewatch clone '));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const write = (file, content) => {
    mkdirSync(dirname(join(dir, file)), { recursive: true });
    writeFileSync(join(dir, file), typeof content === 'string' ? content : JSON.stringify(content));
  };
  const env = { ...process.env, NODE_ENV: 'production', npm_config_offline: 'true' };
  const run = (program, ...args) => spawnSync(program, args, { cwd: dir, env, encoding: 'utf8' });
  write('package.json', {
    engines: { node },
    scripts: { build: 'node node_modules/compiler' },
    devDependencies: { compiler: 'file:compiler' },
  });
  write('.npmrc', 'install-links=true');
  write('compiler/package.json', { name: 'compiler', version: '1.0.0' });
  write('compiler/index.js', 'const fs = require("fs"); fs.cpSync("libs/source", "dist/built");');
  write('libs/source', 'first');
  cpSync(join(root, 'scripts/ready.mjs'), join(dir, 'scripts/ready.mjs'));
  run('npm', 'install', '--package-lock-only', '--no-audit');
  return { path: (file) => join(dir, file), write, ready: () => run(process.execPath, 'scripts/ready.mjs') };
}

test('a clone is installed and built once, then only as far as it goes stale', () => {
  const { path, write, ready } = makeClone();
  expect(ready()).toMatchObject({ status: 0, stdout: '' });
  expect(readFileSync(path('dist/built'), 'utf8')).toBe('first');
  expect(ready()).toMatchObject({ status: 0, stderr: '' });

  write('libs/source', 'second');
  expect(ready().stderr).toMatch(/^Building/);
  expect(readFileSync(path('dist/built'), 'utf8')).toBe('second');

  rmSync(path('node_modules/compiler'), { recursive: true });
  expect(ready().stderr).toMatch(/^Updating dependencies/);
  expect(existsSync(path('node_modules/compiler'))).toBe(true);

  // A failed build must not pass for a finished one on the next start.
  rmSync(path('libs/source'));
  expect([ready().status, ready().status]).toEqual([1, 1]);
});

test('too old a Node is named before anything is installed', () => {
  const { path, ready } = makeClone('>=100.1');
  expect(ready()).toMatchObject({ status: 1, stderr: expect.stringContaining('needs Node 100.1 or newer') });
  expect(existsSync(path('node_modules'))).toBe(false);
});
