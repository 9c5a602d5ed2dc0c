import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { ADMIN_TOKEN, clientOf } from '../../../support/client.js';
import { startRole } from '../../../support/command.js';
import { useInstallation } from '../../../support/installation.js';
import { sheetsOf } from '../../../support/sheets.js';
import { until } from '../../../support/until.js';

const installation = useInstallation(['api']);
const { api } = installation;
const { create, load, productsOf } = sheetsOf(installation);

const DIE = new URL('../../../faults/die-at-write.mjs', import.meta.url).href;
const ROWS = 1100;
const priced = (price: number) =>
  ['sku,price', ...Array.from({ length: ROWS }, (_, at) => `S${at},${price}`)].join('\n');

/** Sends a request to another process, which is killed at one of its writes. */
async function killed(at: string, method: string, path: string, body?: unknown) {
  const doomed = await startRole('api', {
    ...installation.settings,
    NODE_OPTIONS: `--import=${DIE}`,
    DIE_AT: at,
  });
  try {
    await doomed.ready();
    await expect(clientOf(doomed.url).request(method, path, body)).rejects.toThrow('fetch failed');
  } finally {
    await doomed.stop('SIGKILL');
  }
}

/** By product, the prices that the log says it has had. */
async function pricesInLog(watchlistId: string) {
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const file = await fetch(`${installation.url}/v1/audit/export?watchlistId=${watchlistId}`, { headers });
  const prices = {};
  for (const { field, targetId, to } of parse(await file.text(), { columns: true, bom: true }).reverse())
    if (field === 'price') prices[targetId] = [...(prices[targetId] ?? []), to];
  return prices;
}

async function untilInStep(id: string) {
  installation.skip(2000);
  return until('the log to end at the stored prices', async () => {
    const products = await productsOf(id);
    const told = Object.entries(await pricesInLog(id)).map(([one, prices]) => `${one} ${prices.at(-1)}`);
    return `${told.sort()}` === `${products.map((one) => `${one.id} ${one.price}`).sort()}` && products;
  });
}

test('an import that is killed has an entry for what it stored, and for nothing else', async () => {
  const id = await create();
  const path = `/v1/watchlists/${id}/import`;
  await killed('after insertMany', 'POST', path, priced(10));
  expect((await untilInStep(id)).length).toSatisfy((count) => count > 0 && count < ROWS);
  await load(id, priced(10));

  await killed('after bulkWrite', 'POST', path, priced(9));
  const cut = (await untilInStep(id)).filter(({ price }) => price === '9.00');
  expect(cut.length).toSatisfy((count) => count > 0 && count < ROWS);
  expect((await api.all('/v1/audit?action=importSheet'))[0].counts).toEqual({ product: cut.length });
});

test('a killed change is found although another has followed it, and a killed deletion only if it happened', async () => {
  const id = await create();
  const add = async (sku) => (await api.post(`/v1/watchlists/${id}/products`, { sku, price: '10' })).id;
  const [edited, spared] = [await add('A'), await add('B')];
  await killed('after bulkWrite', 'PATCH', `/v1/products/${edited}`, { price: '9' });
  await api.patch(`/v1/products/${edited}`, { price: '8' });
  await killed('after deleteOne', 'DELETE', `/v1/products/${edited}`);
  await killed('before deleteOne', 'DELETE', `/v1/products/${spared}`);
  await api.delete(`/v1/products/${spared}`);

  installation.skip(600_000);
  const prices = await pricesInLog(id);
  expect([prices[edited].sort(), prices[spared].sort()]).toEqual([
    ['', '10.00', '8.00', '9.00'],
    ['', '10.00'],
  ]);
});
