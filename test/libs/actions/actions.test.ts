import { expect, test } from 'vitest';
import { createActions } from '#actions';
import { ROUTES } from '#client';

// A refusal comes before any use of the parts, so there are none but the log's.
const actions = createActions({ store: { audit: { during: (_, work) => work() } }, queues: {} });
const BELOW = { editor: ['read'], admin: ['read', 'editor'] };

test('every action has a route, and every route an action', () => {
  expect(Object.keys(actions).sort()).toEqual(Object.keys(ROUTES).sort());
});

test('an action refuses too low a role by itself, and none that writes is open to readers', async () => {
  for (const [name, act] of Object.entries(actions)) {
    if (ROUTES[name][0] !== 'GET') expect(act.role, name).not.toBe('read');
    for (const role of BELOW[act.role] ?? [])
      await expect(act({ id: 'a', name: 'A', role }, {}), name).rejects.toMatchObject({ kind: 'forbidden' });
  }
});
