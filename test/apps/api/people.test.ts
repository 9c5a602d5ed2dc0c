import { MongoClient } from 'mongodb';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { clientOf } from '../../support/client.js';
import { startInProcess } from '../../support/in-process.js';
import { useInstallation } from '../../support/installation.js';
import { startProvider } from '../../support/provider.js';

const PUBLIC_URL = 'https://prices.example/team';
const provider = await startProvider(PUBLIC_URL);
afterAll(provider.close);
const installation = useInstallation(['api', 'api'], provider.settings);
const { api } = installation;
const replica = (index) => installation.processes[index].url;

async function send(url, method, path, cookie, body) {
  const headers = { cookie, origin: 'https://prices.example', 'content-type': 'application/json' };
  const answer = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
  const set = answer.headers.getSetCookie().at(-1)?.split(';')[0];
  return { status: answer.status, cookie: set, body: await answer.json().catch(() => null) };
}

function know(account, roles = [], claims = {}) {
  const email = `${account}@acme.example`;
  provider.accounts[account] = {
    name: account,
    email,
    email_verified: true,
    realm_access: { roles },
    ...claims,
  };
}

async function begin(account, url = replica(0), at = provider) {
  const { cookie, body } = await send(url, 'POST', '/sign-in/provider', '', {});
  return { cookie, answer: await at.answerTo(body.url, account) };
}
const finish = ({ cookie, answer }, url = replica(1)) => send(url, 'POST', '/sign-in', cookie, { answer });
const signIn = async (account) => finish(await begin(account));
const as = ({ cookie }, method, path, body) => send(replica(0), method, path, cookie, body);
const roleOf = async (signedIn) => (await as(signedIn, 'GET', '/session')).body.session?.role;
const statusOf = async (token, path = '/v1/watchlists') =>
  (await clientOf(replica(1), token).request('GET', path)).status;
const newList = async () => (await api.post('/v1/watchlists', { name: 'A', every: '1h' })).id;
const refusal = (status, words) => ({ status, body: { detail: expect.stringContaining(words) } });

test('while the provider is down, tokens work; then a sign-in begins at one replica and ends at another', async () => {
  provider.failingPath = '/';
  expect(await as({ cookie: '' }, 'POST', '/sign-in/provider', {})).toMatchObject(refusal(503, 'Acme'));
  expect(await api.all('/v1/people')).toEqual([]);
  provider.failingPath = null;
  know('ada', ['finance']);
  const { session } = (await signIn('ada')).body;
  expect(session).toMatchObject({ kind: 'person', name: 'ada', role: 'read', by: 'provider' });
  expect(await api.all('/v1/people')).toMatchObject([
    { email: 'ada@acme.example', role: null, currentRole: 'read' },
  ]);

  know('ada', ['price-admins']);
  await as(await signIn('ada'), 'POST', '/v1/watchlists', { name: 'Hers', every: '1h' });
  const byHer = { actor: { kind: 'person', id: session.id, name: 'ada' } };
  expect(await api.all('/v1/audit')).toMatchObject([
    { ...byHer, action: 'createWatchlist' },
    {
      ...byHer,
      action: 'signIn',
      changes: [{ field: 'claimedRole', from: 'read', to: 'admin' }, { field: 'signedInAt' }],
    },
    { ...byHer, action: 'signIn' },
  ]);
});

test('someone whom no rule admits gets nothing, and is not stored', async () => {
  know('eve', ['admin', 'Price-Admins']);
  expect(await signIn('eve')).toMatchObject(refusal(403, 'eve (eve@acme.example) has no access'));
  expect(JSON.stringify(await api.all('/v1/people'))).not.toContain('eve@');
  expect(await signIn('cancels')).toMatchObject(refusal(403, 'cancelled'));
});

test("a wrong, reused or expired code, and another browser's answer, start no session", async () => {
  know('bo', ['sales']);
  const [own, other, late] = [await begin('bo'), await begin('bo'), await begin('bo')];
  const withCode = (code) => ({ ...own, answer: own.answer.replace(/code=[^&]+/, `code=${code}`) });
  const byProvider = refusal(401, 'wrong, used or expired');
  expect(await finish(withCode('wrong'))).toMatchObject(byProvider);
  expect(await finish(withCode(new URLSearchParams(other.answer).get('code')))).toMatchObject(byProvider);
  for (const cookie of ['', other.cookie, own.cookie.replace('=1', '=9')])
    expect(await finish({ ...own, cookie })).toMatchObject(refusal(401, 'another browser'));
  expect((await finish(own)).status).toBe(201);
  expect(await finish(own, replica(0))).toMatchObject(byProvider);
  await provider.expire(late.answer);
  expect(await finish(late)).toMatchObject(byProvider);

  const slow = await begin('bo');
  installation.skip(16 * 60_000);
  expect(await finish(slow)).toMatchObject(refusal(401, 'has expired'));
});

test('an address admits only the first account that has verified it', async () => {
  const [email, watchlistIds] = ['Cy@Acme.example', [await newList()]];
  const { id } = await api.post('/v1/people', { email, role: 'editor', watchlistIds });
  expect((await api.request('POST', '/v1/people', { email, role: 'read' })).status).toBe(409);
  know('impostor', [], { email, email_verified: false });
  expect(await signIn('impostor')).toMatchObject(refusal(403, 'is verified'));
  know('cy');
  for (const { body } of await Promise.all([signIn('cy'), signIn('cy')]))
    expect(body.session).toMatchObject({ id, role: 'editor', watchlistIds });
  know('successor', [], { email });
  expect((await signIn('successor')).status).toBe(403);
  know('cy', [], { email: 'married@acme.example' });
  expect((await signIn('cy')).body.session.id).toBe(id);
});

test('a token has no more rights than its owner has, whom a claim or an admin may change, and they may not', async () => {
  know('di', ['price-admins']);
  const di = await signIn('di');
  const path = `/v1/people/${di.body.session.id}`;
  const { token, owner } = (await as(di, 'POST', '/v1/tokens', { name: 'Hers', role: 'admin' })).body;
  expect(owner).toMatchObject({ name: 'di', currentRole: 'admin' });
  expect((await as(di, 'PATCH', path, { role: 'admin' })).status).toBe(403);
  expect((await clientOf(replica(0), token).request('PATCH', path, { role: 'admin' })).status).toBe(403);

  provider.failingPath = '/me';
  expect([(await signIn('di')).status, await statusOf(token, '/v1/tokens')]).toEqual([503, 200]);
  provider.failingPath = null;
  know('di', ['sales']);
  await signIn('di');
  expect([await roleOf(di), await statusOf(token, '/v1/tokens')]).toEqual(['read', 403]);
  know('di');
  expect([(await signIn('di')).status, await roleOf(di), await statusOf(token)]).toEqual([
    403,
    undefined,
    401,
  ]);

  const watchlistIds = [await newList()];
  await api.patch(path, { role: 'editor', watchlistIds });
  const { session } = (await as({ cookie: '' }, 'POST', '/sign-in', { token })).body;
  expect(session).toMatchObject({ role: 'editor', watchlistIds });
  expect((await api.request('PATCH', path, { role: 'admin' })).status).toBe(400);
  expect((await api.request('PATCH', path, { role: 'read' }, { 'if-match': '"0"' })).status).toBe(412);
});

test('removal ends all that stems from a person for good, also if its tidying up is lost', async () => {
  know('ed', ['price-admins']);
  const ed = await signIn('ed');
  const path = `/v1/people/${ed.body.session.id}`;
  const first = (await as(ed, 'POST', '/v1/tokens', { name: 'First', role: 'admin' })).body;
  const second = await clientOf(replica(0), first.token).post('/v1/tokens', { name: 'Second', role: 'read' });
  const byToken = await as({ cookie: '' }, 'POST', '/sign-in', { token: second.token });
  const access = () =>
    Promise.all([roleOf(ed), roleOf(byToken), statusOf(first.token), statusOf(second.token)]);
  expect(await access()).toEqual(['admin', 'read', 200, 200]);

  const mongo = new MongoClient(installation.settings.MONGODB_URL);
  onTestFinished(() => mongo.close());
  const [tokens, his] = [mongo.db().collection('tokens'), { _id: { $in: [first.id, second.id] } }];
  const stored = await tokens.find(his).toArray();
  await api.delete(path);
  expect(await tokens.countDocuments(his)).toBe(0);
  await tokens.insertMany(stored);
  expect(await access()).toEqual([undefined, undefined, 401, 401]);
  know('ed-anew', ['price-admins'], { email: 'ed@acme.example' });
  for (const account of ['ed', 'ed-anew'])
    expect(await signIn(account)).toMatchObject(refusal(403, 'removed'));

  await api.post(`${path}/readmit`, { role: null });
  expect([await roleOf(await signIn('ed')), ...(await access())]).toEqual([
    'admin',
    undefined,
    undefined,
    401,
    401,
  ]);

  await api.delete(path);
  await api.post('/v1/people', { email: 'ed@acme.example', role: 'read' });
  expect((await signIn('ed')).body.session).toMatchObject({ id: ed.body.session.id, role: 'read' });
  expect((await api.all('/v1/people')).filter(({ email }) => email === 'ed@acme.example')).toHaveLength(1);
});

test('a provider may put claims in the ID token, have no userinfo, and want the secret in the body', async () => {
  const other = await startProvider(PUBLIC_URL, {
    features: { devInteractions: { enabled: false }, userinfo: { enabled: false } },
    clientAuthMethods: ['client_secret_post'],
    clientDefaults: { token_endpoint_auth_method: 'client_secret_post' },
  });
  const service = await startInProcess('api', { ...installation.settings, ...other.settings });
  onTestFinished(() => service.stop().then(other.close));
  await service.ready();
  other.accounts.ada = { realm_access: { roles: ['price-admins'] } };
  const { session } = (await finish(await begin('ada', service.url, other), service.url)).body;
  expect(session.role).toBe('admin');
  // The same subject at another issuer is someone else.
  expect(session.id).not.toBe((await api.all('/v1/people'))[0].id);
});
