import { expect, test } from 'vitest';
import { emptyOffer } from '#reading/model';
import {
  carriedBy,
  formsAfter,
  holds,
  markPrices,
  placesOfPrice,
  replayOf,
  requestsFor,
  requestsToReplay,
} from '#reading/replay';

const SHOP = 'https://shop.example';
const NOW = new Date('2027-01-01T00:00:00Z');
const PRICE = { path: '$[0].price', kind: '$[0].price', notation: 'units' };
const answer = (data, path = '/api/p/1', status = 200) => ({
  request: { url: SHOP + path, headers: {} },
  status,
  text: JSON.stringify(data),
  atMs: NOW.getTime(),
});
const learned = (first, second = first) => replayOf([[answer(first)], [answer(second)]], PRICE, []);

test.each([
  [1299.5, 1298.5],
  ['1299.50', '1298.50'],
  [129_950, 129_850],
  ['1.299,50 €', '1.298,50 €'],
  ['1 299,50', '1 298,50'],
])('a price that is written as %s is found, and marked in the same way', (written, marked) => {
  const answers = [answer({ id: 7, offer: { value: written } })];
  const { texts, placeOf } = markPrices(answers, placesOfPrice(answers, '1299.50'), '1299.50');
  expect(JSON.parse(texts[0])).toEqual({ id: 7, offer: { value: marked } });
  expect(placeOf('1298.50').path).toBe('$[0].offer.value');
  expect(placeOf('1299.50')).toBeNull();
});

test.each([
  ['a count of visitors', { price: 5, viewers: 9, sale: null }, true],
  ['the price', { price: 4, viewers: 1, sale: null }, false],
  ['a value that was empty', { price: 5, viewers: 1, sale: 4 }, false],
  ['a new key', { price: 5, viewers: 1, sale: null, x: 0 }, false],
])('after a change of %s, a replay holds: %s', (_, data, isHeld) => {
  const replay = learned({ price: 5, viewers: 1, sale: null }, { price: 5, viewers: 2, sale: null });
  expect(holds(replay, [answer(data)])).toBe(isHeld);
});

test.each([[{ price: 6 }], [{ discount: 1 }], [{ stock: 0 }], [{ active: true }]])(
  '%o is never noise',
  (change) => {
    const data = { price: 5, discount: 0, stock: 3, active: false };
    expect(learned(data, { ...data, ...change })).toBeNull();
  },
);

test.each([
  [{ startDate: '2026-12-01', endDate: '2027-01-02T00:00:00Z' }, Date.UTC(2027, 0, 2)],
  [{ sale: { to: '2027-01-01' } }, Date.UTC(2027, 0, 2)],
  [{ bis: Date.UTC(2027, 0, 3) / 1000 }, Date.UTC(2027, 0, 3)],
  [{ servedAt: NOW.toISOString(), validUntil: '2099-01-01' }, null],
])('a replay of %j ends at the next time that it names', (times, untilMs) => {
  expect(learned({ price: 5, ...times }).untilMs).toBe(untilMs);
});

test('a count that is noise still tells when it comes to zero', () => {
  const replay = learned({ price: 5, antal: 5 }, { price: 5, antal: 4 });
  expect([3, 0].map((antal) => holds(replay, [answer({ price: 5, antal })]))).toEqual([true, false]);
  expect(learned({ price: 5, stock: { n: 5 } }, { price: 5, stock: { n: 4 } })).toBeNull();
});

test("a product's name does not make its requests an aside, and a versioned file is not replayed", () => {
  const [carrier, stock] = ['/api/items/track-jacket', '/api/x/track-jacket'].map((path) =>
    answer({ price: 5 }, path),
  );
  expect(requestsToReplay([carrier, stock], carrier, `${SHOP}/p/track-jacket`)).toEqual([carrier, stock]);
  for (const file of [answer({}, '/data/1.json?v=20270101'), { ...carrier, isLasting: true }])
    expect(requestsToReplay([file], file, `${SHOP}/p/1`)).toBeNull();
});

test('what names the product, prices or stock is replayed, and what is about anything else is not', () => {
  const carrier = answer({ price: 5, variantId: 'v77' }, '/api/items/blue-kettle');
  const paths = ['/api/menu', '/api/reviews/blue-kettle', '/api/x?of=v77', '/api/cart', '/api/promotions'];
  const chosen = requestsToReplay(
    [...paths.map((path) => answer({}, path)), carrier],
    carrier,
    `${SHOP}/p/blue-kettle`,
  );
  expect(chosen.map(({ request }) => request.url.slice(SHOP.length))).toEqual([
    '/api/items/blue-kettle',
    '/api/promotions',
    '/api/x?of=v77',
  ]);
});

const sample = (id, more = {}, query = '') => ({
  pageUrl: `${SHOP}/p/item-${id}${query}`,
  answers: [
    answer(
      { id, name: `Item ${id}`, price: id / 10, state: 'A', ends: `2027-02-0${String(id)[0]}`, ...more },
      `/api/p/${id}`,
    ),
  ],
  wording: [],
});
const offerOf = (id, price = id / 10) => ({
  ...emptyOffer('ok'),
  title: `Item ${id}`,
  price: price.toFixed(2),
  currency: 'USD',
});
function example(id, offer = offerOf(id)) {
  const { answers } = sample(id);
  return { ...sample(id), offer, footing: {}, replay: replayOf([answers, answers], PRICE, []) };
}
const formsOf = (...examples) => examples.reduce(formsAfter, []);

test('a form carries over once three pages have borne it out', () => {
  expect(requestsFor(formsOf(example(101), example(202), example(202)), `${SHOP}/p/item-404`)).toBeNull();
  const forms = formsOf(example(101), example(202), example(303));
  expect(requestsFor(forms, `${SHOP}/p/item-404`)[0].url).toBe(`${SHOP}/api/p/404`);
  expect(carriedBy(forms, sample(404)).offer).toEqual(offerOf(404));
});

test.each([
  ['a value that no example had, where they all agreed', sample(404, { state: 'B' })],
  ['a time that has passed', sample(404, { ends: '2026-12-29' })],
  ['a further key', sample(404, { memberPrice: 3 })],
  ['a price of zero', sample(404, { price: 0 })],
  ['a parameter in its address', sample(404, {}, '?size=xl')],
  ['words that imply more', { ...sample(404), wording: [6] }],
])('a form does not cover a page with %s', (_, page) => {
  expect(carriedBy(formsOf(example(101), example(202), example(303)), page)).toBeNull();
});

test('a form that has been wrong once covers nothing', () => {
  const forms = formsOf(
    example(101),
    example(202),
    example(303),
    example(404, offerOf(404, 9)),
    example(505),
  );
  expect(carriedBy(forms, sample(606))).toBeNull();
});
