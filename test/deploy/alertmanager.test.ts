import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { startRole } from '../support/command.js';
import { startReceiver } from '../support/receiver.js';
import { describeWith, root } from './programs.js';
import { freeAddress, startPrometheus, startServer } from './servers.js';

const read = (name: string) => readFileSync(join(root, 'deploy/prometheus', name), 'utf8');

async function startAlertmanager(config: string) {
  const address = await freeAddress();
  const { stop } = await startServer('prometheus-alertmanager', {
    args: [
      ...['--config.file=DIR/config.yml', '--storage.path=DIR/data'],
      ...[`--web.listen-address=${address}`, '--cluster.listen-address='],
    ],
    files: { 'config.yml': config },
    ready: /Listening on/,
  });
  onTestFinished(stop);
  return address;
}

// The shipped files, with loopback addresses and without their waits, which promtool's tests cover.
describeWith(['prometheus', 'prometheus-alertmanager'], 'Alertmanager', () => {
  test('starts before a receiver is filled in', async () => {
    const address = await startAlertmanager(read('alertmanager.yml'));
    expect(await (await fetch(`http://${address}/api/v2/receivers`)).json()).toEqual([{ name: 'team' }]);
  });

  test('tells both example receivers of a process that has no databases', async () => {
    const receiver = await startReceiver();
    onTestFinished(receiver.close);
    const worker = await startRole('worker', {
      REDIS_URL: `redis://${await freeAddress()}`,
      MONGODB_URL: `mongodb://${await freeAddress()}`,
    });
    onTestFinished(() => worker.stop('SIGKILL'));
    const alertmanager = await startAlertmanager(
      read('alertmanager.yml')
        .replace(/^( +)# /gm, '$1')
        .replace(/https:\S+/g, receiver.url)
        .replace(/group_wait: \w+/, 'group_wait: 0s'),
    );
    const config = parse(read('prometheus.yml').replace('alertmanager:9093', alertmanager));
    const job = {
      job_name: config.scrape_configs[0].job_name,
      static_configs: [{ targets: [new URL(worker.url).host] }],
    };
    const prometheus = await startPrometheus(
      { ...config, global: { scrape_interval: '1s', evaluation_interval: '1s' }, scrape_configs: [job] },
      { 'alerts.yml': read('alerts.yml').replace(/^ +for: .*\n/gm, '') },
    );
    onTestFinished(prometheus.stop);

    const messages = () => receiver.requests.map(({ body }) => JSON.parse(body));
    const summary = expect.stringMatching(/A process cannot reach (mongodb|redis)/);
    await expect
      .poll(() => messages().map(({ attachments }) => attachments?.[0].text))
      .toContainEqual(summary);
    await expect
      .poll(() =>
        messages().flatMap(({ alerts = [] }) => alerts.map(({ annotations }) => annotations.summary)),
      )
      .toContainEqual(summary);
  });
});
