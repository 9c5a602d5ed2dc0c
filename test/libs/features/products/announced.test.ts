import { expect, test } from 'vitest';
import { editProduct, newProduct, reviewProduct } from '#features/products';
import { at, listOf, priced, sceneOf, watchOf } from '../watches/examples.js';

const list = listOf({ events: ['product.undercut', 'product.map_violated'] });
const NOW = at(1000);
const ours = (fields) => editProduct(newProduct('p', 'LC-1', 'list', at(0)), fields, list, at(0));

/** "90" is a reading, "90~" one that is flapping, and "90:gone" the last one before that trouble. */
function watchShowing(word, index) {
  const [, price, flapping, trouble] = /^(\d+)(~)?(?::(.+))?$/.exec(word);
  const details = { euro: { currency: 'EUR' }, 'sold-out': { availability: 'OutOfStock' } }[trouble];
  const latest = priced(trouble === 'stale' ? 0 : 999, price, details);
  const status = ['gone', 'no-price', 'pending'].includes(trouble) ? trouble : 'ok';
  const streak = { readings: 2, swings: flapping ? 2 : 0, glimpse: null };
  return { ...watchOf(), id: 'ab'[index], status, latest, streak };
}

/** Each step is the competitors' readings with slashes between, "=95" for our price, or "!a" for a correction. */
function told(steps, fields = { price: '100' }) {
  let [product, watches] = [ours(fields), []];
  const starts = { a: at(0), b: at(0) };
  for (const step of steps.split(' ')) {
    if (step[0] === '=') product = editProduct(product, { price: step.slice(1) }, list, NOW);
    else if (step[0] === '!') {
      starts[step[1]] = NOW;
      continue;
    } else
      watches = step
        .split('/')
        .map(watchShowing)
        .map((watch) => ({ ...watch, basis: { since: starts[watch.id] } }));
    product = reviewProduct(product, watches, sceneOf(list, 1000));
  }
  const events = product.outbox.flatMap((item) => item.events);
  return events.map(({ data }) => `${data.watchId}${data.price}`).join(' ');
}

test.each([
  ...['gone', 'no-price', 'pending', 'stale', 'euro'].map((trouble) => [`90 90:${trouble} 90`, 'a90']),
  ['90 90:gone 85', 'a90 a85'],
  ['90 90:gone 95', 'a90'],
  ['90 90:gone 105 90', 'a90 a90'],
  ['105 90~ 105~ 90~ 105~ 80~ 90~', 'a90'],
  ['90 105 90~ 105~ 90~ 90', 'a90'],
  ['90~ 105~ 80~ 80', 'a90 a80'],
  ['90~ 105~ 95', 'a90 a95'],
  ['90~ 105~ 105 90', 'a90 a90'],
  ['90~ 90~:gone 90:gone 90', 'a90'],
  ['90 105 95~ 105~ 95~', 'a90 a95'],
  ['9 !a 90', 'a9 a90'],
  ['9 !a 105', 'a9'],
  ['90 !a 90 95', 'a90'],
])('an undercut and a violation alike: %s', (steps, expected) => {
  expect([told(steps), told(steps, { map: '100' })]).toEqual([expected, expected]);
});

test.each([
  ['80/95 80:gone/95 80/95', 'a80'],
  ['80/95 80:gone/95:gone 80:gone/95 80/95', 'a80'],
  ['80/105 80:gone/105 80:gone/95 80/95', 'a80 b95'],
  ['80/95 105/95 105/90 105/79', 'a80 b79'],
  ['80~/105 105~/105 105~/95 80~/95 105~/95', 'a80 b95'],
  ['90 90:sold-out 90', 'a90 a90'],
  ['90 90:gone =85 =100 90', 'a90 a90'],
  ['105 105:gone =110 105', 'a105'],
  ['8/95 !a 105/95', 'a8 b95'],
  ['105/95 8/95 !a 105/95 105/90', 'b95 a8 b90'],
])('an undercut: %s', (steps, expected) => {
  expect(told(steps)).toBe(expected);
});
