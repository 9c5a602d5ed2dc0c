import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import getPort from 'get-port';
import { MongoClient } from 'mongodb';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { defaultInstallDir } from '#base/local-servers';
import { findServerPrograms } from '../../libs/base/local-servers/programs.js';
import { makeFolder } from '../libs/base/local-servers/folders.js';
import { describeWith, root, run, withFiles } from './programs.js';

const read = (file) => readFileSync(join(root, file), 'utf8');
const token = 'PRICEWATCH_ADMIN_TOKEN=0123456789abcdef\n';
const password = 'GRAFANA_ADMIN_PASSWORD=grafana-secret\n';
const roles = ['api', 'scheduler', 'worker'];

// In a folder of its own, so that a developer's real .env is not read.
const configure = (addedSettings) =>
  withFiles({ '.env': read('.env.example') + addedSettings }, (dir) => {
    const args = ['-f', 'docker-compose.yml', '--project-directory', dir, 'config', '--format', 'json'];
    return { dir, services: JSON.parse(run('docker-compose', args)).services };
  });

describeWith('docker-compose', 'docker-compose.yml', () => {
  let dir;
  let services;
  beforeAll(() => {
    ({ dir, services } = configure(`${token}${password}WORKERS=5\nPRICEWATCH_SHOP_RATE=3\n`));
  });

  test('no secret has a default', () => {
    expect(() => configure(password)).toThrow(/PRICEWATCH_ADMIN_TOKEN is missing a value/);
    expect(() => configure(token)).toThrow(/GRAFANA_ADMIN_PASSWORD is missing a value/);
  });

  test('only the API, Grafana and Prometheus are published, on loopback', () => {
    const published = Object.entries(services).flatMap(([name, { ports = [] }]) =>
      ports.map((port) => `${name} ${port.host_ip}:${port.published}`),
    );
    expect(published.sort()).toEqual([
      'api 127.0.0.1:8080',
      'grafana 127.0.0.1:3000',
      'prometheus 127.0.0.1:9090',
    ]);
  });

  test.each(roles)("the %s gets the settings in .env, but not Grafana's password", (role) => {
    expect(services[role].command).toEqual([role]);
    expect(services[role].environment.PRICEWATCH_SHOP_RATE).toBe('3');
    expect(JSON.stringify(services[role])).not.toContain('grafana-secret');
  });

  test('only the roles share a network or a volume with a database', () => {
    const partsOf = ({ networks, volumes = [] }) => [
      ...Object.keys(networks),
      ...volumes.map(({ source }) => source),
    ];
    const guarded = [...partsOf(services.redis), ...partsOf(services.mongodb)];
    const near = Object.keys(services).filter((name) =>
      partsOf(services[name]).some((part) => guarded.includes(part)),
    );
    expect(near.sort()).toEqual([...roles, 'mongodb', 'redis'].sort());
  });

  test('mongod does not get the image’s GLIBC_TUNABLES', () => {
    expect(services.mongodb.environment.GLIBC_TUNABLES).toBe('glibc.pthread.rseq=1');
  });

  test('the start scripts lock both databases, and give the roles the passwords', async ({ skip }) => {
    const folder = makeFolder();
    const need = { redis: true, mongodb: true };
    const search = { need, path: process.env.PATH, installDir: defaultInstallDir(), progress: console.log };
    const programs = await findServerPrograms(search);
    skip(
      Object.values(programs).some((program) => typeof program !== 'string'),
      'It needs the programs, not images.',
    );
    const [redisPort, mongodbPort] = [await getPort(), await getPort()];
    for (const name of ['bin', 'db', 'run/redis', 'run/mongodb', 'data/configdb']) {
      mkdirSync(join(folder, name), { recursive: true });
    }
    // In place of the images: their entrypoints, kept to loopback, and the programs that only they have.
    const scripts = {
      'docker-entrypoint.sh': `[ $1 = mongod ] && exec "$@" --dbpath db --nounixsocket --port ${mongodbPort}
        exec "$@" --bind 127.0.0.1 --port ${redisPort}`,
      mongosh: '',
      chown: '',
      node: 'echo "$REDIS_URL $MONGODB_URL $*"',
    };
    for (const [name, script] of Object.entries(scripts)) {
      writeFileSync(join(folder, 'bin', name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    }
    const PATH = [join(folder, 'bin'), ...Object.values(programs).map(dirname), process.env.PATH].join(':');
    const inFolder = ([program, ...args], env) => [
      program,
      args.map((arg) => arg.replaceAll('$$', '$').replace(/\/(run|data)\//g, '$1/')),
      { cwd: folder, env: { ...env, PATH }, encoding: 'utf8' },
    ];
    for (const { command, environment } of [services.redis, services.mongodb]) {
      const [program, args, options] = inFolder(command, environment);
      const server = spawn(program, args, { ...options, stdio: 'ignore' });
      const closed = once(server, 'close');
      onTestFinished(async () => void (server.kill('SIGKILL') && (await closed)));
    }

    const health = ['sh', '-c', services.redis.healthcheck.test[1].replace('-cli', `-cli -p ${redisPort}`)];
    await expect.poll(() => spawnSync(...inFolder(health)).stdout).toBe('PONG\n');
    const ping = spawnSync(...inFolder(['redis-cli', '-p', String(redisPort), 'ping']));
    expect(ping.stdout).toContain('NOAUTH');
    const stranger = new MongoClient(`mongodb://127.0.0.1:${mongodbPort}`, {
      serverSelectionTimeoutMS: 120_000,
    });
    onTestFinished(() => stranger.close());
    for (const command of [{ find: 'watchlists' }, { createUser: 'first', pwd: 'first', roles: ['root'] }]) {
      await expect(stranger.db('admin').command(command)).rejects.toThrow(/requires authentication/);
    }

    const files = ['redis', 'mongodb'].map((name) => join(folder, 'run', name, 'password'));
    expect(files.map((file) => statSync(file).mode & 0o077)).toEqual([0, 0]);
    const [redis, mongodb] = files.map((file) => readFileSync(file, 'utf8'));
    expect(`${redis} ${mongodb}`).toMatch(/^[0-9a-f]{48} [0-9a-f]{48}$/);
    const { entrypoint, command, environment } = services.worker;
    expect(spawnSync(...inFolder([...entrypoint, ...command], environment)).stdout).toBe(
      `redis://default:${redis}@redis:6379 mongodb://pricewatch:${mongodb}@mongodb:27017/pricewatch dist/apps/cli/main.js worker\n`,
    );
  });

  test('the image is built with the browser only when that is asked for', () => {
    const { worker } = configure(`${token}${password}IMAGE_VARIANT=browser\n`).services;
    expect([services.worker.build.target, worker.build.target]).toEqual(['plain', 'browser']);
    for (const target of ['plain', 'browser'])
      expect(read(worker.build.dockerfile)).toContain(` AS ${target}\n`);
  });

  test('workers scale', () => {
    expect(services.worker.deploy.replicas).toBe(5);
  });

  test('every service has a health check, its own or its image’s', () => {
    for (const [name, { build, healthcheck }] of Object.entries(services)) {
      expect(build ? read(build.dockerfile).includes('HEALTHCHECK') : 'test' in healthcheck, name).toBe(true);
    }
  });

  test('every mounted folder is in the repository', () => {
    const mounts = Object.values(services).flatMap(({ volumes = [] }) => volumes);
    const folders = mounts.filter(({ type }) => type === 'bind').map(({ source }) => relative(dir, source));
    expect(folders).toContain(join('deploy', 'prometheus'));
    expect(folders.filter((folder) => !existsSync(join(root, folder)))).toEqual([]);
  });

  test('Prometheus sends its alerts to the Alertmanager on its network', () => {
    const [{ static_configs }] = parse(read('deploy/prometheus/prometheus.yml')).alerting.alertmanagers;
    const [name] = static_configs[0].targets[0].split(':');
    expect(services[name].networks).toEqual(services.prometheus.networks);
  });

  test('Prometheus looks for every role, on its port and network', () => {
    const [discovery] = parse(read('deploy/prometheus/prometheus.yml')).scrape_configs[0].dns_sd_configs;
    expect(discovery.names).toEqual(roles);
    for (const role of roles) {
      expect(services[role].environment.PRICEWATCH_PORT).toBe(String(discovery.port));
      expect(services[role].networks).toMatchObject(services.prometheus.networks);
    }
  });
});
