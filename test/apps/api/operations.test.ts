import { MongoClient } from 'mongodb';
import { expect, onTestFinished, test } from 'vitest';
import { ROUTES } from '#client';
import { EVENT_TYPES } from '#features/events';
import { useInstallation } from '../../support/installation.js';

// The API alone: no scheduler is there to make up for what an action leaves undone.
const installation = useInstallation(['api']);
const { api } = installation;
const createList = (name = 'Kettles') => api.post('/v1/watchlists', { name, every: '1h', currency: 'EUR' });

test('the OpenAPI document and its reference need no token', async () => {
  const { openapi, paths } = await (await fetch(`${installation.url}/openapi.json`)).json();
  expect(openapi).toBe('3.1.0');
  expect(paths['/v1/watchlists'].post.requestBody.content['application/json'].schema.required).toEqual([
    'name',
  ]);
  expect(Object.keys(paths)).toEqual(
    expect.arrayContaining(['/v1/price', '/v1/events', '/v1/watches/{id}/history']),
  );
  expect(await (await fetch(`${installation.url}/docs`)).text()).toContain('swagger-ui');
});

test('every operation has an id of its own, and every event is described as a webhook', async () => {
  const { paths, webhooks, components } = await api.get('/openapi.json');
  const ids = Object.values(paths).flatMap((methods) => Object.values(methods).map((one) => one.operationId));
  expect(ids).not.toContain(undefined);
  expect(new Set(ids).size).toBe(ids.length);
  expect(ids).toEqual(expect.arrayContaining(Object.keys(ROUTES)));

  expect(Object.keys(webhooks).sort()).toEqual([...EVENT_TYPES, 'webhook.test'].sort());
  const { $ref } = webhooks['price.dropped'].post.requestBody.content['application/json'].schema;
  const { data } = components.schemas[$ref.split('/').at(-1)].properties;
  expect(data.required).toEqual(expect.arrayContaining(['price', 'previousPrice', 'sequence']));
});

test('a query that an operation does not declare reaches no action', async () => {
  const [mine, other] = [await createList(), await createList('Other')];
  const product = await api.post(`/v1/watchlists/${mine.id}/products`, { sku: 'K1', price: '10' });
  const edited = await api.patch(`/v1/products/${product.id}?watchlistId=${other.id}&price=1`, { name: 'A' });
  expect(edited).toMatchObject({ name: 'A', watchlistId: mine.id, price: '10.00' });
});

test('an edit of a product has copied its price to the history when it answers', async () => {
  const product = await api.post(`/v1/watchlists/${(await createList()).id}/products`, { sku: 'K1' });
  await api.patch(`/v1/products/${product.id}`, { price: '12' });

  const mongo = new MongoClient(installation.settings.MONGODB_URL);
  onTestFinished(() => mongo.close());
  expect(await mongo.db().collection('products').findOne({ _id: product.id })).toMatchObject({ outbox: [] });
  const history = await mongo.db().collection('history').find({ watchId: product.id }).toArray();
  expect(history).toMatchObject([{ price: '12.00' }]);
});
