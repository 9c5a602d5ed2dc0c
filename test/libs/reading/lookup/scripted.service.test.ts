import { randomUUID } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { describeWith } from '../../../deploy/programs.js';
import { useInstallation } from '../../../support/installation.js';
import { startReceiver } from '../../../support/receiver.js';
import { FRAMEWORKS, json, shellOf, startScriptShop } from '../../../support/script-shop/shop.js';
import { BOT_WALL, startShop } from '../../../support/shop.js';

const DAY_MS = 86_400_000;

function closed<Shop extends { close(): void }>(shop: Shop): Shop {
  onTestFinished(shop.close);
  return shop;
}
const priceBy = (api) => (url: string) => api.get(`/v1/price?maxAge=0&url=${encodeURIComponent(url)}`);
const declaring = (price: string, more = {}) =>
  `<main></main><script type="application/ld+json">${JSON.stringify({ '@type': 'Product', name: 'Kettle', offers: { '@type': 'Offer', price, priceCurrency: 'USD', ...more } })}</script>`;

describeWith('chromium', 'A shop that needs JavaScript', () => {
  const installation = useInstallation(['serve'], { PRICEWATCH_BROWSER: '', PATH: process.env.PATH });
  const { api } = installation;
  const priceOf = priceBy(api);

  test.each(FRAMEWORKS)(
    'in %s is rendered once, then asked for its data alone until that changes',
    async (framework) => {
      const shop = closed(await startScriptShop(framework));
      const kettle = shop.sell(17, 'Steel kettle', 4990);
      expect(await priceOf(kettle.url)).toMatchObject({
        price: '49.90',
        currency: 'USD',
        availability: 'InStock',
        tier: 'scratch',
      });
      expect(shop.requests).not.toContain('/logo.png');

      shop.requests.length = 0;
      expect(await priceOf(kettle.url)).toMatchObject({
        price: '49.90',
        title: 'Steel kettle',
        tier: 'pattern',
      });
      expect(shop.requests).toEqual(['/api/products/17', '/api/stock?product=17']);

      // The place that had the price still has it.
      kettle.saleCents = 3990;
      expect(await priceOf(kettle.url)).toMatchObject({
        price: '39.90',
        regularPrice: '49.90',
        doubts: [],
        tier: 'scratch',
      });
      expect(shop.requests).not.toContain('/app.js');
      if (framework !== 'react') return;
      kettle.inStock = false;
      expect(await priceOf(kettle.url)).toMatchObject({
        price: '39.90',
        availability: 'OutOfStock',
        tier: 'scratch',
      });
      expect((await priceOf(kettle.url)).tier).toBe('pattern');
      installation.skip(7 * DAY_MS);
      expect((await priceOf(kettle.url)).tier).toBe('scratch');
    },
  );

  test('needs no rendering for a further product, unless that differs from those that were rendered', async () => {
    const shop = closed(await startScriptShop('lit'));
    const tiers = [];
    for (const [id, name, cents] of [
      [11, 'Steel kettle', 4990],
      [12, 'Glass jug', 1250],
      [13, 'Bread knife', 2400],
    ])
      tiers.push((await priceOf(shop.sell(id, name, cents).url)).tier);
    expect(tiers).toEqual(['scratch', 'scratch', 'scratch']);

    shop.requests.length = 0;
    const pan = shop.sell(14, 'Iron pan', 131_099);
    expect(await priceOf(pan.url)).toMatchObject({
      price: '1310.99',
      title: 'Iron pan',
      availability: 'InStock',
      tier: 'pattern',
    });
    expect(shop.requests).toEqual(['/p/iron-pan-14', '/api/products/14', '/api/stock?product=14']);
    expect(await priceOf(shop.sell(15, 'Tea towel', 900, { saleCents: 700 }).url)).toMatchObject({
      price: '7.00',
      tier: 'scratch',
    });
    expect(await priceOf(shop.sell(16, 'Egg cups pack of 6', 1500).url)).toMatchObject({
      quantity: 6,
      tier: 'scratch',
    });
    pan.listCents = 120_000;
    expect(await priceOf(pan.url)).toMatchObject({ price: '1200.00', tier: 'scratch' });
  });

  test('is rendered each time if an answer has the price only by chance', async () => {
    const shop = closed(
      await startShop({
        '/p/1': shellOf(
          `const [{ net }] = await Promise.all([get('/api/p/1'), get('/api/banner')]); show(net * 1.2);`,
        ),
        '/api/p/1': json({ net: 50 }),
        '/api/banner': json({ freeShippingFrom: 60 }),
      }),
    );
    expect((await priceOf(`${shop.origin}/p/1`)).price).toBe('60.00');
    shop.pages['/api/p/1'] = json({ net: 40 });
    expect(await priceOf(`${shop.origin}/p/1`)).toMatchObject({ price: '48.00', tier: 'scratch' });
  });

  test('is rendered each time if its request needs a token that works once', async () => {
    let token = null;
    const shop = closed(
      await startShop({
        '/p/1'(_, response) {
          token = randomUUID();
          response
            .setHeader('content-type', 'text/html')
            .end(shellOf(`show((await get('/api/p/1', { headers: { 'x-key': '${token}' } })).price)`));
        },
        '/api/p/1'(request, response) {
          json(request.headers['x-key'] === token ? { price: 25 } : { error: 'used' })(request, response);
          token = null;
        },
      }),
    );
    for (const _ of [1, 2])
      expect(await priceOf(`${shop.origin}/p/1`)).toMatchObject({ price: '25.00', tier: 'scratch' });
  });

  test('has a POST replayed with the cookie that it needs, and so an empty list of promotions', async () => {
    const shop = closed(
      await startShop({
        '/p/1': shellOf(`document.cookie = 'store=7; path=/';
        const { data } = await get('/graphql', { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{"id":1}' });
        show(data.price.slice(1) - ((await get('/api/promotions'))[0]?.off ?? 0));`),
        '/graphql': (request, response) =>
          json(
            request.headers.cookie && /json/.test(request.headers['content-type'])
              ? { data: { price: '$25.00' } }
              : {},
          )(request, response),
        '/api/promotions': json([]),
      }),
    );
    await priceOf(`${shop.origin}/p/1`);
    expect(await priceOf(`${shop.origin}/p/1`)).toMatchObject({ price: '25.00', tier: 'pattern' });
    shop.pages['/api/promotions'] = json([{ off: 5 }]);
    expect((await priceOf(`${shop.origin}/p/1`)).price).toBe('20.00');
  });

  test('gives no price while a request fails that could lower it', async () => {
    const shop = closed(
      await startShop({
        '/p/1': shellOf(
          `show(30); get('/api/reviews/1'); show((await get('/api/price/1')).amount.toFixed())`,
        ),
        '/api/reviews/1': json({}, 501),
        '/api/price/1': json({}, 501),
      }),
    );
    expect(await priceOf(`${shop.origin}/p/1`)).toMatchObject({
      status: 'unreachable',
      reason: expect.stringContaining('/api/price/1, which answered HTTP 501'),
    });
    shop.pages['/api/price/1'] = json({ amount: 20 });
    expect(await priceOf(`${shop.origin}/p/1`)).toMatchObject({ price: '20.00', doubts: [] });
    shop.pages['/api/price/1'] = json({}, 404);
    for (const _ of [1, 2])
      expect(await priceOf(`${shop.origin}/p/1`)).toMatchObject({ price: '30.00', doubts: ['unfinished'] });
  });

  test('is taken at what it shows, and at the old price in its markup only as a guess', async () => {
    const shop = closed(
      await startShop({
        '/p/1': shellOf(`show((await get('/api/p/1')).net * 1.2)`, declaring('30.00')),
        '/api/p/1': json({}, 501),
      }),
    );
    expect(await priceOf(`${shop.origin}/p/1`)).toMatchObject({ price: '30.00', doubts: ['unfinished'] });
    shop.pages['/api/p/1'] = json({ net: 25 });
    expect(await priceOf(`${shop.origin}/p/1`)).toMatchObject({ price: '30.00', doubts: [] });
    shop.pages['/api/p/1'] = json({ net: 20 });
    expect((await priceOf(`${shop.origin}/p/1`)).price).toBe('24.00');
  });

  test('has no page taken at its markup because other pages have borne out theirs', async () => {
    const markup = declaring('30.00', { availability: 'InStock' });
    const truthful = [1, 2, 3].map((at) => [`/p/${at}`, shellOf('show(30)', markup)]);
    const shop = closed(
      await startShop({ ...Object.fromEntries(truthful), '/p/4': shellOf('show(24)', markup) }),
    );
    for (const [path] of truthful) expect((await priceOf(shop.origin + path)).price).toBe('30.00');
    expect((await priceOf(`${shop.origin}/p/4`)).price).toBe('24.00');
  });

  test('has a drop announced, and is taught on what the browser shows', async () => {
    const [shop, receiver] = [closed(await startScriptShop('lit')), closed(await startReceiver())];
    const kettle = shop.sell(17, 'Steel kettle', 4990);
    const list = await api.post('/v1/watchlists', {
      name: 'Kettles',
      every: '2s',
      webhooks: [{ url: receiver.url }],
      watches: [{ url: kettle.url }],
    });
    const [{ id }] = await api.all(`/v1/watchlists/${list.id}/watches`);
    await api.watchWhen(id, ({ latest }) => latest?.tier === 'pattern');
    kettle.listCents = 4490;
    const { type, data } = JSON.parse((await receiver.nth(1)).body);
    expect([type, data.previousPrice, data.price]).toEqual(['price.dropped', '49.90', '44.90']);
    await api.patch(`/v1/watchlists/${list.id}`, { paused: true });
    expect(JSON.stringify(await api.post(`/v1/watches/${id}/snapshots`))).toContain('$44.90');
  });

  test('is not a page whose scripts add nothing, nor a bot wall', async () => {
    const script = '<script src="/code.js"></script>';
    const shop = closed(
      await startShop({
        '/declared': declaring('30.00') + script,
        '/sold-out': `<h1>Kettle</h1><p>Sold out</p>${script}`,
        '/wall': BOT_WALL + script,
      }),
    );
    for (const _ of [1, 2]) {
      expect((await priceOf(`${shop.origin}/declared`)).price).toBe('30.00');
      expect(await priceOf(`${shop.origin}/sold-out`)).toMatchObject({
        status: 'no-price',
        availability: 'OutOfStock',
      });
      expect((await priceOf(`${shop.origin}/wall`)).status).toBe('blocked');
    }
    expect(shop.requests.filter(({ path }) => path === '/code.js')).toHaveLength(2);
  });

  test('can be told to be rendered always, or never', async () => {
    const shop = closed(
      await startShop({
        '/p/1': shellOf('show(20)', '<main><h1>Kettle</h1><p class="price">$25.00</p></main>'),
        '/p/2': shellOf('show(20)'),
      }),
    );
    const profile = `/v1/shops/${encodeURIComponent(new URL(shop.origin).host)}/profile`;
    expect((await priceOf(`${shop.origin}/p/1`)).price).toBe('25.00');
    await api.put(profile, { browser: 'always' });
    expect((await priceOf(`${shop.origin}/p/1`)).price).toBe('20.00');
    await api.put(profile, { browser: 'never' });
    expect((await priceOf(`${shop.origin}/p/2`)).status).toBe('no-price');
  });
});

const plain = useInstallation();

test('without a browser, the reason says how to get one', async () => {
  const shop = closed(await startShop({ '/p/1': shellOf('show(20)') }));
  expect(await priceBy(plain.api)(`${shop.origin}/p/1`)).toMatchObject({
    status: 'no-price',
    reason: expect.stringMatching(/install Chromium or Chrome.*PRICEWATCH_BROWSER/),
  });
});
