import { expect, onTestFinished, test } from 'vitest';
import { ADMIN_TOKEN, clientOf } from '../../support/client.js';
import { runCommand } from '../../support/command.js';
import { startInProcess } from '../../support/in-process.js';
import { useInstallation } from '../../support/installation.js';

const installation = useInstallation(['api'], { PRICEWATCH_PUBLIC_URL: 'https://prices.example' });
const { api } = installation;

const inHours = (hours) => new Date(Date.now() + hours * 3_600_000).toISOString();
const make = (settings, client = api) => client.post('/v1/tokens', { name: 'T', role: 'read', ...settings });
const ask = (token, url = installation.url, headers = {}) =>
  clientOf(url, token).request('GET', '/v1/watchlists', undefined, headers);
const shown = async ({ id }) => (await api.all('/v1/tokens')).find((token) => token.id === id);

async function sessionBy(token, url = installation.url) {
  const { headers } = await clientOf(url).request('POST', '/sign-in', { token });
  const cookie = headers.get('set-cookie').split(';')[0];
  return async () => (await (await fetch(`${url}/session`, { headers: { cookie } })).json()).session;
}

async function ownReplica(variables = {}) {
  const service = await startInProcess('api', { ...installation.settings, ...variables });
  onTestFinished(service.stop);
  await service.ready();
  return service.url;
}

test.each([
  [{ expiresAt: inHours(-1) }, 400, 'expiresAt: must be in the future'],
  [{ expiresAt: '2999-01-01' }, 400, 'with its zone'],
  [{ watchlistIds: [] }, 400, 'at least one watchlist'],
  [{ watchlistIds: ['typo'] }, 422, 'no watchlist "typo"'],
  [{ watchlistIds: ['any'], role: 'admin' }, 400, 'cannot limit an admin'],
])('a token with %j is refused', async (settings, status, words) => {
  const answer = await api.request('POST', '/v1/tokens', { name: 'T', role: 'read', ...settings });
  expect([answer.status, answer.body.detail]).toEqual([status, expect.stringContaining(words)]);
});

test('a limit outlasts its watchlist', async () => {
  const { id } = await api.post('/v1/watchlists', { name: 'A', every: '1h' });
  const session = await sessionBy((await make({ watchlistIds: [id] })).token);
  await api.delete(`/v1/watchlists/${id}`);
  expect((await session()).watchlistIds).toEqual([id]);
});

test('the command makes a token and admits a person, each for one watchlist', async () => {
  const { id } = await api.post('/v1/watchlists', { name: 'Kettles', every: '1h' });
  const run = (line) =>
    runCommand(line.split(' '), { PRICEWATCH_URL: installation.url, PRICEWATCH_TOKEN: ADMIN_TOKEN });
  const [made, admitted] = await Promise.all([
    run('tokens add Script --expires 2d --list kettles'),
    run('people admit Ada@example.com --role editor --list Kettles'),
  ]);
  const session = await (await sessionBy(made.stdout.trim()))();
  expect(session).toMatchObject({ name: 'Script', role: 'read', watchlistIds: [id] });
  expect(session.expiresAt > inHours(47) && session.expiresAt < inHours(49)).toBe(true);
  expect(admitted.stdout).toMatch(/ada@example.com +editor +Kettles/);
});

test('a token shows its last use, and expires with its sessions and the tokens that it made', async () => {
  const expiresAt = inHours(1);
  const made = await make({ role: 'admin', expiresAt });
  expect(await shown(made)).toMatchObject({ expiresAt, lastUsedAt: null, owner: null });
  const session = await sessionBy(made.token);
  const { lastUsedAt } = await shown(made);
  const maker = clientOf(installation.url, made.token);
  expect((await make({}, maker)).expiresAt).toBe(expiresAt);
  await expect(make({ expiresAt: inHours(2) }, maker)).rejects.toThrow('when your own token expires');
  expect((await shown(made)).lastUsedAt).toBe(lastUsedAt);

  installation.skip(60_000);
  expect((await session()).expiresAt).toBe(expiresAt);
  expect(Date.parse((await shown(made)).lastUsedAt) - Date.parse(lastUsedAt)).toBeGreaterThanOrEqual(60_000);
  installation.skip(3_600_000);
  expect([(await ask(made.token)).body.detail, await session()]).toEqual([
    `The token expired at ${expiresAt}.`,
    null,
  ]);
});

test('MCP takes no foreign Origin, not even one that matches the host', async () => {
  const statusFrom = async (origin, more = {}) => {
    const headers = { ...(origin && { origin }), accept: 'application/json, text/event-stream', ...more };
    return (await api.request('POST', '/mcp', { jsonrpc: '2.0', id: 1, method: 'ping' }, headers)).status;
  };
  for (const own of [null, installation.url, 'https://prices.example'])
    expect(await statusFrom(own)).toBe(200);
  for (const other of ['null', 'http://127.0.0.1:9', 'http://prices.example'])
    expect(await statusFrom(other)).toBe(403);
  const rebound = { 'x-forwarded-host': 'other.example', 'sec-fetch-site': 'same-origin' };
  expect(await statusFrom('http://other.example', rebound)).toBe(403);
});

test('wrong tokens are slowed at every door, whatever X-Forwarded-For says, and right ones pass', async () => {
  const [url, { token }] = [await ownReplica(), await make({})];
  for (let n = 0; n < 20; n++)
    expect((await ask(`wrong-${n}`, url, { 'x-forwarded-for': `192.0.2.${n}` })).status).toBe(401);
  const stranger = clientOf(url, 'another');
  for (const request of [
    ['GET', '/v1/watchlists'],
    ['GET', '/metrics'],
    ['POST', '/mcp', {}],
    ['POST', '/sign-in', { token: 'another' }],
    ['POST', '/sign-in', { code: 'another' }],
  ]) {
    const { status, headers } = await stranger.request(...request);
    expect([status, Number(headers.get('retry-after')) > 0], request[1]).toEqual([429, true]);
  }
  expect([(await ask(token, url)).status, (await ask(ADMIN_TOKEN, url)).status]).toEqual([200, 200]);
  expect((await (await sessionBy(token, url))()).role).toBe('read');
});

test('a weak admin token is guessed slowly, and still gets through', async () => {
  const [url, { token }] = [await ownReplica({ PRICEWATCH_ADMIN_TOKEN: 'hunter2' }), await make({})];
  const session = await sessionBy('hunter2', url);
  const statusesOf = async (tokenAt) => {
    const answers = await Promise.all(Array.from({ length: 40 }, (_, n) => ask(tokenAt(n), url)));
    return [401, 429].map((wanted) => answers.filter(({ status }) => status === wanted).length);
  };
  expect([await statusesOf(() => 'stale'), (await ask('hunter2', url)).status]).toEqual([[20, 20], 200]);
  expect(await statusesOf((n) => `guess-${n}`)).toEqual([19, 21]);
  expect((await ask('hunter2', url)).status).toBe(200);
  expect([(await ask(token, url)).status, (await session()).role]).toEqual([200, 'admin']);
});
