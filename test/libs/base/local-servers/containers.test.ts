import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { Redis } from 'ioredis';
import { MongoClient } from 'mongodb';
import { describe, expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { defaultInstallDir, startLocalServers } from '#base/local-servers';
import { setOnlyUser } from '#store';
import { makeFolder } from './folders.js';

const IMAGES = ['docker.io/library/redis:8', 'docker.io/library/mongo:8.0'];
const need = { redis: true, mongodb: true };

// No test pulls half a gigabyte unasked.
const engine = ['docker', 'podman']
  .map((name) => which.sync(name, { nothrow: true }))
  .find((path) => path && spawnSync(path, ['image', 'inspect', ...IMAGES], { stdio: 'ignore' }).status === 0);
if (!engine)
  process.stderr.write(`Skipped "Databases as containers": no engine has ${IMAGES.join(' and ')}.\n`);

const ask = (...args) => spawnSync(engine, args, { encoding: 'utf8' }).stdout.trim();
const containerOf = (dataDir, database) =>
  ask(
    'ps',
    '--all',
    '--quiet',
    '--filter',
    `name=-${statSync(join(dataDir, database), { bigint: true }).ino.toString(36)}$`,
  );

/** A machine with the engine, and nothing else. */
function bareMachine() {
  const path = join(makeFolder(), 'bin');
  mkdirSync(path);
  symlinkSync(engine, join(path, basename(engine)));
  return { path, installDir: join(path, 'installed'), need };
}

async function start(dataDir, machine = bareMachine()) {
  const servers = await startLocalServers({ ...machine, dataDir, setOnlyUser, progress: console.log });
  onTestFinished(servers.stop);
  return servers;
}

async function withKept(url, use) {
  const client = new MongoClient(url, { journal: true });
  return use(client.db('test').collection('kept')).finally(() => client.close());
}
const keep = ({ mongodbUrl }, _id) => withKept(mongodbUrl, (kept) => kept.insertOne({ _id }));
const keptIn = ({ mongodbUrl }) => withKept(mongodbUrl, (kept) => kept.distinct('_id'));

describe.skipIf(!engine)('Databases as containers', () => {
  test('are locked and on loopback, and keep the data in the user’s own files', async () => {
    const dataDir = join(makeFolder(), 'a,"b":c');
    const first = await start(dataDir);
    await keep(first, 'first');
    await expect(keptIn({ mongodbUrl: `mongodb://${new URL(first.mongodbUrl).host}` })).rejects.toThrow(
      /authentication/,
    );
    const stranger = new Redis(`redis://${new URL(first.redisUrl).host}`, { retryStrategy: () => null });
    await expect(once(stranger, 'ready').finally(() => stranger.disconnect())).rejects.toThrow(/NOAUTH/);
    for (const [database, secretFile] of [
      ['redis', 'password.conf'],
      ['mongodb', 'key'],
    ]) {
      const id = containerOf(dataDir, database);
      expect(ask('port', id)).toMatch(/^\d+\/tcp -> 127\.0\.0\.1:\d+$/);
      const [secret] = /[0-9a-f]{48}/.exec(readFileSync(join(dataDir, database, secretFile), 'utf8'));
      expect(ask('inspect', id)).not.toContain(secret);
    }
    await first.stop();
    expect([containerOf(dataDir, 'redis'), containerOf(dataDir, 'mongodb')]).toEqual(['', '']);
    expect(readFileSync(join(dataDir, 'mongodb/mongod.lock'), 'utf8'), 'a clean shutdown').toBe('');
    const owners = readdirSync(dataDir, { recursive: true }).map((file) => statSync(join(dataDir, file)).uid);
    expect(new Set(owners)).toEqual(new Set([process.getuid()]));

    // With programs, where this machine has them.
    const second = await start(dataDir, { need, path: process.env.PATH, installDir: defaultInstallDir() });
    await keep(second, 'second');
    await second.stop();
    const copy = makeFolder();
    cpSync(dataDir, copy, { recursive: true });
    const [third, ofCopy] = [await start(dataDir), await start(copy)];
    await keep(ofCopy, 'copy');
    expect([await keptIn(third), third.mongodbFolder]).toEqual([['first', 'second'], first.mongodbFolder]);

    ask('kill', containerOf(dataDir, 'redis'));
    expect(await third.exited).toMatch(/^redis-server ended with exit code 137/);
  });

  test('leave after kill -9 of the parent, and one that cannot is replaced', async () => {
    const dataDir = makeFolder();
    const script = fileURLToPath(new URL('parent.ts', import.meta.url));
    const args = [
      '--import=tsx',
      '--conditions=source',
      script,
      JSON.stringify({ ...bareMachine(), dataDir }),
    ];
    const parent = spawn(process.execPath, args, { stdio: ['pipe', 'pipe', 'inherit'] });
    onTestFinished(() => void parent.kill('SIGKILL'));
    const [line] = await once(createInterface({ input: parent.stdout }), 'line');
    await keep(JSON.parse(line), 'first');
    const frozen = containerOf(dataDir, 'mongodb');
    ask('kill', '--signal', 'STOP', frozen);
    parent.kill('SIGKILL');
    await expect.poll(() => containerOf(dataDir, 'redis')).toBe('');
    expect(containerOf(dataDir, 'mongodb')).toBe(frozen);

    expect(await keptIn(await start(dataDir))).toEqual(['first']);
    expect(containerOf(dataDir, 'mongodb')).not.toBe(frozen);
  });
});
