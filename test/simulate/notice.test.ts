import { expect, test } from 'vitest';
import { runNotice } from './notice.js';

test('signs beat even polling on the same requests, and lies break no longest wait', () => {
  const scene = { pages: 1000, every: '5m', spread: 2, days: [0.01, 0.05] };
  const [even, signs, lies] = ['even', 'signs', 'lies'].map((policy) => runNotice(policy, scene, 1));
  expect(signs.all.meanS).toBeLessThan(even.all.meanS / 3);
  expect(lies.longestS).toBeGreaterThan(even.longestS);
  expect(lies.longestS).toBeLessThanOrEqual(lies.statedS);
});
