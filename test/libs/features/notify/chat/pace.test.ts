import { expect, it } from 'vitest';
import { isReadyToSend, streakAfter } from '../../../../../libs/features/notify/chat/pace.js';

/** [second, events] of each message, for events at the given seconds and a look every second. */
function messagesFor(seconds) {
  const dateOf = (second) => new Date(second * 1000);
  const messages = [];
  let streak = null;
  for (let now = 0, sent = 0; sent < seconds.length; now++) {
    const waiting = seconds.slice(sent).filter((second) => second <= now);
    const burst = { firstAt: dateOf(waiting[0]), lastAt: dateOf(waiting.at(-1)) };
    if (waiting.length === 0 || !isReadyToSend(burst, streak, dateOf(now))) continue;
    streak = streakAfter(burst, streak, dateOf(now));
    messages.push([now, waiting.length]);
    sent += waiting.length;
  }
  return messages;
}
const every = (gap, count) => Array.from({ length: count }, (_, index) => index * gap);

it('sends events that stand alone within seconds, however many came before', () => {
  expect(messagesFor(every(100, 9))).toEqual(every(100, 9).map((second) => [second + 3, 1]));
});

it('sends a burst as one message', () => {
  expect(messagesFor(every(1 / 32, 3201))).toEqual([[103, 3201]]);
});

it('slows to a message in five minutes under a steady trickle, and is quick again after it', () => {
  const messages = messagesFor([...every(5, 720), 4000]);
  expect(messages.map(([second]) => second).slice(0, 5)).toEqual([3, 8, 13, 315, 620]);
  expect(messages).toHaveLength(16);
  expect(messages.at(-1)).toEqual([4003, 1]);
});
