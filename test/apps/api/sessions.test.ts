import { MongoClient } from 'mongodb';
import { expect, onTestFinished, test } from 'vitest';
import { ADMIN_TOKEN } from '../../support/client.js';
import { startInProcess } from '../../support/in-process.js';
import { useInstallation } from '../../support/installation.js';

const installation = useInstallation(['api', 'api']);
const { api } = installation;
const replica = (index) => installation.processes[index].url;

const send = (url, path, cookie, body, headers = {}) =>
  fetch(`${url}${path}`, {
    method: body ? 'POST' : 'GET',
    headers: { cookie, 'content-type': 'application/json', ...headers },
    body: body && JSON.stringify(body),
  });
const statusAt = async (url, cookie) => (await send(url, '/v1/watchlists', cookie)).status;

async function signIn(proof, held = '', headers = {}) {
  const answer = await send(replica(0), '/sign-in', held, proof, headers);
  const set = answer.headers.get('set-cookie') ?? '';
  return { status: answer.status, set, cookie: set.split(';')[0], text: await answer.text() };
}

test('a link of one replica starts one session at another, makes no token, and Sign out ends it at both', async () => {
  const code = (await installation.processes[1].signInLink()).split('#code=')[1];
  const tries = await Promise.all([signIn({ code }), signIn({ code })]);
  expect(tries.map(({ status }) => status).sort()).toEqual([201, 401]);
  const { set, cookie, text } = tries.find(({ status }) => status === 201);
  expect(set).toMatch(/Max-Age=604800.*HttpOnly; SameSite=Strict$/);
  expect(text).not.toContain(cookie.split('=')[1]);
  expect([await statusAt(replica(1), cookie), await api.all('/v1/tokens')]).toEqual([200, []]);

  const mongo = new MongoClient(installation.settings.MONGODB_URL);
  onTestFinished(() => mongo.close());
  const stored = await mongo.db().collection('sessions').find().toArray();
  expect(stored).toHaveLength(1);
  expect(JSON.stringify(stored)).not.toContain(cookie.split('=')[1]);

  await send(replica(1), '/sign-out', cookie, {});
  expect([await statusAt(replica(0), cookie), await statusAt(replica(1), cookie)]).toEqual([401, 401]);
});

test("a session has its token's role, and ends with the token", async () => {
  const { id, token } = await api.post('/v1/tokens', { name: 'Reports', role: 'read' });
  const { cookie, text } = await signIn({ token });
  expect(JSON.parse(text).session).toMatchObject({ name: 'Reports', role: 'read', by: 'token' });
  expect((await send(replica(1), '/v1/watchlists', cookie, { name: 'Mine', every: '1h' })).status).toBe(403);
  await api.delete(`/v1/tokens/${id}`);
  expect(await statusAt(replica(1), cookie)).toBe(401);
});

test('a new sign-in ends the session that it replaces, and a wrong one does not', async () => {
  const { cookie } = await signIn({ token: ADMIN_TOKEN });
  expect([(await signIn({ token: 'wrong' }, cookie)).status, await statusAt(replica(0), cookie)]).toEqual([
    401, 200,
  ]);
  await signIn({ token: ADMIN_TOKEN }, cookie);
  expect(await statusAt(replica(0), cookie)).toBe(401);
});

test('the cookie serves no other site, and is secure where the page is', async () => {
  const own = { origin: 'https://prices.example', 'sec-fetch-site': 'same-origin' };
  const { cookie, set } = await signIn({ token: ADMIN_TOKEN }, '', own);
  expect(set).toContain('Secure');
  const create = async (headers) =>
    (await send(replica(0), '/v1/watchlists', cookie, { name: 'A', every: '1h' }, headers)).status;
  for (const headers of [
    { 'sec-fetch-site': 'same-site' },
    { origin: 'http://127.0.0.1:9' },
    { origin: 'null' },
  ])
    expect(await create(headers)).toBe(403);
  expect(await create({ origin: replica(0) })).toBe(201);
});

test('a session ends with a change of the admin token, and after a week', async () => {
  const { cookie } = await signIn({ token: ADMIN_TOKEN });
  const other = await startInProcess('api', {
    ...installation.settings,
    PRICEWATCH_ADMIN_TOKEN: `${ADMIN_TOKEN}-2`,
  });
  onTestFinished(other.stop);
  await other.ready();
  const itsName = (await send(other.url, '/sign-in', '', { token: `${ADMIN_TOKEN}-2` })).headers
    .get('set-cookie')
    .split('=')[0];
  expect(await statusAt(other.url, `${itsName}=${cookie.split('=')[1]}`)).toBe(401);

  installation.skip(6 * 86_400_000);
  expect(await statusAt(replica(0), cookie)).toBe(200);
  installation.skip(86_400_000);
  expect(await statusAt(replica(0), cookie)).toBe(401);
});
