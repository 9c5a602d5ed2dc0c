import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findServerPrograms } from '../../../../libs/base/local-servers/programs.js';
import { makeFolder } from './folders.js';

// A scripted installer, to fail and overlap on cue without a download.
const installs = `
echo "$*" >> "$0.calls"
mkdir -p "$4/bin" && touch "$4/bin/redis-server"
`;

function makeMachine(scripts) {
  const dir = makeFolder();
  const path = join(dir, 'bin');
  mkdirSync(path);
  const put = (name, script) => writeFileSync(join(path, name), `#!/bin/sh\n${script}`, { mode: 0o755 });
  for (const [name, script] of Object.entries(scripts)) put(name, script);
  const lines = [];
  const installDir = join(dir, 'installed');
  const find = (need = { redis: true, mongodb: false }) =>
    findServerPrograms({ need, path, installDir, progress: (line) => lines.push(line) });
  const calls = (name) =>
    readFileSync(join(path, `${name}.calls`), 'utf8')
      .trim()
      .split('\n');
  return { path, prefix: join(installDir, 'redis-server'), lines, put, find, calls };
}

test('a program on PATH is used, and nothing is installed', async () => {
  const { path, lines, find } = makeMachine({ 'redis-server': '', micromamba: installs });
  expect(await find()).toEqual({ redis: join(path, 'redis-server') });
  expect(lines).toEqual([]);
});

test('with nothing to install with, the error names what is missing and the commands that help', async () => {
  const { find } = makeMachine({ 'redis-server': '' });
  await expect(find({ redis: true, mongodb: true })).rejects.toThrow(
    /^Found no mongod on PATH.*Install Podman, or Docker.*install micromamba.*export REDIS_URL=/s,
  );
});

test.each(['micromamba', 'mamba', 'conda'])('%s installs once, from conda-forge alone', async (installer) => {
  const { prefix, lines, find, calls } = makeMachine({ [installer]: installs });
  const installed = { redis: join(prefix, 'bin/redis-server') };
  expect([await find(), await find()]).toEqual([installed, installed]);
  expect(calls(installer)).toEqual([
    `create --yes --prefix ${prefix} --override-channels -c conda-forge redis-server`,
  ]);
  expect(lines[0]).toContain(`Installing redis-server from conda-forge with ${installer}`);
});

test('an interrupted install is reported, and done again from nothing', async () => {
  const { prefix, put, find } = makeMachine({
    micromamba: `${installs} touch "$4/half-written"; echo "link failed" >&2; kill -9 $$`,
  });
  await expect(find()).rejects.toThrow(/micromamba failed \(signal SIGKILL\):\nlink failed.*Install Podman/s);
  put('micromamba', installs);
  await find();
  expect(existsSync(join(prefix, 'half-written'))).toBe(false);
});

test('of two installs at once, one waits and uses the other’s', async () => {
  const { path, lines, find, calls } = makeMachine({
    micromamba: `${installs} until [ -e "$0.go" ]; do sleep 0.05; done`,
  });
  const both = Promise.all([find(), find()]);
  await expect.poll(() => lines.join('\n')).toContain('Waiting for process');
  writeFileSync(join(path, 'micromamba.go'), '');
  const [first, second] = await both;
  expect(second).toEqual(first);
  expect(calls('micromamba')).toHaveLength(1);
});

const REDIS_IMAGE = 'docker.io/library/redis:8';
const withoutEngine = 'echo "permission denied while trying to connect to the Docker daemon" >&2; exit 1';
const pulls = `
case $1 in
  pull) echo "$*" >> "$0.calls";;
  image) [ -e "$0.calls" ] && echo '[{}]';;
esac
`;

test('a client without an engine is passed over, and an image is pulled once, aloud', async () => {
  const { path, lines, find, calls } = makeMachine({ docker: withoutEngine, podman: pulls });
  const image = { redis: { engine: join(path, 'podman'), name: REDIS_IMAGE } };
  expect([await find(), await find()]).toEqual([image, image]);
  expect(calls('podman')).toEqual([`pull ${REDIS_IMAGE}`]);
  expect(lines[0]).toContain(`Pulling ${REDIS_IMAGE} with podman`);
});

test('when every way fails, the error says why each did', async () => {
  const { find } = makeMachine({
    conda: 'echo "no such package"; exit 1',
    docker: withoutEngine,
    podman: '[ $1 = ps ] || { echo "no route to the registry" >&2; exit 125; }',
  });
  await expect(find()).rejects.toThrow(
    /^Found no redis-server.*no such package.*"docker ps" failed: permission denied.*no route to the registry/s,
  );
});
