import { expect, test } from 'vitest';
import { createAddressGuard } from '#reading/fetch';
import { readProxyEnvironment } from '../../../../libs/reading/fetch/environment-proxy.js';
import { startProxy } from '../../../support/proxy.js';
import { disallowed, ok, openFetcher, page, redirect, serve } from './loopback.js';

const proxyFor = (environment, url) => readProxyEnvironment(environment)(new URL(url));
const unresolved = () => Promise.reject(Object.assign(new Error('unknown'), { code: 'ENOTFOUND' }));

test.each([
  ['KEY:@', 'KEY:'],
  ['KEY@', 'KEY:'],
  [':secret@', ':secret'],
  ['me:p%40ss%@', 'me:p@ss%'],
  ['', null],
])('a proxy at "%s" gets the credentials %j', async (userinfo, credentials) => {
  const shop = await serve({ '/': ok() });
  const { host, seen } = await startProxy(shop.port);
  await openFetcher().get(shop.origin, { proxy: `http://${userinfo}${host}` });
  expect(seen).toEqual([{ target: `${shop.origin}/`, credentials }]);
});

test('each scheme has its own variable, and lower case goes first', () => {
  const environment = { HTTPS_PROXY: 'http://upper:1', https_proxy: 'lower:3128' };
  expect(proxyFor(environment, 'https://shop.example')).toBe('http://lower:3128/');
  expect(proxyFor(environment, 'http://shop.example')).toBeNull();
});

test.each([
  ['Shop.example', 'https://www.shop.example', 'https://myshop.example'],
  ['a.example, .shop.example', 'https://shop.example', 'https://b.example'],
  ['*.shop.example:443', 'https://www.shop.example', 'https://www.shop.example:8443'],
  ['käse.example', 'https://käse.example', 'https://kase.example'],
  ['10.0.0.0/8 1.2.3.4/99 <local>', 'https://10.1.2.3', 'https://1.2.3.4'],
  ['10.0.0.1:8443', 'https://10.0.0.1:8443', 'https://10.0.0.1'],
  ['::1', 'https://[::1]', 'https://[::2]'],
  ['[::1]:8443', 'https://[::1]:8443', 'https://[::1]'],
])('NO_PROXY=%s covers %s but not %s', (NO_PROXY, direct, proxied) => {
  const environment = { HTTPS_PROXY: 'http://proxy', NO_PROXY };
  expect([direct, proxied].map((url) => proxyFor(environment, url))).toEqual([null, 'http://proxy/']);
  expect(proxyFor({ ...environment, no_proxy: '*' }, proxied)).toBeNull();
});

test('a variable that names no HTTP proxy is an error that does not quote it', () => {
  expect(() => readProxyEnvironment({ https_proxy: 'socks5://me:hunter2@proxy' })).toThrow(
    /^HTTPS_PROXY must be the URL of an http:\/\/ or https:\/\/ proxy\.$/,
  );
});

test("a profile's proxy goes before the environment's, whatever NO_PROXY says", async () => {
  const shop = await serve({ '/': ok() });
  const [general, own] = await Promise.all([startProxy(shop.port), startProxy(shop.port)]);
  for (const NO_PROXY of ['', '*']) {
    const { get } = openFetcher({ environment: { HTTP_PROXY: general.host, NO_PROXY } });
    expect(await get(shop.origin)).toMatchObject(page());
    expect(await get(shop.origin, { proxy: `http://${own.host}` })).toMatchObject(page());
  }
  expect([general.seen.length, own.seen.length]).toEqual([1, 2]);
});

test("the environment's proxy may be private, but nothing private is asked of it or reached by its name", async () => {
  const routes = { '/': ok() };
  const shop = await serve(routes);
  routes['/moved'] = redirect(shop.origin);
  const { host, seen } = await startProxy(shop.port);
  const resolve = async (name) =>
    name === 'inner.example' ? [{ address: '127.0.0.1', family: 4 }] : unresolved();
  const { get } = openFetcher({ guard: createAddressGuard([], resolve), environment: { HTTP_PROXY: host } });

  expect(await get('http://shop.example/')).toMatchObject(page());
  for (const url of ['http://shop.example/moved', 'http://inner.example/', shop.origin, `http://${host}`])
    expect(await get(url)).toMatchObject(disallowed(/not a public address/));
  for (const url of ['http://wiki/', 'http://wiki.internal./'])
    expect(await get(url)).toMatchObject(disallowed(/not a public name/));
  expect(await get('http://shop.example/', { proxy: `http://${host}` })).toMatchObject(
    disallowed(/not a public address/),
  );
  expect(seen.map(({ target }) => target)).toEqual(['http://shop.example/', 'http://shop.example/moved']);
});
