import { defineConfig } from 'vitest/config';

// The checks of the deployment that are too slow for `npm test`.
export default defineConfig({
  logLevel: 'error',
  ssr: { resolve: { conditions: ['source'] } },
  test: {
    include: ['test/real/*.real.ts'],
    testTimeout: 1_200_000,
    hookTimeout: 1_200_000,
    expect: { poll: { timeout: 120_000, interval: 500 } },
  },
});
