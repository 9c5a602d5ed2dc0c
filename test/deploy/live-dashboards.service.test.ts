import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import getPort from 'get-port';
import { expect, onTestFinished, test } from 'vitest';
import { ADMIN_TOKEN } from '../support/client.js';
import { spawnCommand } from '../support/command.js';
import { until } from '../support/until.js';
import { dashboardQueries } from './dashboards.js';
import { describeWith } from './programs.js';

async function startPrometheus(target: string) {
  const dir = mkdtempSync(join(tmpdir(), 'pricewatch-prometheus-'));
  const scrape = {
    job_name: 'pricewatch',
    scrape_interval: '1s',
    authorization: { credentials: ADMIN_TOKEN },
    static_configs: [{ targets: [target] }],
  };
  writeFileSync(join(dir, 'config.yml'), JSON.stringify({ scrape_configs: [scrape] }));
  const address = `127.0.0.1:${await getPort({ host: '127.0.0.1' })}`;
  const child = spawn(
    'prometheus',
    ['--config.file=config.yml', '--storage.tsdb.path=data', `--web.listen-address=${address}`],
    { cwd: dir, stdio: 'ignore' },
  );
  const closed = once(child, 'close');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await closed;
    rmSync(dir, { recursive: true });
  });

  return async function hasData(query: string) {
    const response = await fetch(`http://${address}/api/v1/query?${new URLSearchParams({ query })}`).catch(
      () => null,
    );
    return !!response?.ok && (await response.json()).data.result.some(({ value }) => value[1] !== 'NaN');
  };
}

describeWith('prometheus', 'The dashboards against the running demo', () => {
  test('every query returns a number', async () => {
    const port = await getPort({ host: '127.0.0.1' });
    const hasData = await startPrometheus(`127.0.0.1:${port}`);
    const demo = spawnCommand(['demo'], {
      PRICEWATCH_PORT: String(port),
      PRICEWATCH_ADMIN_TOKEN: ADMIN_TOKEN,
    });
    onTestFinished(() => demo.stop());
    await until('a first scrape', () => hasData('pricewatch_database_up'));

    const withoutData = async () => {
      const found = await Promise.all(dashboardQueries.map(({ expr }) => hasData(expr)));
      return dashboardQueries.filter((_, index) => !found[index]);
    };
    await expect.poll(withoutData, { interval: 1000 }).toEqual([]);
    expect(await hasData('pricewatch_no_such_metric')).toBe(false);
  });
});
