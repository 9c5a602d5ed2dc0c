import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, chownSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { Redis } from 'ioredis';
import { MongoClient } from 'mongodb';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { parse } from 'yaml';
import { defaultInstallDir, startLocalServers } from '#base/local-servers';
import { setOnlyUser } from '#store';
import { identify, signalIfRunning } from '../../../../libs/base/local-servers/process-identity.js';
import { findServerPrograms } from '../../../../libs/base/local-servers/programs.js';
import { startMongod, startRedis } from '../../../../libs/base/local-servers/server.js';
import { makeFolder } from './folders.js';

const search = {
  need: { redis: true, mongodb: true },
  path: process.env.PATH,
  installDir: defaultInstallDir(),
  progress: console.log,
};
const redisOnly = { redis: true, mongodb: false };
// A first run downloads the programs.
const installTimeoutMs = 600_000;

let programs;
beforeAll(async () => {
  programs = await findServerPrograms(search);
}, installTimeoutMs);

/** For a test that looks at the servers' processes, which a container hides. */
const needProcesses = (skip) => skip(Object.values(programs).some((program) => typeof program !== 'string'));

async function start(dataDir, need = search.need) {
  const servers = await startLocalServers({ setOnlyUser, ...search, need, dataDir });
  onTestFinished(servers.stop);
  return servers;
}

async function startParent(dataDir, need = search.need) {
  const script = fileURLToPath(new URL('parent.ts', import.meta.url));
  const args = ['--import=tsx', '--conditions=source', script, JSON.stringify({ ...search, need, dataDir })];
  // Its own process group, as a terminal gives to the foreground job.
  const parent = spawn(process.execPath, args, { detached: true, stdio: ['pipe', 'pipe', 'inherit'] });
  onTestFinished(() => void parent.kill('SIGKILL'));
  const lines = createInterface({ input: parent.stdout })[Symbol.asyncIterator]();
  const nextLine = async () => (await lines.next()).value;
  return { parent, nextLine, ...JSON.parse(await nextLine()) };
}

async function askRedis(url, ask) {
  const redis = new Redis(url, { retryStrategy: () => null });
  return ask(redis).finally(() => redis.disconnect());
}

async function askMongo(url, ask) {
  const client = new MongoClient(url, { directConnection: true });
  return ask(client.db('test')).finally(() => client.close());
}

const redisPid = async (url) => Number(/process_id:(\d+)/.exec(await askRedis(url, (r) => r.info()))[1]);
const mongodPid = (dataDir) => Number(readFileSync(join(dataDir, 'mongodb/mongod.lock'), 'utf8'));

test('after kill -9 of the parent, the next start ends what is left and has the data', async ({ skip }) => {
  needProcesses(skip);
  const dataDir = makeFolder();
  const { parent, redisUrl, mongodbUrl } = await startParent(dataDir);
  await askMongo(mongodbUrl, (db) =>
    db.collection('kept').insertOne({ _id: 1 }, { writeConcern: { j: true } }),
  );
  const [redis, mongod] = [await redisPid(redisUrl), mongodPid(dataDir)];
  // Frozen, it cannot leave by itself, and keeps its data files locked.
  const frozen = identify(mongod);
  onTestFinished(() => signalIfRunning(frozen, 'SIGKILL'));
  process.kill(mongod, 'SIGSTOP');
  parent.kill('SIGKILL');
  await expect.poll(() => identify(redis)).toBeNull();
  expect(identify(mongod)).not.toBeNull();

  const next = await start(dataDir);
  expect(identify(mongod)).toBeNull();
  expect(await askMongo(next.mongodbUrl, (db) => db.collection('kept').findOne())).toEqual({ _id: 1 });

  const pids = [await redisPid(next.redisUrl), mongodPid(dataDir)];
  await next.stop();
  expect(pids.map(identify)).toEqual([null, null]);
  expect(await Promise.race([next.exited, 'not reported'])).toBe('not reported');
});

test('an open folder is locked from the first moment, with its data, even after a start cut short', async () => {
  const dataDir = makeFolder();
  const [redisDir, mongodbDir] = [join(dataDir, 'redis'), join(dataDir, 'mongodb')];
  const open = await startMongod({ program: programs.mongodb, dir: mongodbDir });
  await askMongo(open.url, (db) =>
    db.collection('kept').insertOne({ _id: 1 }, { writeConcern: { j: true } }),
  );
  await askMongo(open.url, (db) => db.command({ createUser: 'planted', pwd: 'planted', roles: ['read'] }));
  await open.stop();
  mkdirSync(redisDir);
  for (const dir of [dataDir, redisDir, mongodbDir]) chmodSync(dir, 0o755);
  writeFileSync(join(mongodbDir, 'key'), 'cut', { mode: 0o644 });
  // The value with which mongod refuses to start on recent kernels.
  vi.stubEnv('GLIBC_TUNABLES', 'glibc.pthread.rseq=0');
  onTestFinished(() => void vi.unstubAllEnvs());

  const { redisUrl, mongodbUrl } = await start(dataDir);
  const read = (db) => db.collection('kept').findOne();
  const { uri } = parse(readFileSync(join(mongodbDir, 'login.yml'), 'utf8'));
  expect(await askMongo(uri, read)).toEqual({ _id: 1 });
  await expect(askMongo(`mongodb://${new URL(mongodbUrl).host}`, read)).rejects.toThrow(
    /requires authentication/,
  );
  const planted = `mongodb://planted:planted@${new URL(mongodbUrl).host}/test`;
  await expect(askMongo(planted, read)).rejects.toThrow(/Authentication failed/);
  const stranger = new Redis(`redis://${new URL(redisUrl).host}`, { retryStrategy: () => null });
  onTestFinished(() => stranger.disconnect());
  await expect(once(stranger, 'ready')).rejects.toThrow(/NOAUTH/);

  // The time before mongod has a user is too short to hit, so ask what it was started with.
  const { parsed, argv } = await askMongo(mongodbUrl, (db) => db.admin().command({ getCmdLineOpts: 1 }));
  expect(parsed.setParameter.enableLocalhostAuthBypass).toBe('false');
  const secretFiles = ['mongodb/key', 'mongodb/login.yml', 'redis/password.conf'];
  for (const path of ['.', 'redis', 'mongodb', ...secretFiles]) {
    expect(statSync(join(dataDir, path)).mode & 0o077, path).toBe(0);
  }
  const logs = [redisDir, mongodbDir].map((dir) => readFileSync(join(dir, 'server.log'), 'utf8'));
  const shown = [...logs, ...argv];
  for (const file of secretFiles) {
    const [secret] = /[0-9a-f]{48}/.exec(readFileSync(join(dataDir, file), 'utf8'));
    expect(shown.join()).not.toContain(secret);
  }
});

test('a folder that all users share is refused, and left as it is', async () => {
  const dataDir = makeFolder();
  chmodSync(dataDir, 0o1777);
  await expect(start(dataDir)).rejects.toThrow(`Cannot keep ${dataDir} private: all users share it.`);
  expect(statSync(dataDir).mode & 0o7777).toBe(0o1777);
});

test.runIf(process.getuid() === 0)('another user’s folder is refused', async () => {
  const dataDir = makeFolder();
  chownSync(dataDir, 65534, 65534);
  await expect(start(dataDir)).rejects.toThrow('it belongs to another user (uid 65534)');
});

test('Ctrl-C leaves the databases up until the parent has drained', async ({ skip }) => {
  needProcesses(skip);
  const { parent, nextLine, redisUrl } = await startParent(makeFolder(), redisOnly);
  const pid = await redisPid(redisUrl);
  process.kill(-parent.pid, 'SIGINT');
  expect(await nextLine()).toBe('draining');
  expect(await askRedis(redisUrl, (redis) => redis.ping())).toBe('PONG');
  parent.stdin.end();
  expect(await once(parent, 'exit')).toEqual([0, null]);
  expect(identify(pid)).toBeNull();
});

test('a data folder in use is refused, until its user stops', async () => {
  const dataDir = makeFolder();
  const first = await start(dataDir, redisOnly);
  await expect(start(dataDir)).rejects.toThrow(
    `${dataDir} is in use by another pricewatch (process ${process.pid})`,
  );
  expect(await askRedis(first.redisUrl, (redis) => redis.ping())).toBe('PONG');
  await first.stop();
  expect(await start(dataDir, redisOnly)).toMatchObject({
    redisUrl: expect.any(String),
    mongodbUrl: undefined,
  });
});

test('a process that only reuses a recorded pid is neither obeyed nor killed', async () => {
  const dataDir = makeFolder();
  const bystander = spawn('sleep', ['600']);
  onTestFinished(() => void bystander.kill());
  const earlier = { pid: bystander.pid, started: 'before the last boot' };
  mkdirSync(join(dataDir, 'claims'));
  writeFileSync(join(dataDir, 'claims/old.json'), JSON.stringify({ owner: earlier, children: [earlier] }));
  writeFileSync(join(dataDir, 'claims/damaged.json'), '');
  await start(dataDir, redisOnly);
  expect(identify(bystander.pid)).not.toBeNull();
});

test('a server that dies by itself is reported', async ({ skip }) => {
  needProcesses(skip);
  const { redisUrl, exited } = await start(makeFolder(), redisOnly);
  process.kill(await redisPid(redisUrl), 'SIGKILL');
  expect(await exited).toMatch(/^redis-server ended with signal SIGKILL; its log is .*server\.log\.$/);
});

test('a failed start quotes the cause, stops the other server and frees the folder', async () => {
  const dataDir = makeFolder();
  const extraArgs = { mongodb: ['--storageEngine', 'abacus'] };
  await expect(startLocalServers({ setOnlyUser, ...search, dataDir, extraArgs })).rejects.toThrow(
    /mongod did not start.*abacus/s,
  );
  expect(readFileSync(join(dataDir, 'redis/server.log'), 'utf8')).toContain('ready to exit');
  await start(dataDir, redisOnly);
});

test('one Redis is killed and restarted on its port, which no second one can take', async ({ skip }) => {
  needProcesses(skip);
  const options = { program: programs.redis, dir: makeFolder() };
  const first = await startRedis(options);
  expect(await redisPid(first.url)).toBe(first.pid);
  const rival = startRedis({ ...options, dir: makeFolder(), port: first.port });
  await expect(rival).rejects.toThrow(/Address already in use/);
  await first.stop('SIGKILL');

  const second = await startRedis({ ...options, port: first.port });
  onTestFinished(() => second.stop());
  const policy = await askRedis(first.url, (redis) => redis.config('GET', 'maxmemory-policy'));
  expect(JSON.stringify(policy)).toContain('noeviction');
});

test('a mongod can be a replica set member', async () => {
  const member = await startMongod({
    program: programs.mongodb,
    dir: makeFolder(),
    extraArgs: ['--replSet', 'rs'],
  });
  onTestFinished(() => member.stop('SIGKILL'));
  await askMongo(member.url, (db) => db.admin().command({ replSetInitiate: {} }));
  const hello = () => askMongo(member.url, (db) => db.command({ hello: 1 }));
  await expect.poll(hello).toMatchObject({ setName: 'rs', isWritablePrimary: true });
});
