import { expect, test } from 'vitest';
import { createLocalPace } from '#reading/fetch';

async function elapsedMs(action) {
  const startMs = performance.now();
  await action();
  return performance.now() - startMs;
}

test("a shop's turns come in order and spaced, while another shop does not wait", async () => {
  const pace = createLocalPace(20);
  const order = [];
  const take = (shop, index) => pace.turn(shop).then(() => order.push(index));
  expect(await elapsedMs(() => Promise.all(['a', 'a', 'a', 'b'].map(take)))).toBeGreaterThanOrEqual(100);
  expect(order).toEqual([0, 3, 1, 2]);
});

test('the gap counts from when a request was really sent', async () => {
  const pace = createLocalPace(20);
  const waitMs = await elapsedMs(() => {
    pace.sent('a');
    return pace.turn('a');
  });
  expect(waitMs).toBeGreaterThanOrEqual(50);
});

test('a short Retry-After is waited out, and a long one is an error', async () => {
  const pace = createLocalPace(1000);
  const turnAfter = (retryAfterMs) =>
    pace.report('a', { kind: 'throttled', retryAfterMs }).then(() => pace.turn('a'));
  expect(await elapsedMs(() => turnAfter(80))).toBeGreaterThanOrEqual(80);
  await expect(turnAfter(3_600_000)).rejects.toThrow(/^a asks for no requests in the next \d+ s/);
});

test.each([0, -1, Number.NaN])('%d is no rate', (rate) => {
  expect(() => createLocalPace(rate)).toThrow('must be above 0');
});

test('a Crawl-delay widens the gap', async () => {
  const pace = createLocalPace(1000);
  const startedMs = performance.now();
  await pace.turn('a.example');
  await pace.report('a.example', { kind: 'crawl-delay', delayMs: 80 });
  await pace.turn('a.example');
  expect(performance.now() - startedMs).toBeGreaterThanOrEqual(80);
});
