import { describe, expect, test } from 'vitest';
import { DAY_MS } from '#base/schedule';
import { clientOf } from '../../../support/client.js';
import { useInstallation } from '../../../support/installation.js';
import { openMarket, UNDER } from '../../../support/market.js';
import { startReceiver } from '../../../support/receiver.js';
import { sheetsOf } from '../../../support/sheets.js';
import { twinPage } from '../../../support/shop.js';

const installation = useInstallation();
const { api } = installation;
const { send, load, productsOf } = sheetsOf(installation);
const fileOf = async (market, layout) => (await send(`${market.id}/export/prices?layout=${layout}`)).text();
const idsOf = (suggestions) => suggestions.map(({ id }) => id);

async function approveAll(market, rivals, rule = { name: 'Level', follow: 'cheapest' }) {
  for (const product of await productsOf(market.id))
    if (rivals[product.sku]) await market.watch(product, rivals[product.sku]);
  await market.setRules(rule);
  return market.decide({ approve: idsOf(await market.suggestions()) });
}

describe.concurrent('repricing', () => {
  test('the worked cases, from a rule to a price in our shop', async () => {
    const receiver = await startReceiver();
    const market = await openMarket(api, { webhooks: [{ url: receiver.url, events: ['price.approved'] }] });
    const [a] = await Promise.all([
      market.add('A', '78.00'),
      market.add('B', '70.00'),
      market.add('C', '70.00', { cost: null }),
    ]);
    await market.setRules(UNDER);
    const [first, second] = await market.suggestions();
    expect([first, second]).toMatchObject([
      {
        productId: a.id,
        sku: 'A',
        price: '89.90',
        suggestedPrice: '77.90',
        marginPercent: 20.56,
        rule: 'Under',
        limitedBy: null,
      },
      {
        sku: 'B',
        suggestedPrice: '72.90',
        marginPercent: 15.12,
        limitedBy: 'margin',
        competitor: { comparablePrice: '70.00' },
      },
    ]);
    expect(await market.suggestions('held')).toMatchObject([
      { sku: 'C', because: expect.stringContaining('no cost') },
    ]);

    const twice = await Promise.all(
      [0, 1].map(() => market.decide({ approve: [first.id], reject: [second.id] })),
    );
    expect(twice.flatMap(({ refused }) => refused)).toEqual([]);
    expect(await market.decide({ approve: [first.id] })).toMatchObject({ approved: 0, unchanged: 1 });
    expect((await receiver.nth(1)).verify(market.webhooks[0].secret)).toMatchObject({
      type: 'price.approved',
      data: { sku: 'A', price: '77.90', previousPrice: '89.90', currency: 'EUR', approvedBy: 'admin' },
    });
    expect(await market.events('price.approved')).toHaveLength(1);

    await market.move('A', '76.00');
    expect(await market.suggestions()).toEqual([]);
    expect(await api.get(`/v1/products/${a.id}`)).toMatchObject({ price: '89.90', marginPercent: 31.17 });
    expect(await fileOf(market, 'woocommerce')).toBe('SKU,Regular price\nA,77.90\n');
    expect(await fileOf(market, 'google')).toBe('id\tprice\nA\t77.90 EUR\n');
    expect(await fileOf(market, 'shopify')).toMatch(/"status":422.*written for A/);

    await load(market.id, 'sku,our price\nA,77.90');
    expect(await market.suggestions()).toMatchObject([{ sku: 'A', price: '77.90', suggestedPrice: '75.90' }]);
    expect(await market.suggestions('pending')).toEqual([]);
    expect(await market.suggestions('rejected')).toMatchObject([{ sku: 'B' }]);
  });

  test('a suggestion whose grounds have changed cannot be approved', async () => {
    const market = await openMarket(api);
    const product = await market.add('A', '78.00');
    await market.setRules(UNDER);
    for (const change of [
      () => market.move('A', '77.95'),
      () => api.patch(`/v1/products/${product.id}`, { cost: '53.00' }),
      () => market.setPrice('A', '88.90'),
      () => market.setRules({ ...UNDER, minMarginPercent: 25 }),
      () => api.patch(`/v1/watches/${market.watchIds.A}`, { excluded: true }),
    ]) {
      const [{ id }] = await market.suggestions();
      await change();
      expect(await market.decide({ approve: [id] })).toMatchObject({
        approved: 0,
        refused: [{ id, code: 'outdated' }],
      });
    }
    expect(await market.events('price.approved')).toEqual([]);
  });

  test('nothing rests on an unconfirmed or doubtful price', async () => {
    const market = await openMarket(api);
    await market.add('A', '78.00');
    await market.setRules(UNDER);
    const [{ id }] = await market.suggestions();
    market.show('A', '75.00');
    await api.checkOnce(market.watchIds.A);
    expect(await market.suggestions('held')).toMatchObject([{ hold: 'unsure', suggestedPrice: null }]);
    expect((await market.decide({ approve: [id] })).approved).toBe(0);
    await api.checkOnce(market.watchIds.A);
    expect(await market.suggestions()).toMatchObject([{ suggestedPrice: '74.90' }]);

    market.shop.pages['/A'] = twinPage('74.00', '73.00', 'A').replaceAll('$', '€');
    expect((await api.checkNow(market.watchIds.A)).review).not.toBeNull();
    expect(await market.suggestions('held')).toMatchObject([
      { because: expect.stringContaining('needs a look') },
    ]);
  });

  test('a typed price asks first if it is under cost, and the rule does not undo it', async () => {
    const market = await openMarket(api);
    await market.add('A', '78.00');
    await market.setRules(UNDER);
    const [{ id }] = await market.suggestions();
    for (const [price, reason] of [
      ['60', '€60.00 is under the cost.'],
      ['63', '€63.00 is under the €72.80 of a margin of 15%.'],
      ['7790', '€7,790.00 is far from our €89.90.'],
      ['77.901', '€77.901 has more decimals than EUR.'],
    ])
      expect((await market.decide({ approve: [{ id, price }] })).refused).toMatchObject([{ reason }]);
    await market.decide({ approve: [{ id, price: '60', confirmed: true }] });
    expect((await market.decide({ approve: [id] })).refused).toMatchObject([{ code: 'decided' }]);
    expect(await market.suggestions('pending')).toMatchObject([
      { suggestedPrice: '60.00', marginPercent: -3.13 },
    ]);
    await market.setPrice('A', '60');
    expect(await market.suggestions()).toEqual([]);
  });

  test('a rule that approves itself stops at a competitor who follows each cut', async () => {
    const market = await openMarket(api);
    await market.add('A', '88.00');
    await market.setRules({ ...UNDER, autoApprove: true });
    for (const [ours, theirs] of [
      ['87.90', '86.00'],
      ['85.90', '84.00'],
      ['83.90', '82.00'],
    ]) {
      expect(await market.suggestions('pending')).toMatchObject([
        { suggestedPrice: ours, approvedBy: 'the rule "Under"' },
      ]);
      // The competitor answers before our feed shows the price.
      await market.move('A', theirs);
      await market.setPrice('A', ours);
    }
    await market.settled();
    await market.move('A', '81.00');
    const [held] = await market.suggestions('held');
    expect(held).toMatchObject({ hold: 'spiral', suggestedPrice: '80.90' });
    expect(await market.events('price.spiral')).toMatchObject([{ data: { price: '81.90' } }]);
    expect(await market.decide({ approve: [held.id] })).toMatchObject({ approved: 1 });
    // A tab that still shows it as undecided takes nothing back.
    expect((await market.decide({ reject: [held.id] })).refused).toMatchObject([{ code: 'decided' }]);
    await market.decide({ withdraw: [held.id] });
    expect(await market.events('price.missed')).toMatchObject([
      { data: { reason: 'It has been withdrawn by admin.' } },
    ]);
    expect(await market.suggestions('rejected')).toHaveLength(1);
    expect((await market.decide({ approve: [held.id] })).refused).toMatchObject([{ code: 'decided' }]);
    await market.decide({ reopen: [held.id] });
    expect(await market.suggestions('held')).toHaveLength(1);
  });

  test("an approval lapses with another's price or a higher cost, and overwrites neither", async () => {
    const market = await openMarket(api);
    const [, b] = await Promise.all([market.add('A', '78.00'), market.add('B', '78.00')]);
    await approveAll(market, {}, UNDER);
    await market.setPrice('A', '85.00');
    await api.patch(`/v1/products/${b.id}`, { cost: '60.00' });
    expect(await market.suggestions('pending')).toEqual([]);
    expect(await fileOf(market, 'woocommerce')).toBe('SKU,Regular price\n');
    expect((await market.events('price.missed')).map(({ data }) => data.reason).sort()).toEqual([
      "By now, the rule's floor needs more.",
      'Our price has become 85.00 EUR instead.',
    ]);
  });

  test("Shopify's file has every variant as it was listed, and no other change", async () => {
    const market = await openMarket(api);
    await load(
      market.id,
      `Handle,Title,Vendor,Option1 Name,Option1 Value,Option2 Name,Option2 Value,Variant SKU,Variant Price,Image Src,Status
specs,"Specs, round",Acme,Colour,Red,Strength,+1.5,'007,30.00,,active
specs,,,,Red,,+2.0,,31.00,,
specs,,,,Blue,,+1.5,S3,0.00,,
specs,,,,,,,,,https://our.example/a.jpg,
mug,Mug,Acme,Title,Default Title,,,M,12.00,,active
pot,Pot,Acme,Title,Default Title,,,P,12.00,,active
cup,=Cup(1),Acme,Title,Default Title,,,C,12.00,,active`,
    );
    await approveAll(market, { '007': '28.00', M: '11.00', C: '11.00' });
    const response = await send(`${market.id}/export/prices?layout=shopify`);
    expect(response.headers.get('pricewatch-left-out')).toBe('1');
    const file = await response.text();
    expect(
      file,
    ).toBe(`Handle,Title,Option1 Name,Option1 Value,Option2 Name,Option2 Value,Variant SKU,Variant Price
specs,"Specs, round",Colour,Red,Strength,+1.5,007,28.00
specs,,,Red,,+2.0,,31.00
specs,,,Blue,,+1.5,S3,0
mug,Mug,Title,Default Title,,,M,11.00
`);
    const { changes } = await load(market.id, file);
    expect(changes.map(({ sku, field }) => `${sku} ${field}`)).toEqual(['007 price', 'M price']);

    await market.move('007', '27.00');
    await approveAll(market, {});
    expect(await fileOf(market, 'shopify')).toContain('007,27.00');
    // Neither a variant's price that Shopify has not listed, nor a file of some variants, may reach the shop.
    await market.setPrice('S3', '19.00');
    expect(await fileOf(market, 'shopify')).toMatch(/written for 007, C/);
    await load(market.id, file.split('\n').slice(0, 2).join('\n').concat('\n'));
    expect(await fileOf(market, 'shopify')).toMatch(/written for 007, C/);
  });

  test('a price on sale changes the sale price, and other sales stay', async () => {
    const market = await openMarket(api);
    await load(
      market.id,
      `ID,Type,SKU,Name,Regular price,Sale price,Date sale price starts
1,simple,A,A,100,80,
2,simple,B,B,100,80,
3,simple,C,C,100,60,2099-01-01
4,simple,,D,100,,`,
    );
    await approveAll(market, { A: '75.00', B: '110.00', C: '95.00', 'id:4': '90.00' });
    expect(await fileOf(market, 'woocommerce')).toBe(
      'ID,SKU,Regular price,Sale price\n1,A,100.00,75.00\n2,B,110.00,\n3,C,95.00,60.00\n4,,90.00,\n',
    );
    expect(await fileOf(market, 'google')).toContain(
      'id\tprice\tsale_price\nA\t100.00 EUR\t75.00 EUR\nB\t110.00 EUR\t110.00 EUR\nC\t95.00 EUR\t\n',
    );

    // The second round starts from what the first has left in the shop.
    for (const [sku, ours, theirs] of [
      ['B', '110.00', '105.00'],
      ['C', '95.00', '90.00'],
    ]) {
      await market.setPrice(sku, ours);
      await market.move(sku, theirs);
    }
    await approveAll(market, {});
    expect(await fileOf(market, 'woocommerce')).toContain('\n2,B,105.00,\n3,C,90.00,60.00\n');

    // Our feed has the price with tax, which this shop would add once more.
    await load(market.id, 'id,title,link,price\nB,B,https://our.example/b,130.90 EUR');
    await market.move('B', '125.00');
    await approveAll(market, {});
    const response = await send(`${market.id}/export/prices?layout=woocommerce`);
    expect(decodeURIComponent(response.headers.get('pricewatch-warning'))).toContain('written for B.');
    expect(await response.text()).not.toContain(',B,');
  });

  test('a rule that approves itself keeps its step at a shop that rounds, and leaves a wild price to a person', async () => {
    const market = await openMarket(api);
    await Promise.all([
      market.add('A', '60.00', { cost: null, brand: 'B' }),
      market.add('W', '40.00', { cost: null }),
    ]);
    const rule = { name: 'Level', follow: 'cheapest', autoApprove: true };
    await market.setRules({ ...rule, name: 'Stepped', when: { brand: 'B' }, maxStepPercent: 5 }, rule);
    expect(await market.suggestions()).toMatchObject([{ sku: 'W' }]);
    expect(await market.suggestions('pending')).toMatchObject([{ sku: 'A', suggestedPrice: '85.41' }]);
    await market.setPrice('A', '85.39');
    expect(await market.suggestions('pending')).toEqual([]);

    await market.move('W', '50.00');
    expect(await market.suggestions('pending')).toMatchObject([{ sku: 'W' }]);
    await api.patch(`/v1/watches/${market.watchIds.W}`, { excluded: true });
    expect(await market.suggestions('pending')).toEqual([]);
  });

  test('rules are tried against the history without being saved', async () => {
    const market = await openMarket(api);
    await market.add('A', '78.00', { brand: 'Norvik' });
    const day = (before) => new Date(Date.now() - before * DAY_MS - 3_600_000).toISOString();
    const url = `${market.shop.origin}/A`;
    const rows = [
      [day(9), 'A', '', '89.90', true],
      [day(9), 'A', url, '95.00', false],
      [day(4), 'A', url, '70.00', false],
    ];
    await load(market.id, `observedAt,sku,url,observedPrice,own\n${rows.join('\n')}`);
    await market.settled();
    const rules = [
      { ...UNDER, name: 'Typo', when: { brand: 'Norvk' }, shops: ['www.nowhere.example'] },
      UNDER,
    ];
    expect(await api.post(`${market.path}/pricing/preview`, { rules, days: 30 })).toMatchObject({
      rules: [{ products: 0, unwatchedShops: ['nowhere.example'] }, { products: 1 }],
      today: { cuts: 1, items: [{ suggestedPrice: '77.90' }] },
      replay: {
        days: 10,
        actual: { daysCheapest: 5, meanMarginPercent: 31.2, changes: 0 },
        // Five days at 94.90, four at 72.90 and one at 77.90.
        rules: { daysCheapest: 6, meanMarginPercent: 25.5, changes: 3 },
        note: expect.stringContaining('nothing of demand'),
      },
    });
    expect(await api.get(`${market.path}/pricing`)).toMatchObject({ rules: [], suggestions: { open: 0 } });
  });

  test("nobody overwrites another's rules, a reader decides nothing, and ids stay in their watchlist", async () => {
    const [market, other] = await Promise.all([openMarket(api), openMarket(api)]);
    await market.add('A', '78.00');
    const put = (rules) => api.request('PUT', `${market.path}/pricing`, { rules }, { 'if-match': '"0"' });
    expect([(await put([UNDER])).status, (await put([])).status]).toEqual([200, 412]);
    expect((await put([{ ...UNDER, ending: ',90' }])).body.errors).toMatchObject([
      { field: 'rules[0].ending' },
    ]);
    const approve = idsOf(await market.suggestions());
    const reader = clientOf(
      installation.url,
      (await api.post('/v1/tokens', { name: 'R', role: 'read' })).token,
    );
    expect((await reader.request('POST', `${market.path}/suggestions/decisions`, { approve })).status).toBe(
      403,
    );
    expect((await other.decide({ approve: [...approve, 'x'] })).refused).toHaveLength(2);
    await market.setRules();
    expect(await market.suggestions()).toEqual([]);
  });
});

test("a day's step is taken once, and a price that never arrives is flagged and leaves the Merchant feed", async () => {
  const market = await openMarket(api);
  await market.add('A', '75.00');
  await approveAll(market, {}, { ...UNDER, maxStepPercent: 5 });
  await market.setPrice('A', '85.90');
  expect(await market.suggestions()).toEqual([]);
  installation.skip(DAY_MS);
  const [next] = await market.suggestions();
  expect(next).toMatchObject({ suggestedPrice: '81.90', limitedBy: 'step', lowestPrice30Days: '85.90' });
  await market.decide({ approve: [next.id] });

  const fetchFeed = ({ path }) => fetch(`${installation.url}${path}`);
  const former = await api.post(`${market.path}/pricing/feed`);
  const feed = await api.post(`${market.path}/pricing/feed`);
  expect((await fetchFeed(former)).status).toBe(404);
  expect(await (await fetchFeed(feed)).text()).toBe('id\tprice\nA\t81.90 EUR\n');

  installation.skip(3 * DAY_MS);
  expect(await market.suggestions('overdue')).toMatchObject([{ id: next.id }]);
  expect(await market.events('price.missed')).toMatchObject([{ data: { price: '81.90' } }]);
  expect(await (await fetchFeed(feed)).text()).toBe('id\tprice\n');
  expect(await fileOf(market, 'woocommerce')).toContain('A,81.90');
  await api.delete(`${market.path}/pricing/feed`);
  expect((await fetchFeed(feed)).status).toBe(404);
});
