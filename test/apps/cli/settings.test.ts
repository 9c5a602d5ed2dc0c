import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readSettings } from '../../../apps/cli/settings.js';
import { runCommand } from '../../support/command.js';

test('unset and empty settings take their defaults', () => {
  expect(readSettings({ PRICEWATCH_PORT: '', REDIS_URL: ' ' })).toMatchObject({
    redisUrl: undefined,
    host: '127.0.0.1',
    port: 8080,
    allowPrivate: [],
    shopRate: 1,
    minIntervalMs: 60_000,
    socialValidityMs: 600_000,
    patternValidityMs: 7 * 86_400_000,
  });
});

test.each([
  ['PRICEWATCH_PORT', '80a', /0 to 65535/],
  ['PRICEWATCH_SHOP_RATE', '0', /number from 0.001/],
  ['PRICEWATCH_MIN_INTERVAL', '500ms', /from 1s/],
  ['PRICEWATCH_SOCIAL_VALIDITY', '10', /with a unit/],
  ['PRICEWATCH_ALLOW_PRIVATE', '10.0.0.0/8,intranet', /CIDRs/],
  ['PRICEWATCH_LOG_LEVEL', 'loud', /debug, info/],
  ['PRICEWATCH_SMTP_URL', 'user:hunter2@localhost', /smtps:\/\//],
  ['PRICEWATCH_SMTP_URL', 'smtp://user:hunter2@localhost', /SMTP_FROM must be set/],
  ['PRICEWATCH_PUBLIC_URL', 'https://prices.example/a;b', /path of only letters/],
  ['PRICEWATCH_PUBLIC_URL', 'https://prices.example//elsewhere.example', /path of only letters/],
  ['PRICEWATCH_SMTP_FROM', 'Prices', /an address/],
  ['PRICEWATCH_OIDC_ISSUER', 'http://login.example', /https:\/\/ URL, or .* loopback/],
  ['PRICEWATCH_OIDC_ISSUER', 'https://login.example', /CLIENT_ID and .*SECRET and .*PUBLIC_URL must be set/],
  ['PRICEWATCH_OIDC_CLIENT_SECRET', 'hunter2', /OIDC_ISSUER and/],
  ['REDIS_URL', 'http://:hunter2@localhost', /redis:\/\//],
  ['MONGODB_URL', 'user:hunter2@localhost', /mongodb:\/\//],
])('%s=%s is refused with what is allowed', (name, value, allowed) => {
  const read = () => readSettings({ [name]: value });
  expect(read).toThrow(name);
  expect(read).toThrow(allowed);
  expect(read).not.toThrow('hunter2');
});

test('a bad or missing setting stops the start', async () => {
  const [bad, missing] = await Promise.all([
    runCommand(['serve'], { PRICEWATCH_PORT: '-1' }),
    runCommand(['worker']),
  ]);
  expect(bad).toMatchObject({ code: 1, stderr: 'PRICEWATCH_PORT must be a whole number from 0 to 65535.\n' });
  expect(missing).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('REDIS_URL and MONGODB_URL must be set'),
  });
});

test('the manual lists every setting', () => {
  const namesIn = (file) =>
    new Set(readFileSync(file, 'utf8').match(/\b(PRICEWATCH_\w+|(REDIS|MONGODB)_URL)/g));
  expect(namesIn('docs/settings.md')).toEqual(namesIn('apps/cli/settings.ts'));
});
