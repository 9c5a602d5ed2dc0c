import { expect, test } from 'vitest';
import { audit, auditRestored } from './audit.js';
import { runFaults } from './run.js';

test('no drop, row or write is lost or doubled through one of each fault', async () => {
  const result = await runFaults({
    seed: 1,
    watches: 30,
    every: '2s',
    drops: 60,
    rounds: 1,
    backups: 1,
    faultMs: 1200,
    restMs: 2400,
  });
  expect(result.findings).toEqual([]);
  expect(Object.keys(result.faults)).toHaveLength(30);
  expect(result.backups[0].events).toBeGreaterThan(0);
  expect(result.events).toBeGreaterThanOrEqual(30);
  expect(result.glitches).toBeGreaterThan(0);
  expect(result.writes).toBeGreaterThan(0);
});

const data = { watchId: 'w', price: '8', previousPrice: '10', sequence: 1 };
const event = { id: 'e', type: 'price.dropped', data };
const watch = { id: 'w', served: ['9', '10', '8'], history: ['9', '10', '8'], backupAt: 0, restoredAt: 0 };
const sound = {
  watches: [watch],
  events: [event],
  received: [event, event],
  writes: [{ what: 'label', isThere: true }],
};

test('the audit accepts an event that is delivered twice', () => {
  expect(audit(sound)).toEqual([]);
});

test('the audit accepts a drop that is found again after a restore, under the same id only', () => {
  const restored = { ...watch, history: ['9', '8'], restoredAt: 2 };
  const again = { ...event, data: { ...data, previousPrice: '9', sequence: 50 } };
  const findingsOf = (found) =>
    audit({ ...sound, watches: [restored], events: [found], received: [event, found] });
  expect(findingsOf(again)).toEqual([]);
  expect(findingsOf({ ...again, id: 'f' })).toEqual(['There are several ids for the drop of w to 8.']);
});

test.each([
  ['There are 0 events', { events: [], received: [] }],
  ['There are 2 events', { events: [event, { ...event, id: 'f' }] }],
  ['Nothing was delivered', { received: [] }],
  ['several ids', { received: [event, { ...event, id: 'f' }] }],
  ['is used twice', { received: [event, { ...event, id: 'f' }] }],
  [
    'The webhook f matches no drop',
    { received: [event, { ...event, id: 'f', data: { ...data, price: '1' } }] },
  ],
  ['matches no drop', { events: [event, { ...event, data: { ...data, price: '10', previousPrice: '9' } }] }],
  ['The history of w is 9,10,8,8', { watches: [{ ...watch, history: ['9', '10', '8', '8'] }] }],
  ['label is lost', { writes: [{ what: 'label', isThere: false }] }],
])('the audit finds: %s', (finding, damage) => {
  expect(audit({ ...sound, ...damage })).toContainEqual(expect.stringContaining(finding));
});

test.each([
  [[], {}],
  [['There are 0 events', 'e is missing'], { events: [] }],
  [['There are 2 events'], { events: [event, { ...event, id: 'f' }] }],
  [['matches no drop'], { events: [event, { ...event, data: { ...data, previousPrice: '9' } }] }],
  [['e was not delivered'], { received: [] }],
  [['The history of w is 10,8'], { watches: [{ ...watch, history: ['10', '8'] }] }],
])('the audit of a restored backup finds: %j', (findings, damage) => {
  const restored = { watches: [watch], events: [event], before: ['e'], owed: ['e'], received: ['e'] };
  expect(auditRestored({ ...restored, ...damage })).toEqual(
    findings.map((one) => expect.stringContaining(one)),
  );
});
