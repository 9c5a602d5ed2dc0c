import { expect, test } from 'vitest';
import { createAddressGuard } from '#reading/fetch';
import { disallowed, ok, openFetcher, page, redirect, serve, unreachable } from './loopback.js';

const refused = disallowed(/PRICEWATCH_ALLOW_PRIVATE/);
const answers = (...addresses) => addresses.map((address) => ({ address, family: 4 }));
const noSuchName = () => Promise.reject(Object.assign(new Error('no such name'), { code: 'ENOTFOUND' }));

test('a URL is judged at registration without connecting', async () => {
  const guard = createAddressGuard(['127.0.0.1'], async (name) =>
    name === 'gone.test' ? noSuchName() : answers(name === 'near.test' ? '127.0.0.1' : '127.0.0.2'),
  );
  expect(await guard.refusalOf('http://127.1/')).toBeNull();
  expect(await guard.refusalOf('http://near.test/')).toBeNull();
  expect(await guard.refusalOf('http://gone.test/')).toBeNull();
  expect(await guard.refusalOf('http://[::1]/')).toMatch(/^::1 is not a public address/);
  expect(await guard.refusalOf('http://far.test/secret')).toBe(
    'far.test resolves to 127.0.0.2, which is not a public address. To allow it, add its network to PRICEWATCH_ALLOW_PRIVATE.',
  );
  expect(await guard.refusalOf('file:///cake')).toMatch(/not a valid http/);
});

test.each(['127.0.0.1', '127.1', '0x7f000001', '[::ffff:127.0.0.1]', 'localhost'])(
  'by default nothing is sent to %s, not even for robots.txt',
  async (host) => {
    const shop = await serve({ '/': ok() });
    const { get, getPolitely, log } = openFetcher({ guard: createAddressGuard([]) });
    expect(await get(`http://${host}:${shop.port}/`)).toMatchObject(refused);
    expect(await getPolitely(`http://${host}:${shop.port}/`)).toMatchObject(refused);
    expect(shop.requests).toEqual([]);
    expect(log.filter((entry) => entry !== 'turn')).toEqual([]);
  },
);

test('a redirect of a page or of robots.txt cannot leave the allowed networks', async () => {
  const inner = await serve({ '/': ok() }, '127.0.0.2');
  const shop = await serve({ '/': redirect(inner.origin), '/robots.txt': redirect(inner.origin) });
  const { get, getPolitely } = openFetcher();
  expect(await get(shop.origin)).toMatchObject(refused);
  expect(await getPolitely(shop.origin)).toMatchObject(refused);
  expect(inner.requests).toEqual([]);
});

test('a name that passed once is refused when its answer changes', async () => {
  const shop = await serve({ '/': ok('cake', { connection: 'close' }) });
  let address = '127.0.0.1';
  const { get } = openFetcher({ guard: createAddressGuard(['127.0.0.1'], async () => answers(address)) });
  expect(await get(`http://shop.test:${shop.port}/`)).toMatchObject(page());
  address = '127.0.0.2';
  expect(await get(`http://shop.test:${shop.port}/`)).toMatchObject(refused);
});

test('of mixed answers only the allowed addresses are tried', async () => {
  const inner = await serve({ '/': ok() }, '127.0.0.2');
  const guard = createAddressGuard(['127.0.0.1'], async () => answers('127.0.0.2', '127.0.0.1'));
  expect(await openFetcher({ guard }).get(`http://shop.test:${inner.port}/`)).toMatchObject(
    unreachable(/connection was refused/),
  );
  expect(inner.requests).toEqual([]);
});

test('a name that does not resolve is unreachable, not disallowed', async () => {
  const { getPolitely } = openFetcher({ guard: createAddressGuard([], noSuchName) });
  expect(await getPolitely('http://shop.test/')).toMatchObject(unreachable(/does not resolve/));
});
