import { describe, expect, test } from 'vitest';
import { useInstallation } from '../../../support/installation.js';
import { productPage, startShop } from '../../../support/shop.js';

const { api } = useInstallation();
const PATH = '/a?member=1';
const editProfile = (fields) => (shop) => api.put(`/v1/shops/${new URL(shop.origin).host}/profile`, fields);

/** Each edit, and how a shop tells a request that was made after it. */
const EDITS = {
  'a header': [
    editProfile({ headers: [{ name: 'X-Region', value: 'north' }] }),
    ({ headers }) => headers['x-region'],
  ],
  'a cookie': [
    editProfile({ cookies: [{ name: 'region', value: 'north' }] }),
    ({ headers }) => headers.cookie,
  ],
  ignoreParams: [editProfile({ ignoreParams: ['member'] }), ({ url }) => url === '/a'],
  'the market': [
    (_, list) =>
      api.patch(`/v1/watchlists/${list.id}`, { market: { cookies: [{ name: 'region', value: 'north' }] } }),
    ({ headers }) => headers.cookie,
  ],
};

async function watching(priceFor) {
  const page = (request, response) => response.end(productPage(priceFor(request)));
  const shop = await startShop({ [PATH]: page, '/a': page });
  const watches = [{ url: shop.origin + PATH }];
  const list = await api.post('/v1/watchlists', { name: 'Cakes', every: '300d', watches });
  const { id } = await api.watchWhen(list.watches[0].id, ({ latest }) => latest);
  async function settleAt(price: string) {
    await api.checkNow(id);
    await api.watchWhen(id, ({ latest }) => latest.price === price);
  }
  const drops = async (query = '') =>
    (await api.all(`/v1/events?watchId=${id}${query}`)).map(
      ({ data }) => `${data.previousPrice} ${data.price}`,
    );
  const history = async () =>
    (await api.all(`/v1/watches/${id}/history`)).map(({ price, misread }) =>
      misread ? `(${price})` : price,
    );
  return { shop, list, settleAt, drops, history };
}

describe.concurrent.each(Object.entries(EDITS))('an edit of %s', (_, [edit, isEdited]) => {
  test('does not hide a drop that came before it', async () => {
    let price = '100.00';
    const { shop, list, settleAt, drops, history } = await watching(() => price);
    price = '80.00';
    await edit(shop, list);
    await settleAt('80.00');
    expect([await drops(), await history()]).toEqual([['100.00 80.00'], ['80.00', '100.00']]);
  });

  test('is a correction if the old way still shows the old price', async () => {
    let price = '100.00';
    const { shop, list, settleAt, drops, history } = await watching((request) =>
      isEdited(request) ? '70.00' : price,
    );
    price = '90.00';
    await settleAt('90.00');
    await edit(shop, list);
    await settleAt('70.00');
    expect([await drops(), await drops('&misread=true')]).toEqual([[], ['100.00 90.00']]);
    expect(await history()).toEqual(['70.00', '(90.00)', '(100.00)']);
  });
});
