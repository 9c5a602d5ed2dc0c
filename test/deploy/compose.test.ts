import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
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

  test('Prometheus looks for every role, on its port and network', () => {
    const [discovery] = parse(read('deploy/prometheus/prometheus.yml')).scrape_configs[0].dns_sd_configs;
    expect(discovery.names).toEqual(roles);
    for (const role of roles) {
      expect(services[role].environment.PRICEWATCH_PORT).toBe(String(discovery.port));
      expect(services[role].networks).toMatchObject(services.prometheus.networks);
    }
  });
});
