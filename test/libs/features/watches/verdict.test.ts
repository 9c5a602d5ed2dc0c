import { describe, expect, it } from 'vitest';
import { editWatch, requestCheck, withRules } from '#features/watches';
import { NO_RULES } from '#reading/rules';
import { verdictOn } from '../../../../libs/features/watches/verdict/verdict.js';
import {
  afterCheck,
  afterCheckNow,
  afterReadings,
  at,
  eventsOf,
  failed,
  listOf,
  MINUTE,
  priced,
  URL,
  watchOf,
  wayOf,
} from './examples.js';

const list = listOf({ events: ['stock.changed'] }, { every: '300d' });
const at100 = (details = {}, request = {}) =>
  afterReadings([priced(0, '100', details)], watchOf(request, list), list);
const [WAY, EDITED] = [wayOf(at100()), { ...wayOf(at100()), profileVersion: 1 }];

const bothWays = (reading, old, isSameCopy) => ({
  ...reading,
  way: EDITED,
  old: { way: WAY, reading: old, isSameCopy },
});
const guess = (minute, price) => priced(minute, price, { locating: 'lost' });

/** The verdicts on two checks in a row that find the same. */
function verdictsOn(watch, read) {
  const first = { way: wayOf(watch), ...read, observedAt: at(1) };
  const next = requestCheck(afterCheck(watch, first, list), list, at(2));
  return [verdictOn(watch, first, at(1)).kind, verdictOn(next, { ...first, observedAt: at(2) }, at(2)).kind];
}

describe('after an edit', () => {
  it.each([
    ['rules that agree on a new price', '80', priced(1, '80'), true, 'unconfirmed change'],
    ['rules that differ', '80', priced(1, '100'), true, 'correction same'],
    ['rules that differ, and both moved', '80', priced(1, '90'), true, 'correction same'],
    ['rules that mend a failure', '80', failed(1, 'no-price'), true, 'unconfirmed change'],
    ['requests that agree on a new price', '80', priced(1, '80'), false, 'unconfirmed change'],
    ['requests that differ', '80', priced(1, '100'), false, 'unconfirmed correction'],
    ['requests of which the old is refused', '80', failed(1, 'blocked'), false, 'unconfirmed change'],
    ['a request that cannot be repeated', '80', null, false, 'unconfirmed correction'],
    ['a way that shows the stored price', '100', null, false, 'same same'],
  ])('%s (%s)', (_name, price, old, isSameCopy, kinds) => {
    expect(verdictsOn(at100(), bothWays(priced(1, price), old, isSameCopy)).join(' ')).toBe(kinds);
  });

  it('a price that moves between the two requests is no correction', () => {
    const checks = [
      ['80', '70'],
      ['70', '70'],
      ['70', '70'],
    ].map(([price, old], index) => bothWays(priced(index + 1, price), priced(index + 1, old), false));
    const watch = checks.reduce((one, check) => afterCheckNow(one, check, list), at100());
    expect(eventsOf(watch)).toMatchObject([
      { type: 'price.dropped', data: { price: '70', previousPrice: '100' } },
    ]);
  });

  it.each([
    ['wrong prices', [priced(1, '7'), priced(2, '510'), priced(3, '19'), priced(4, '3010')]],
    ['other products', ['A', 'B', 'C', 'D'].map((sku, index) => priced(index + 1, '19', { sku }))],
  ])('%s in the old way, each for one request, are no correction and hide no drop', (_name, glitches) => {
    const checks = [...glitches, priced(5, '80'), priced(6, '80')].map((old) =>
      bothWays({ ...priced(0, '80', { sku: 'CAKE' }), observedAt: old.observedAt }, old, false),
    );
    const watch = checks.reduce((one, check) => afterCheckNow(one, check, list), at100());
    expect(eventsOf(watch)).toMatchObject([{ data: { price: '80', previousPrice: '100' } }]);
  });

  it.each([
    ['InStock', []],
    ['OutOfStock', ['stock.changed']],
  ])('sold out, where the old way shows %s, sends %j', (availability, types) => {
    const read = bothWays(
      priced(1, '100', { availability: 'OutOfStock' }),
      priced(1, '100', { availability }),
      true,
    );
    expect(eventsOf(afterCheck(at100(), read, list)).map(({ type }) => type)).toEqual(types);
  });

  it('a check that set out before the correction was stored still announces a drop', () => {
    const readings = [priced(1, '80'), priced(2, '70')].map((one) => bothWays(one, priced(1, '100'), true));
    const watch = afterReadings(readings, at100(), list);
    expect(eventsOf(watch)).toMatchObject([{ data: { price: '70', previousPrice: '80' } }]);
    expect(watch.outbox.flatMap(({ misreading }) => misreading?.right.price ?? [])).toEqual(['80']);
  });

  it('a corrected price under the target is told a minute later, unless it is taken back', () => {
    const corrected = afterCheck(
      at100({}, { alert: { below: '90' } }),
      bothWays(priced(1, '80'), priced(1, '100'), true),
      list,
    );
    expect([eventsOf(corrected), corrected.dueAt - corrected.checkedAt]).toEqual([[], MINUTE]);
    expect(eventsOf(afterCheck(corrected, { ...priced(3, '80'), way: EDITED }, list))).toMatchObject([
      { data: { price: '80', previousPrice: null, reasons: ['below'] } },
    ]);
    const back = { ...priced(2, '100'), old: { way: EDITED, reading: priced(2, '80'), isSameCopy: true } };
    expect(eventsOf(afterReadings([back, priced(3, '100')], corrected, list))).toEqual([]);
  });

  it.each([
    ['its URL', (watch) => editWatch(watch, { url: `${URL}?utm_source=mail` }, list, at(0))],
    ['its rules', (watch) => withRules(watch, { ...NO_RULES, avoid: [{ css: '.was' }] }, list, at(0))],
    ["its shop's profile", (watch) => afterCheck(watch, bothWays(priced(0.5, '100'), null, false), list)],
  ])('of %s, a reading by the old way alone is outdated', (_name, edit) => {
    expect(verdictOn(edit(at100()), { ...priced(1, '80'), way: WAY }, at(1)).kind).toBe('outdated');
  });
});

describe("where the shop's locators are lost", () => {
  const located = () => at100({ locating: 'found' });
  const moved = (watch) => editWatch(watch, { url: `${URL}-2` }, list, at(0));

  it.each([
    ['a guess changes no price', located(), guess(1, '30'), 'failure failure'],
    [
      'nor does it after an edit',
      located(),
      bothWays(guess(1, '30'), guess(1, '30'), true),
      'failure failure',
    ],
    ['a guess may repeat the price', located(), guess(1, '100'), 'same same'],
    [
      'a guess does not outvote a repair',
      located(),
      bothWays(priced(1, '80'), guess(1, '30'), true),
      'unconfirmed change',
    ],
    [
      'a repair corrects what was guessed',
      at100({ locating: 'lost' }),
      bothWays(priced(1, '80'), guess(1, '100'), true),
      'correction same',
    ],
    ['a new URL starts afresh', moved(located()), guess(1, '30'), 'first same'],
  ])('%s', (_name, watch, read, kinds) => {
    expect(verdictsOn(watch, read).join(' ')).toBe(kinds);
  });
});
