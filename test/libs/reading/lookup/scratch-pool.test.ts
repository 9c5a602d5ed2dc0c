import { expect, onTestFinished, test } from 'vitest';
import { UNGUIDED } from '#reading/rules';
import { createBytesFreer } from '../../../../libs/reading/lookup/free-bytes.js';
import { createScratchPool } from '../../../../libs/reading/lookup/scratch-pool.js';
import { productPage } from '../../../support/shop.js';
import { HOSTILE } from '../offer/hostile.js';

const plain = Buffer.from(productPage('12.00'));
const large = Buffer.concat([plain, Buffer.from(`<!--${' '.repeat(6_400_000)}-->`)]);
const heavy = Buffer.from(HOSTILE.prices[0](600_000));

function openPool(limits = undefined) {
  const pool = createScratchPool(() => null, limits);
  onTestFinished(pool.close);
  return pool;
}

test('a page that takes too much memory has no price, and the next page is read', async () => {
  const pool = openPool({ timeoutMs: 50_000, heapMb: 48 });
  const { offer, explanation } = await pool.readFromScratch(heavy, {}, UNGUIDED);
  expect([offer.status, explanation.reason]).toEqual(['no-price', expect.stringMatching(/memory/)]);
  expect((await pool.readFromScratch(plain, {}, UNGUIDED)).offer.price).toBe('12.00');
});

test('a page that takes too long has no price', async () => {
  const { explanation } = await openPool({ timeoutMs: 200, heapMb: 512 }).readFromScratch(
    heavy,
    {},
    UNGUIDED,
  );
  expect(explanation.reason).toBe('The page could not be read: it took over 0.2 s.');
});

test('a page behind a heavy one does not wait for its end', async () => {
  const pool = openPool();
  const first = await Promise.race([heavy, plain].map((bytes) => pool.readFromScratch(bytes, {}, UNGUIDED)));
  expect(first.offer.price).toBe('12.00');
});

test('while many pages wait there is no room, and everyone who asked gets it in the end', async () => {
  const pool = openPool();
  let read = 0;
  const readings = Array.from({ length: 20 }, () =>
    pool.readFromScratch(plain, {}, UNGUIDED).then(() => read++),
  );
  const readWhenAdmitted = await Promise.all(
    Array.from({ length: 100 }, () => pool.threadInSight('').then(() => read)),
  );
  expect(Math.min(...readWhenAdmitted)).toBeGreaterThan(5);
  await Promise.all(readings);
});

test('pages are decoded only as the thread gets through those before them', async () => {
  const { scratchRoom, readFromScratch } = openPool();
  let [held, most] = [0, 0];
  await Promise.all(
    Array.from({ length: 30 }, async () => {
      await scratchRoom.readerInSight('');
      most = Math.max(most, ++held);
      await readFromScratch(plain, {}, UNGUIDED);
      held--;
    }),
  );
  expect(most).toBeLessThan(9);
});

// Large pages have one thread, so they end in the order in which they are admitted.
test("a shop's page passes another shop's backlog", async () => {
  const pool = openPool();
  const order = [];
  await Promise.all(
    [...'aaab'].map((shop) =>
      pool.readFromScratch(large, { url: `https://${shop}.example/` }, UNGUIDED).then(() => order.push(shop)),
    ),
  );
  expect(order.indexOf('b')).toBe(1);
});

test("large pages count against their shop's room until they are read", async () => {
  const { room, readFromScratch } = openPool();
  const reading = readFromScratch(large, { url: 'https://a.example/' }, UNGUIDED);
  expect(room.tryTake('a.example', 39_000_000)).toBeNull();
  expect((await reading).offer.price).toBe('12.00');
  expect(room.tryTake('a.example', 39_000_000)).not.toBeNull();
});

test("a large page's bytes are freed, and a small one's, which may be shared, are kept", () => {
  const buffers = [Buffer.alloc(200_000), Buffer.from('small')];
  buffers.forEach(createBytesFreer());
  expect(buffers.map(({ length }) => length)).toEqual([0, 5]);
});
