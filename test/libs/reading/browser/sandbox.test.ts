import { expect, test } from 'vitest';
import { lacksSandbox } from '../../../../libs/reading/browser/chromium.js';

const launched = 'Browser logs:\n<launching> chromium --enable-sandbox-logging\n';

test.each([
  [`Chromium sandboxing failed!\n${launched}`, true],
  [
    `${launched}[0101/025145:FATAL:content/browser/zygote_host/zygote_host_impl_linux.cc:221] Check failed`,
    true,
  ],
  [`${launched}[0101/025145:FATAL:base/memory/shared_memory.cc:10] Out of memory`, false],
  [`Timeout 30000ms exceeded.\n${launched}`, false],
])('the sandbox is given up after %j: %s', (error, expected) => {
  expect(lacksSandbox(error)).toBe(expected);
});
