import { defineConfig } from 'vitest/config';

// These talk to the shared Redis and MongoDB, or start the whole service; the rest start no database.
const serviceTests = [
  'test/{apps,end-to-end,dumps}/**/*.test.ts',
  'test/libs/{store,queue,reading/lookup}/*.test.ts',
  'test/**/*.service.test.ts',
];
const faultTests = ['test/faults/*.test.ts'];

export default defineConfig({
  logLevel: 'error',
  ssr: { resolve: { conditions: ['source'] } },
  test: {
    // These have a "source" condition of their own, which leads to TypeScript.
    server: { deps: { inline: [/@modelcontextprotocol/, /eventsource/] } },
    // These only end a test that hangs, so they leave room for a slow and busy machine.
    testTimeout: 480_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 120_000, interval: 150 } },
    // The tests mostly wait for processes and sockets, so three files at once fit on two cores.
    maxWorkers: 3,
    // No test replaces a module, so a worker loads the code once for all of its files.
    isolate: false,
    // The unit tests take the CPU that the fault run leaves. The service tests come after both.
    projects: [
      { extends: true, test: { name: 'faults', include: faultTests, sequence: { groupOrder: 1 } } },
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: [...faultTests, ...serviceTests],
          setupFiles: ['test/support/give-way.ts'],
          sequence: { groupOrder: 1 },
        },
      },
      {
        extends: true,
        test: {
          name: 'service',
          include: serviceTests,
          globalSetup: 'test/support/databases.ts',
          sequence: { groupOrder: 2 },
        },
      },
    ],
  },
});
