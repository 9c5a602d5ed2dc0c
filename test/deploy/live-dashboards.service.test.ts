import getPort from 'get-port';
import { expect, onTestFinished, test } from 'vitest';
import { ADMIN_TOKEN } from '../support/client.js';
import { spawnCommand } from '../support/command.js';
import { until } from '../support/until.js';
import { dashboardQueries } from './dashboards.js';
import { describeWith } from './programs.js';
import { startPrometheus } from './servers.js';

async function scrape(target: string) {
  const job = {
    job_name: 'pricewatch',
    scrape_interval: '1s',
    authorization: { credentials: ADMIN_TOKEN },
    static_configs: [{ targets: [target] }],
  };
  const { url, stop } = await startPrometheus({ scrape_configs: [job] });
  onTestFinished(stop);

  return async function hasData(query: string) {
    const response = await fetch(`${url}/api/v1/query?${new URLSearchParams({ query })}`);
    return response.ok && (await response.json()).data.result.some(({ value }) => value[1] !== 'NaN');
  };
}

describeWith('prometheus', 'The dashboards against the running demo', () => {
  test('every query returns a number', async () => {
    const port = await getPort({ host: '127.0.0.1' });
    const hasData = await scrape(`127.0.0.1:${port}`);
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
