import { expect, test } from 'vitest';
import { runHandMade, runProduct, runRenewing, VALIDITY } from './experiment.js';
import { drawWorkload, REQUESTS } from './workload.js';

// Its top page is readable. The ranges are the expected values, give or take three standard deviations.
const SEED = 1;

function expectNear(actual, expected, margin) {
  expect(actual).toBeGreaterThanOrEqual(expected - margin);
  expect(actual).toBeLessThanOrEqual(expected + margin);
}

test('the tiers answer every request for a readable page, with no price past its validity', async () => {
  const { readable, requests } = drawWorkload(SEED);
  const { answeredPercent, topPage, oldestPriceTicks } = await runProduct(SEED);

  expect(answeredPercent).toBe((100 * requests.filter((page) => readable[page]).length) / REQUESTS);
  expectNear(answeredPercent, 79, 21);
  expectNear(topPage.scratch, 1740, 40);
  expectNear(topPage.pattern, 1350, 50);
  expectNear(topPage.social, 3880, 200);
  expect(oldestPriceTicks).toBe(VALIDITY.socialMs - 1);
});

test("renewing on every hit gives the paper's split, and stale prices", async () => {
  const { topPage, oldestPriceTicks } = await runRenewing(SEED);

  expectNear(topPage.scratch, 405, 40);
  expectNear(topPage.pattern, 1400, 80);
  expectNear(topPage.social, 5160, 250);
  expect(oldestPriceTicks).toBeGreaterThan(5 * VALIDITY.socialMs);
});

test('hand-made patterns for the top 10% of pages answer about 93% of requests', async () => {
  const { answeredPercent, oldestPriceTicks } = await runHandMade(SEED);

  expectNear(answeredPercent, 93.2, 2);
  expect(oldestPriceTicks).toBeLessThan(VALIDITY.socialMs);
});
