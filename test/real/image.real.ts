import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { describeWith, root } from '../deploy/programs.js';
import { freeAddress } from '../deploy/servers.js';
import { clientOf } from '../support/client.js';
import { OFFLINE } from '../support/command.js';
import { startReceiver } from '../support/receiver.js';
import { startRig } from '../support/rig.js';
import { productPage, startShop } from '../support/shop.js';

const podman = async (...args: string[]) =>
  (await promisify(execFile)('podman', args, { cwd: root, maxBuffer: Infinity })).stdout.trim();

// As under Compose and the chart, but on the host's network, where the test's servers are.
const CONFINED = [
  ...['--read-only', '--read-only-tmpfs=false', '--tmpfs=/tmp:noexec,mode=1777'],
  ...['--cap-drop=ALL', '--security-opt=no-new-privileges', '--network=host'],
];

async function startContainer(image: string, role: string, settings: object) {
  const address = await freeAddress();
  const [PRICEWATCH_HOST, PRICEWATCH_PORT] = address.split(':');
  const variables = Object.entries({ ...settings, PRICEWATCH_HOST, PRICEWATCH_PORT });
  const env = variables.map(([name, value]) => `--env=${name}=${value}`);
  const id = await podman('run', '--detach', '--pull=never', ...CONFINED, ...env, image, role);
  onTestFinished(() => podman('rm', '--force', '--time=0', id));
  return { id, url: `http://${address}` };
}

const scripted = (price: string) => `<!doctype html><html lang="en-US"><title>Lemon cake</title>
<main><h1>Lemon cake</h1><p class="price"></p><button>Add to cart</button></main>
<script>document.querySelector('.price').textContent = atob('${btoa(`$${price}`)}')</script>`;

describeWith('podman', 'The image', () => {
  describe.each([
    ['plain', productPage],
    ['browser', scripted],
  ])('%s', (target, pageWith) => {
    const image = `localhost/pricewatch-test:${target}`;
    // Only Docker's format has a place for the health check.
    beforeAll(async () => {
      const flags = ['--pull=never', '--format=docker', '--network=host', '--file=deploy/Dockerfile'];
      await podman('build', ...flags, `--target=${target}`, `--tag=${image}`, '.');
    });

    test('runs each role confined and healthy, announces a drop, and stops on SIGTERM', async () => {
      const rig = await startRig({
        PRICEWATCH_RATES_URL: OFFLINE.PRICEWATCH_RATES_URL,
        PRICEWATCH_SHOP_RATE: '100',
      });
      onTestFinished(rig.stop);
      const containers = [];
      for (const role of ['api', 'scheduler', 'worker'])
        containers.push(await startContainer(image, role, rig.settings));
      for (const { id } of containers)
        await expect.poll(() => podman('healthcheck', 'run', id), { interval: 2000 }).toBe('');
      const [{ id, url }] = containers;
      expect(await podman('exec', id, 'id', '-u')).toBe('1000');
      for (const path of ['/', '/docs'])
        expect(await (await fetch(`${url}${path}`)).text()).toContain('<script');

      const api = clientOf(url);
      const [shop, receiver] = [await startShop({ '/cake': pageWith('100.00') }), await startReceiver()];
      const list = await api.post('/v1/watchlists', {
        name: 'Cakes',
        every: '1h',
        webhooks: [{ url: receiver.url }],
      });
      const watch = await api.post(`/v1/watchlists/${list.id}/watches`, { url: `${shop.origin}/cake` });
      const first = await api.watchWhen(watch.id, ({ checkedAt }) => checkedAt);
      expect(first.status, JSON.stringify(first)).toBe('ok');
      shop.pages['/cake'] = pageWith('80.00');
      await api.checkNow(watch.id);
      expect((await receiver.nth(1)).verify(list.webhooks[0].secret)).toMatchObject({
        type: 'price.dropped',
        data: { price: '80.00', previousPrice: '100.00' },
      });
      expect(await podman('exec', id, 'node', 'dist/apps/cli/main.js', 'list', 'watchlists')).toContain(
        'Cakes',
      );

      const ids = containers.map((container) => container.id);
      await podman('stop', '--time=40', ...ids);
      expect(await podman('inspect', '--format={{.State.ExitCode}}', ...ids)).toBe('0\n0\n0');
    });
  });
});
