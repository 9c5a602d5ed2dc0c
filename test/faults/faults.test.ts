import { expect, test } from 'vitest';
import { audit } from './audit.js';
import { runFaults } from './run.js';

test('no drop, row or write is lost or doubled through one of each fault', async () => {
  const result = await runFaults({ seed: 1, watches: 30, drops: 30, rounds: 1, faultMs: 1200, restMs: 3200 });
  expect(result.findings).toEqual([]);
  expect(Object.keys(result.faults)).toHaveLength(15);
  expect(result.events).toBeGreaterThanOrEqual(30);
  expect(result.writes).toBeGreaterThan(0);
});

const data = { watchId: 'w', price: '8', previousPrice: '10' };
const event = { id: 'e', type: 'price.dropped', data };
const watch = { id: 'w', served: ['9', '10', '8'], history: ['9', '10', '8'] };
const sound = {
  watches: [watch],
  events: [event],
  received: [event, event],
  writes: [{ what: 'label', isThere: true }],
};

test('the audit accepts an event that is delivered twice', () => {
  expect(audit(sound)).toEqual([]);
});

test.each([
  ['There are 0 events', { events: [], received: [] }],
  ['There are 2 events', { events: [event, { ...event, id: 'f' }] }],
  ['Nothing was delivered', { received: [] }],
  ['matches no stored event', { received: [event, { ...event, id: 'f' }] }],
  ['matches no drop', { events: [event, { ...event, data: { ...data, price: '10', previousPrice: '9' } }] }],
  ['The history of w is 9,10,8,8', { watches: [{ ...watch, history: ['9', '10', '8', '8'] }] }],
  ['label is lost', { writes: [{ what: 'label', isThere: false }] }],
])('the audit finds: %s', (finding, damage) => {
  expect(audit({ ...sound, ...damage })).toContainEqual(expect.stringContaining(finding));
});
