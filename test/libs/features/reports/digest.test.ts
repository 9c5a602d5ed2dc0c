import { expect, it } from 'vitest';
import { parseSchedule } from '#base/schedule';
import {
  beginAttempt,
  editDigest,
  endAttempt,
  newDigest,
  requestSend,
  statusOfDigest,
} from '../../../../libs/features/reports/digests/digest.js';

// Warsaw's clocks go forward on the 28th.
const on = (time) => new Date(`2027-03-${time}Z`);
const MADE = on('26T12:00');
const FIRST = on('27T07:00');
const schedule = parseSchedule({ cron: '0 8 * * *', timezone: 'Europe/Warsaw' }, 0, MADE);
const made = newDigest(
  'd',
  'list',
  { ...schedule, webhookId: 'w', emails: ['a@example.com'], paused: false },
  MADE,
);

function attempted(digest, at, sent, meanwhile = (begun) => begun, heldUntil = null) {
  const begun = beginAttempt(digest, 'email', at);
  const outcome = { sent, error: sent === 'yes' ? null : 'No.', heldUntil };
  return endAttempt(meanwhile(begun), 'email', { progress: begun.email, at }, outcome, at, 0.5);
}

it('fires at the local time, and once for all firings that were missed', () => {
  expect(statusOfDigest(made).nextAt).toEqual(FIRST);
  expect(beginAttempt(made, 'email', on('27T06:59'))).toBeNull();
  expect(attempted(made, FIRST, 'yes').email).toMatchObject({
    dueAt: on('28T06:00'),
    since: FIRST,
    sentThrough: 1,
  });
  expect(attempted(made, on('30T12:00'), 'yes').email.dueAt).toEqual(on('31T06:00'));
});

it('keeps the period open after a failure, retries ever later, and leaves the other channel alone', () => {
  let digest = made;
  const waits = Array.from({ length: 12 }, () => {
    const at = digest.email.dueAt;
    digest = attempted(digest, at, 'no');
    return (digest.email.dueAt - at) / 1000;
  });
  expect(waits).toEqual([2, 5, 10, 20, 30, 60, 120, 300, 900, 1800, 3600, 3600]);
  expect(digest.email).toMatchObject({ since: MADE, sentThrough: 0, lastSentAt: null, lastError: 'No.' });
  expect(digest.chat).toEqual(made.chat);
});

it('keeps the period open until the next firing when a recipient was put off', () => {
  expect(attempted(made, FIRST, 'in-part').email).toMatchObject({ dueAt: on('28T06:00'), sentThrough: 0 });
});

it('does not retry after a final answer, and keeps the period for the next firing or an edit', () => {
  const digest = attempted(made, FIRST, 'refused');
  expect(digest.email).toMatchObject({ dueAt: on('28T06:00'), sentThrough: 0, lastSentAt: null });
  expect(editDigest(digest, { emails: ['b@example.com'] }, on('27T09:00')).email.dueAt).toEqual(
    on('27T09:00'),
  );
});

it('retries when a hold ends', () => {
  expect(attempted(made, FIRST, 'no', undefined, on('27T07:10')).email.dueAt).toEqual(on('27T07:10'));
});

it('ignores the end of an attempt that another scheduler has taken over', () => {
  expect(attempted(made, FIRST, 'yes', (begun) => beginAttempt(begun, 'email', FIRST))).toBeNull();
});

it('honours a pause or a request that comes during an attempt', () => {
  const later = on('27T07:01');
  const after = (change) => attempted(made, FIRST, 'yes', change).email.dueAt;
  expect(after((begun) => editDigest(begun, { paused: true }, later))).toBeNull();
  expect(after((begun) => requestSend(begun, later))).toEqual(later);
  expect(after((begun) => editDigest(begun, { emails: ['b@example.com'] }, later))).toEqual(on('28T06:00'));
});

it('covers a pause in the first digest after it', () => {
  const resumed = editDigest(editDigest(made, { paused: true }, MADE), { paused: false }, on('29T12:00'));
  expect(resumed.email).toMatchObject({ since: MADE, dueAt: on('30T06:00') });
});
