import { expect, onTestFinished, test, vi } from 'vitest';
import { visitorOf } from '../../../../libs/features/access/claims.js';
import { createGuesses } from '../../../../libs/features/access/guesses.js';
import { rightsOf } from '../../../../libs/features/access/person.js';
import { cappedBy } from '../../../../libs/features/access/rights.js';

const roleValues = { read: ['sales'], editor: ['pricing'], admin: [] };
const visitor = (sources, rules = {}) =>
  visitorOf('issuer', 'subject', sources, { roleClaim: 'groups', roleValues, trustsEmail: false, ...rules });

test.each([
  ['groups', { groups: ['sales', 'pricing'] }, 'editor'],
  ['groups', { groups: 'sales' }, 'read'],
  ['groups', { groups: 'not sales' }, null],
  ['groups', { groups: { pricing: { org: 'acme' } } }, 'editor'],
  ['groups', { groups: null, roles: ['sales'] }, null],
  ['https://acme.example/roles', { 'https://acme.example/roles': ['sales'] }, 'read'],
  ['access.prices.example.roles', { access: { 'prices.example': { roles: ['sales'] } } }, 'read'],
])('the claim %s of %j gives %s', (roleClaim, claims, role) => {
  expect(visitor([{}, claims], { roleClaim }).claimedRole).toBe(role);
});

const email = 'Kim@acme.example';
test.each([
  [[{ email, email_verified: 'true' }], false, true],
  [[{ email, xms_edov: true }], false, true],
  [[{ email }], false, false],
  [[{ email }], true, true],
  [[{ email, email_verified: 'false' }], true, false],
  [[{ email, xms_edov: false }, { email }], true, false],
  [[{ email }, { email: 'other@acme.example', email_verified: true }], false, false],
  [[{ email: '\u212Aim@acme.example', email_verified: true }], false, false],
])('%j, trusted: %s, proves the address: %s', (sources, trustsEmail, isProven) => {
  expect(visitor(sources, { trustsEmail }).email === 'kim@acme.example').toBe(isProven);
});

test('limits that share no watchlist leave none, and a claim lifts no limit', () => {
  const limited = rightsOf({ role: null, claimedRole: 'admin', watchlistIds: ['a'], removedAt: null });
  expect(cappedBy({ role: 'admin', watchlistIds: null }, limited)).toEqual({
    role: 'editor',
    watchlistIds: ['a'],
  });
  expect(cappedBy({ role: 'read', watchlistIds: ['b'] }, limited)).toEqual({
    role: 'read',
    watchlistIds: [],
  });
});

test('guesses count for an IPv6 network and for all addresses together, for five minutes', async () => {
  vi.useFakeTimers();
  onTestFinished(vi.useRealTimers);
  const guesses = createGuesses();
  async function allowedOf(addressAt) {
    let allowed = 0;
    for (let n = 0; n < 250; n++)
      await guesses.count({ address: addressAt(n), route: '' }, addressAt(n)).then(
        () => allowed++,
        () => null,
      );
    return allowed;
  }
  expect(await allowedOf((n) => `2001:db8::${n}`)).toBe(20);
  expect(await allowedOf((n) => `::ffff:192.0.2.${n}`)).toBe(180);
  vi.advanceTimersByTime(300_000);
  expect(await allowedOf((n) => `2001:db8::${n}`)).toBe(20);
});

test('guesses that wait for their turn fill the line, and then a right one tells nothing', async () => {
  const [guesses, caller] = [createGuesses(), { address: '192.0.2.1', route: 'GET /' }];
  for (let n = 0; n < 20; n += 1) await guesses.count(caller, `guess ${n}`);
  await guesses.inTurn(caller, true);
  const tries = Array.from({ length: 30 }, (_, n) =>
    guesses.inTurn(caller, n === 29).catch(({ kind }) => kind),
  );
  expect(await Promise.all(tries.slice(-2))).toEqual(['too-often', 'too-often']);
});
