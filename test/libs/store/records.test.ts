import { expect, onTestFinished, test } from 'vitest';
import { openStore } from '#store';
import { newDatabaseUrl } from '../../support/installation.js';

const period = { from: '2026-03-01', to: '2026-03-01' };
const daysOf = (key, indexSum) => [
  { by: 'brand', key, day: period.from, products: 1, indexSum, cheapest: 0 },
];

test('rebuilt days stay until those that replace them are written', async () => {
  const store = openStore(newDatabaseUrl(), { keepPagesMs: 0, onWaiting: console.error });
  onTestFinished(() => store.close());
  await store.ready;
  const rebuild = (groups) => store.records.replaceRebuilt('list', period, groups);
  const sums = () =>
    Promise.all(
      ['A', 'B'].map(async (key) => (await store.records.daysOf('list', 'brand', key, period))[0]?.indexSum),
    );
  function* cutOff() {
    yield daysOf('A', 95);
    throw new Error('Cut off.');
  }

  await rebuild([daysOf('A', 90), daysOf('B', 110)]);
  await expect(rebuild(cutOff())).rejects.toThrow('Cut off.');
  expect(await sums()).toEqual([95, 110]);
  await rebuild([daysOf('A', 97)]);
  expect(await sums()).toEqual([97, undefined]);
});
