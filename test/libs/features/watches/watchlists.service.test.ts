import { describe, expect, test } from 'vitest';
import { useInstallation } from '../../../support/installation.js';

// The API alone: nothing is fetched, so the addresses need not exist.
const installation = useInstallation(['api'], { PRICEWATCH_MIN_INTERVAL: '1m' });
const { api } = installation;
const page = (name) => `https://shop.example/${name}`;
const create = (fields = {}) => api.post('/v1/watchlists', { name: 'Kettles', every: '1h', ...fields });

test('one page, however it is spelt, is one watch of a list', async () => {
  const list = await create({
    watches: [{ url: page('a') }, { url: `${page('a')}?utm_source=x` }, { url: page('a#red') }],
  });
  expect(list.watches.map(({ url }) => url)).toEqual([page('a'), page('a#red')]);

  const path = `/v1/watchlists/${list.id}/watches`;
  const again = await api.request('POST', path, { url: 'https://SHOP.example:443/a' });
  expect([again.status, again.body.id]).toEqual([200, list.watches[0].id]);
  const racing = await Promise.all([1, 2, 3].map(() => api.request('POST', path, { url: page('b') })));
  expect(racing.map(({ status }) => status).sort()).toEqual([200, 200, 201]);
  expect(await api.all(path)).toHaveLength(3);

  const clash = await api.request('PATCH', `/v1/watches/${list.watches[1].id}`, { url: page('b') });
  expect([clash.status, clash.body.errors[0].field]).toEqual([409, 'url']);
});

test('lists page through every item once', async () => {
  const { id } = await create();
  const watches = Array.from({ length: 25 }, (_, index) => ({ url: page(index) }));
  await api.post(`/v1/watchlists/${id}/watches/batch`, { watches });
  const listed = await api.all(`/v1/watchlists/${id}/watches`, 10);
  expect(listed.map(({ url }) => ({ url }))).toEqual(watches);
  expect(listed[0]).toMatchObject({
    status: 'pending',
    latest: null,
    checkedAt: null,
    label: null,
    alert: null,
  });
});

test('an edit changes only what it names, and one kind of schedule replaces the other', async () => {
  const { id } = await create({ alert: { below: '10' } });
  const patch = (fields) => api.patch(`/v1/watchlists/${id}`, fields);
  expect(await patch({ cron: '0 9 * * 1-5', timezone: 'Europe/Warsaw' })).toMatchObject({
    every: null,
    alert: { below: '10' },
  });
  expect(await patch({ cron: '0 8 * * *' })).toMatchObject({ timezone: 'Europe/Warsaw' });
  expect(await patch({})).toMatchObject({ name: 'Kettles', cron: '0 8 * * *' });
  expect(await patch({ every: '2h', alert: null })).toMatchObject({
    every: '2h',
    cron: null,
    timezone: null,
    alert: null,
  });
});

test('simultaneous edits of a watch all hold', async () => {
  const [{ id }] = (await create({ watches: [{ url: page('a') }] })).watches;
  const edits = [{ label: '$set' }, { priority: true }, { paused: true }, { alert: { dropPercent: 5 } }];
  await Promise.all(edits.map((edit) => api.patch(`/v1/watches/${id}`, edit)));
  expect(await api.get(`/v1/watches/${id}`)).toMatchObject(Object.assign({ dueAt: null }, ...edits));
});

test('deleting a watchlist takes its watches and webhooks, and no others', async () => {
  const fields = { watches: [{ url: page('a') }], webhooks: [{ url: 'http://127.0.0.1:9/hook' }] };
  const [gone, kept] = [await create(fields), await create(fields)];
  await api.delete(`/v1/watchlists/${gone.id}`);
  const statuses = ({ id, watches, webhooks }) =>
    Promise.all(
      [`watchlists/${id}`, `watches/${watches[0].id}`, `webhooks/${webhooks[0].id}`].map(
        async (path) => (await api.request('GET', `/v1/${path}`)).status,
      ),
    );
  expect(await statuses(gone)).toEqual([404, 404, 404]);
  expect(await statuses(kept)).toEqual([200, 200, 200]);
});

describe('bad input is a problem that names the field, and stores nothing', () => {
  test.each([
    [{ name: undefined }, 'name', /required/],
    [{ name: { $ne: null } }, 'name', /string/],
    [{ every: '60' }, 'every', /unit/],
    [{ every: '5s' }, 'every', /PRICEWATCH_MIN_INTERVAL/],
    [{ every: undefined, cron: '0 9 * * *', timezone: 'Mars/Olympus' }, 'timezone', /IANA/],
    [{ alert: { below: 19.99 } }, 'alert.below', /decimal string/],
    [{ alert: { bellow: '19.99' } }, 'alert.bellow', /not a known field/],
    [{ alert: { currency: 'euro' } }, 'alert.currency', /ISO 4217/],
    [{ watches: [{ url: page('a') }, { url: 'file:///page.html' }] }, 'watches[1].url', /http/],
    [{ watches: Array(10_001).fill({ url: page('a') }) }, 'watches', /at most 10000/],
    [{ webhooks: [{ url: 'hook' }] }, 'webhooks[0].url', /http/],
    [{ webhooks: [{ url: 'http://127.0.0.2:9/hook' }] }, 'webhooks[0].url', /PRICEWATCH_ALLOW_PRIVATE/],
  ])('%#: $1', async (fields, field, message) => {
    const before = await api.all('/v1/watchlists');
    const { status, headers, body } = await api.request('POST', '/v1/watchlists', {
      name: 'x',
      every: '1h',
      ...fields,
    });
    expect(headers.get('content-type')).toContain('application/problem+json');
    expect([400, 422]).toContain(status);
    expect(body).toMatchObject({ status, errors: [{ field, message: expect.stringMatching(message) }] });
    expect(await api.all('/v1/watchlists')).toEqual(before);
  });

  test.each([
    ['GET', '/v1/watchlists?limit=1001', undefined, 400, /limit/],
    ['GET', '/v1/events?watchlistId[$ne]=x', undefined, 400, /watchlistId/],
    ['GET', '/v1/price', undefined, 400, /url: is required/],
    ['GET', '/v1/watches/nothing', undefined, 404, /no such watch/],
    ['GET', '/v1/watches/%zz', undefined, 400, /not a valid url/],
    ['POST', '/v1/watchlists', '{"name":', 400, /JSON/],
  ])('%s %s', async (method, path, sent, status, detail) => {
    expect((await api.request(method, path, sent)).body).toMatchObject({
      status,
      detail: expect.stringMatching(detail),
    });
  });
});
