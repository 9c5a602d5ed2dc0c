import { hash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { DAY_MS } from '#base/schedule';
import { useInstallation } from '../../../support/installation.js';
import { openMarket } from '../../../support/market.js';
import { sheetsOf } from '../../../support/sheets.js';
import { until } from '../../../support/until.js';

const installation = useInstallation();
const { api } = installation;
const { send, load, create } = sheetsOf(installation);

const startMs = Date.now();
const day = (before) => new Date(startMs - before * DAY_MS).toISOString().slice(0, 10);
const reportWhen = (path, condition) =>
  until(path, async () => {
    const report = await api.get(path);
    return condition(report) && report;
  });
const linesOf = async (path) => (await (await send(path)).text()).trim().split('\r\n');

describe.concurrent('reports', () => {
  test('imported past prices give the index, the moves, the matrix and our cuts', async () => {
    const id = await create();
    const path = `/v1/watchlists/${id}/reports`;
    const [a, b] = ['https://a.example', 'https://b.example'];
    await load(id, `sku,brand,our price,url\nK,Norvik,90,${a}/k\nK,Norvik,90,${b}/k\nM,,50,${a}/m`);
    const rows = [
      [50, 'K', '', 100],
      [35, 'K', '', 95],
      [25, 'K', '', 120],
      [8, 'K', '', 90],
      [50, 'K', `${a}/k`, 100],
      [10, 'K', `${a}/k`, 80],
      [50, 'K', `${b}/k`, 150],
      [9, 'K', `${b}/k`, 120],
      [12, 'M', '', 60],
      [11, 'M', '', 50],
      [12, 'M', `${a}/m`, 50],
    ].map(([before, sku, url, price]) => [`${day(before)}T12:00:00Z`, sku, url, price, 'EUR', !url]);
    await load(id, `observedAt,sku,url,observedPrice,currency,own\n${rows.join('\n')}`);

    // An archived product keeps its past.
    const [, mug] = await api.all(`/v1/watchlists/${id}/products`);
    await api.patch(`/v1/products/${mug.id}`, { archived: true });
    await load(id, `observedAt,sku,url,observedPrice,currency,own\n${day(60)},K,${b}/k,140,EUR,false`);
    await reportWhen(`${path}/moves`, ({ items }) =>
      items.some(({ shop, rises }) => shop === 'b.example' && rises),
    );

    const period = `from=${day(11)}&to=${day(8)}`;
    const byBrand = await reportWhen(`${path}/index?by=brand&${period}`, ({ groups }) => groups.length === 2);
    const figures = ({ key, points }) => [key, ...points.map((one) => `${one.index} ${one.cheapestPercent}`)];
    expect(byBrand.groups.map(figures)).toEqual([
      [null, '100 100', '100 100', '100 100', '100 100'],
      ['Norvik', '96 0', '104.3 0', '120 0', '90 0'],
    ]);
    expect((await api.get(`${path}/index?competitor=B.example&${period}`)).groups.map(figures)).toEqual([
      ['B.example', '80 100', '80 100', '100 100', '75 100'],
    ]);
    expect(await linesOf(`${id}/export/index?from=${day(8)}&to=${day(8)}`)).toEqual([
      'day,by,key,products,index,cheapestPercent',
      `${day(8)},all,,2,95,50`,
    ]);

    expect((await api.get(`${path}/moves?${period}`)).items).toMatchObject([
      { shop: 'a.example', cuts: 1, meanCutPercent: 20, led: 1, followed: 0 },
      { shop: null, cuts: 2, meanCutPercent: 20.8, led: 0, followed: 1, meanLagHours: 48 },
      { shop: 'b.example', cuts: 1, led: 0, followed: 1, meanLagHours: 24 },
    ]);

    expect(await linesOf(`${id}/export/matrix?to=${day(10)}&brand=Norvik`)).toEqual([
      'sku,name,price,currency,marginPercent,at a.example,at b.example',
      'K,,120.00,EUR,,80.00,150.00',
    ]);
    expect((await api.get(`${path}/matrix?archived=true`)).items).toMatchObject([
      { sku: 'M', cells: [{ shop: 'a.example', comparablePrice: null, leftOut: 'Not checked yet.' }] },
    ]);

    // The price that held when the 30 days began counts too.
    expect(await api.all(`${path}/cuts`, 2)).toMatchObject([
      { sku: 'K', previousPrice: '120.00', price: '90.00', lowestPrice30Days: '95.00', isComplete: true },
      { sku: 'M', lowestPrice30Days: '60.00', isComplete: false },
      { sku: 'K', price: '95.00', lowestPrice30Days: '100.00', isComplete: false },
    ]);
    expect(await linesOf(`${id}/export/cuts?brand=&${period}`)).toHaveLength(2);
    expect(await linesOf(`${id}/export/history?brand=Norvik&${period}`)).toHaveLength(4);
  });

  test("today's record agrees with the overview, and reaches the metrics", async () => {
    const market = await openMarket(api, { name: 'Today' });
    await Promise.all([
      market.add('A', '80.00', { price: '100' }),
      market.add('B', '100.00', { price: '90' }),
    ]);
    await market.move('A', '50.00');
    await market.setPrice('A', '75');
    const { groups } = await reportWhen(
      `${market.path}/reports/index`,
      (one) => one.groups[0]?.points.at(-1).index === 120,
    );
    expect(groups[0].points.at(-1)).toMatchObject({ products: 2, cheapestPercent: 50 });
    expect((await api.get(`${market.path}/overview`)).priceIndex).toBe(120);
    const { items } = await reportWhen(`${market.path}/reports/moves`, (one) => one.items.length === 2);
    expect(items).toMatchObject([
      { meanCutPercent: 37.5, led: 1 },
      { shop: null, followed: 1 },
    ]);
    expect(await api.all(`${market.path}/reports/cuts`)).toMatchObject([
      { sku: 'A', lowestPrice30Days: '100.00' },
    ]);

    const metrics = async () =>
      (
        await fetch(`${installation.url}/metrics`, {
          headers: { authorization: `Bearer ${installation.settings.PRICEWATCH_ADMIN_TOKEN}` },
        })
      ).text();
    await until('the gauge', async () => /price_index\{watchlist="Today".* 120$/m.test(await metrics()));
    expect(await installation.processes[0].metrics()).not.toContain('Today');
  });

  test('a violation has its start, its lowest price, its end and the page that shows it', async () => {
    const market = await openMarket(api);
    const product = await market.add('A', '70.00', { map: '76.00' });
    const path = `${market.path}/reports/violations`;
    const [{ id, evidence }] = (await reportWhen(path, ({ items }) => items[0]?.evidence)).items;
    const page = market.shop.pages['/A'];
    expect(evidence).toMatchObject({ sha256: hash('sha256', page), showsPrice: true });
    expect(Date.parse(evidence.keptUntil) - Date.parse(evidence.fetchedAt)).toBe(180 * DAY_MS);
    const response = await send(`../violations/${id}/evidence`);
    expect(await response.text()).toBe(page);
    expect(Object.fromEntries(response.headers)).toMatchObject({
      'content-type': 'application/octet-stream',
      'content-disposition': expect.stringMatching(/^attachment; filename=".*\.txt"$/),
      'content-security-policy': expect.stringContaining('sandbox'),
    });

    await api.patch(`/v1/products/${product.id}`, { map: '75.00' });
    for (const price of ['65.00', '80.00', '74.00']) {
      await market.move('A', price);
      await market.settled();
    }
    const { items } = await reportWhen(path, (one) => one.items.length === 2);
    expect(items).toMatchObject([
      { sku: 'A', map: '75.00', firstPrice: '74.00', endedAt: null },
      { id, firstPrice: '70.00', lowestPrice: '65.00', endedAt: expect.any(String) },
    ]);
    expect((await api.get(`${market.path}/reports/violators`)).items).toMatchObject([
      { violations: 2, running: 1 },
    ]);
    expect(await api.all(`${path}?to=${day(2)}`)).toEqual([]);
    expect(await linesOf(`${market.id}/export/violations?running=false`)).toEqual([
      expect.any(String),
      expect.stringContaining(evidence.sha256),
    ]);

    await api.delete(market.path);
    expect((await send(`../violations/${id}/evidence`)).status).toBe(404);
  });

  test.each([
    ['reports/index?from=2026-02-30', 'from: must be a day'],
    ['reports/moves?from=2026-03-02&to=2026-03-01', 'from: must not be after 2026-03-01'],
    ['reports/index?brand=A&competitor=b.example', 'competitor: cannot be combined with brand'],
    ['export/positions?from=2026-03-01', 'from: is no filter of the positions'],
  ])('%s is refused', async (path, detail) => {
    expect(await (await send(`${await create()}/${path}`)).json()).toMatchObject({
      status: 400,
      detail: expect.stringContaining(detail),
    });
  });
});
