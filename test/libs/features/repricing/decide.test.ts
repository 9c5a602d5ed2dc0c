import Big from 'big.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decide } from '../../../../libs/features/repricing/decision/decide.js';
import { tellsOfCost } from '../../../../libs/features/repricing/decision/limits.js';
import { choosingFrom, faultsOfRules } from '../../../../libs/features/repricing/rules.js';

const RULE = { name: 'Under', follow: 'cheapest', offset: '-0.01', minMarginPercent: 15, ending: '0.90' };
const PLAIN = { minMarginPercent: undefined, ending: undefined, offset: undefined };

function groundsOf({ rivals, map = null, ...more }) {
  return {
    ...{ price: '89.90', currency: 'EUR', cost: '52.00', vatPercent: 19, isCostForeign: false, terms: {} },
    ...{ unseen: [], stepsFrom: [], followers: {} },
    map: typeof map === 'string' ? { amount: map, currency: 'EUR' } : map,
    rivals: rivals.map((one, at) => ({
      watchId: `w${at}`,
      shop: `shop-${at}.example`,
      ...(typeof one === 'string' ? { price: one } : one),
    })),
    ...more,
  };
}
const outcome = (rule, grounds) => {
  const { price, limitedBy, hold, because } = decide({ ...RULE, ...rule }, groundsOf(grounds));
  return { price, limitedBy, hold, because: because() };
};
const stale = (price) => [{ shop: 'old.example', reason: 'The last reading is too old.', price }];
const DELIVERED = { basis: 'delivered', ourShipping: '4.90' };

test.each([
  ['a cent under, to the ending', {}, { rivals: ['78.00', '80.00'] }, '77.90', null],
  ['held by the margin, and rounded up', {}, { rivals: ['70.00'] }, '72.90', 'margin'],
  ['the floor itself', { ending: undefined }, { rivals: ['70.00'] }, '72.80', 'margin'],
  ['an ending that would break the floor', {}, { rivals: ['72.86'] }, '72.90', 'margin'],
  ['a floor is rounded up', { ending: undefined }, { rivals: ['9'], cost: '10.01' }, '14.02', 'margin'],
  ['net prices', { ending: undefined }, { rivals: ['50'], vatPercent: 0 }, '61.18', 'margin'],
  ['a rise', {}, { rivals: ['99.00'] }, '98.90', null],
  ['a rise without a cost', {}, { rivals: ['99.00'], cost: null }, '98.90', null],
  ['the minimum advertised price', {}, { rivals: ['70'], map: '79.00' }, '79.90', 'map'],
  ['the cost, under no margin rule', PLAIN, { rivals: ['50'] }, '61.88', 'margin'],
  [
    'under the cost where that is allowed',
    { ...PLAIN, allowBelowCost: true },
    { rivals: ['50'] },
    '50.00',
    null,
  ],
  ['no cost and no margin rule', PLAIN, { rivals: ['50'], cost: null }, '50.00', null],
  ['a step down', { maxStepPercent: 5 }, { rivals: ['75'] }, '85.90', 'step'],
  ['a step up', { maxStepPercent: 5 }, { rivals: ['120'] }, '93.90', 'step'],
  [
    "the rest of the day's step",
    { ...PLAIN, maxStepPercent: 10 },
    { rivals: ['70'], stepsFrom: ['95'] },
    '85.50',
    'step',
  ],
  ['a ceiling', { maxPrice: '95' }, { rivals: ['120'] }, '94.90', 'ceiling'],
  ['a greatest margin', { ...PLAIN, maxMarginPercent: 50 }, { rivals: ['150'] }, '123.76', 'ceiling'],
  [
    'the mean, rounded once',
    { ...PLAIN, follow: 'mean', offsetPercent: -5 },
    { rivals: ['80', '85', '92'] },
    '81.38',
    null,
  ],
  [
    'a percentage, then an amount',
    { ...PLAIN, offsetPercent: 10, offset: '+1' },
    { rivals: ['70'] },
    '78.00',
    null,
  ],
  ['an ending of tens', { ending: '9.00' }, { rivals: ['88'] }, '79.00', null],
  ['yen', { ...PLAIN, ending: '80' }, { rivals: ['4750'], price: '5000', currency: 'JPY' }, '4680', null],
  ['our own shipping', {}, { rivals: ['84.00'], terms: DELIVERED }, '78.90', null],
  ['free shipping', {}, { rivals: ['84.00'], terms: { ...DELIVERED, ourFreeOver: '80' } }, '83.90', null],
  [
    'an ending that loses free shipping',
    {},
    { rivals: ['80.50'], terms: { ...DELIVERED, ourFreeOver: '80' } },
    '74.90',
    null,
  ],
  [
    'a price under the floor is mended',
    {},
    { rivals: ['60'], price: '65.00', unseen: stale('50') },
    '72.90',
    'margin',
  ],
  ['a cut beside a stale competitor', {}, { rivals: ['78'], unseen: stale('50') }, '77.90', null],
  ['a rise that stays under a stale competitor', {}, { rivals: ['95'], unseen: stale('99') }, '94.90', null],
])('%s', (_, rule, grounds, price, limitedBy) => {
  expect(outcome(rule, grounds)).toMatchObject({ price, limitedBy, hold: null });
});

test.each([
  [{}, { rivals: ['70'], cost: null }, 'no-cost', 'it has no cost, so its margin of 15% cannot be kept'],
  [PLAIN, { rivals: ['70'], cost: null, isCostForeign: true }, 'no-cost', 'its cost is in another currency'],
  [
    {},
    { rivals: ['75'], map: { amount: '80', currency: 'USD' } },
    'no-cost',
    'advertised price is in another',
  ],
  [
    { maxPrice: '70' },
    { rivals: ['78'] },
    'conflict',
    'The limits conflict: a margin of 15% needs at least €72.80, and the ceiling allows at most €70.00.',
  ],
  [
    { maxStepPercent: 5 },
    { rivals: ['78'], price: '60.00' },
    'conflict',
    'a step of 5% a day allows at most €63.00',
  ],
  [{ maxPrice: '72.85' }, { rivals: ['78'] }, 'conflict', 'No price ending in 0.90 fits'],
  [{ maxStepPercent: 1 }, { rivals: ['78'] }, 'conflict', 'reaches no other price ending in 0.90'],
  [{ offset: '-80' }, { rivals: ['78'] }, 'conflict', 'the offset leaves no price'],
  [{}, { rivals: ['78'], currency: 'JPY' }, 'conflict', 'No price in JPY can end in 0.90.'],
  [{}, { rivals: [{ price: '78', doubt: 'is changing' }, '85'] }, 'unsure', 'shop-0.example is changing.'],
  [{}, { rivals: ['99', { price: '105', doubt: 'is changing' }] }, 'unsure', 'shop-1.example is changing.'],
  [{}, { rivals: ['120'], unseen: stale('85') }, 'unsure', 'old.example does not count'],
  [{ follow: 'mean' }, { rivals: ['80'], unseen: stale('110') }, 'unsure', 'old.example does not count'],
  [{}, { rivals: [], unseen: stale('85') }, 'unsure', 'there is nobody to follow'],
  [
    { ...PLAIN, ending: '9.00' },
    { rivals: ['3.50'], price: '3.00', cost: '1' },
    'conflict',
    'aims at €3.50, and the ending would take it as far as €9.00',
  ],
  [
    { ...PLAIN, ending: '99' },
    { rivals: ['178'], price: '189.00', cost: null },
    'conflict',
    'as far as €99.00',
  ],
  [{}, { rivals: [] }, null, 'No competitor'],
  [{}, { rivals: ['70'], price: '72.85' }, null, 'so the price stays'],
  [{}, { rivals: ['78'], price: '77.95' }, null, 'so the price stays'],
  [
    { maxStepPercent: 5 },
    { rivals: ['75'], price: '85.90', stepsFrom: ['89.90'] },
    null,
    'a step of 5% a day',
  ],
])('no price for %j and %j', (rule, grounds, hold, because) => {
  expect(outcome(rule, grounds)).toMatchObject({
    price: null,
    hold,
    because: expect.stringContaining(because),
  });
});

test('the reason is one sentence', () => {
  expect(outcome({}, { rivals: ['70.00'] }).because).toBe(
    'shop-0.example asks €70.00, so the rule aims at €69.99, but a margin of 15% needs at least €72.80; the ending makes it €72.90.',
  );
});

test('only a further move after the follower is a spiral', () => {
  expect(outcome({}, { rivals: ['78'], followers: { cut: ['w0'] } })).toMatchObject({
    price: '77.90',
    hold: 'spiral',
  });
  expect(outcome({}, { rivals: ['78', '80'], followers: { cut: ['w1'] } }).hold).toBeNull();
  expect(outcome({}, { rivals: ['99'], followers: { cut: ['w0'] } }).hold).toBeNull();
});

test('no suggestion ever breaks a limit', () => {
  const cents = (min, max) => fc.integer({ min, max }).map((value) => (value / 100).toFixed(2));
  const maybe = (arbitrary, nil = undefined) => fc.option(arbitrary, { nil, freq: 2 });
  const percent = (min, max) => fc.integer({ min: min * 10, max: max * 10 }).map((tenths) => tenths / 10);
  const rules = fc.record({
    follow: fc.constantFrom('cheapest', 'mean'),
    offset: maybe(cents(-500, 500)),
    offsetPercent: maybe(percent(-30, 30)),
    minMarginPercent: maybe(percent(0, 60)),
    maxMarginPercent: maybe(percent(30, 99)),
    maxPrice: maybe(cents(100, 30_000)),
    maxStepPercent: maybe(percent(1, 60)),
    ending: maybe(fc.constantFrom('0.90', '0.99', '0.00', '0.49', '9.00', '4.95', '99')),
    allowBelowCost: fc.boolean(),
  });
  const markets = fc.record({
    price: cents(1, 20_000),
    cost: maybe(
      fc.integer({ min: 1, max: 1_000_000 }).map((value) => String(value / 10_000)),
      null,
    ),
    map: maybe(cents(1, 12_000), null),
    vatPercent: fc.constantFrom(null, 0, 5.5, 19, 25),
    rivals: fc.array(cents(1, 20_000), { minLength: 1, maxLength: 4 }),
    stepsFrom: fc.array(cents(1, 20_000), { maxLength: 1 }),
    terms: fc.constantFrom({}, DELIVERED, { ...DELIVERED, ourFreeOver: '50' }),
  });
  const seen = new Set();
  fc.assert(
    fc.property(rules, markets, (rule, market) => {
      const { price, limitedBy, hold, because } = outcome(rule, market);
      expect(tellsOfCost(because), because).toBe(/cost|margin/.test(because));
      if (limitedBy === 'margin' && !hold) expect(tellsOfCost(because), because).toBe(true);
      seen.add(price ? limitedBy : hold);
      if (!price) return;
      const [next, now, { cost, map, vatPercent }] = [Big(price), Big(market.price), market];
      const margin =
        cost &&
        Big(100).minus(
          Big(cost)
            .times(Big(100).plus(vatPercent ?? 0))
            .div(next),
        );
      const isWithinStep = (from) =>
        next.minus(from).abs().times(100).lte(Big(from).times(rule.maxStepPercent));
      const { minMarginPercent: least, maxMarginPercent: most, ending } = rule;
      const gap = { '9.00': 10, 4.95: 10, 99: 100 }[ending] ?? 1;
      const kept = {
        form: /^\d+\.\d\d$/.test(price) && next.gt(0) && !next.eq(now),
        margin: least === undefined || (cost ? margin.gte(least) : next.gt(now)),
        cost: !cost || rule.allowBelowCost || margin.gte(0),
        map: !map || next.gte(map),
        ceiling:
          next.lte(rule.maxPrice ?? next) && (most === undefined || (cost ? margin.lte(most) : next.lt(now))),
        step: !rule.maxStepPercent || isWithinStep(now),
        day:
          !rule.maxStepPercent ||
          market.stepsFrom.every((from) => next.cmp(now) !== next.cmp(from) || isWithinStep(from)),
        ending: !ending || next.mod(gap).eq(ending),
      };
      expect(Object.keys(kept).filter((limit) => !kept[limit])).toEqual([]);
    }),
    { seed: 17, numRuns: 5000 },
  );
  expect([...seen]).toEqual(
    expect.arrayContaining([null, 'margin', 'map', 'step', 'ceiling', 'conflict', 'no-cost']),
  );
});

test('the first rule decides whose every condition fits', () => {
  const ruleFor = choosingFrom([
    { name: 'SKUs', when: { skus: ['A'], brand: 'Norvik' } },
    { name: 'Brand', when: { brand: 'nörvik' } },
    { name: 'Category', when: { category: 'Kettles' } },
  ]);
  const names = [
    ['A', 'Norvik', null],
    ['a', 'NORVIK', 'Kettles'],
    ['A', null, 'kettles'],
    ['A', null, null],
  ].map(([sku, brand, category]) => ruleFor({ sku, brand, category })?.name);
  expect(names).toEqual(['SKUs', 'Brand', 'Category', undefined]);
});

test('rules that contradict themselves are refused', () => {
  const rules = [RULE, { ...RULE, maxMarginPercent: 10, allowBelowCost: true, offset: '-0.001' }];
  expect(faultsOfRules(rules, 'EUR').map(({ field }) => field)).toEqual(
    ['name', 'maxMarginPercent', 'allowBelowCost', 'offset'].map((field) => `rules[1].${field}`),
  );
});
