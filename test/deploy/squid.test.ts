import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:https';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { createAddressGuard, createPoster } from '#reading/fetch';
import { ok, openFetcher, page, reply, serve, unreachable } from '../libs/reading/fetch/loopback.js';
import { runCommand } from '../support/command.js';
import { productPage } from '../support/shop.js';
import { describeWith } from './programs.js';
import { freeAddress, PEM, PEM_PATH, startServer } from './servers.js';

const [open, locked, secure] = [await freeAddress(), await freeAddress(), await freeAddress()];

// It caches by the rule that squid ships with, and reaches nothing but loopback.
const CONFIG = `
http_port ${open} name=open
http_port ${locked}
https_port ${secure} tls-cert=DIR/tls.pem
auth_param basic program /usr/lib/squid/basic_ncsa_auth DIR/passwords
acl open myportname open
acl known proxy_auth REQUIRED
acl loopback dst -n 127.0.0.1
acl banned urlpath_regex banned
http_access deny !loopback
http_access deny banned
http_access allow open
http_access allow known
refresh_pattern . 0 20% 4320
visible_hostname squid.test
dns_nameservers 127.0.0.1
udp_incoming_address 127.0.0.1
pinger_enable off
pid_filename none
access_log none
cache_log /dev/null
max_filedescriptors 1024
shutdown_lifetime 0 seconds
`;

async function checkOverTls(proxy: string) {
  const shop = createServer({ key: PEM, cert: PEM }, (request, response) =>
    response.writeHead(request.headers['proxy-authorization'] ? 400 : 200).end(productPage('12.50')),
  );
  await once(shop.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => shop.close().closeAllConnections());
  const { stdout } = await runCommand(['check', '--json', `https://127.0.0.1:${shop.address().port}/cake`], {
    PRICEWATCH_ALLOW_PRIVATE: '127.0.0.1/32',
    PRICEWATCH_SHOP_RATE: '100',
    NODE_EXTRA_CA_CERTS: PEM_PATH,
    HTTPS_PROXY: proxy,
  });
  return JSON.parse(stdout);
}

describeWith('squid', 'Through squid', () => {
  let squid;
  beforeAll(async () => {
    const passwords = `me:${createHash('md5').update('p@ss').digest('hex')}\n`;
    squid = await startServer('squid', {
      args: ['-N', '-d', '1', '-n', `test${process.pid}`, '-f', 'DIR/squid.conf'],
      files: { 'squid.conf': CONFIG, 'tls.pem': PEM, passwords },
      ready: /Accepting HTTPS/,
    });
  });
  afterAll(() => squid?.stop());
  const proxy = `http://${open}`;

  test.each([
    ['without a password', proxy],
    ['with a password', `http://me:p%40ss@${locked}`],
    ['with a password, over TLS to the proxy', `https://me:p%40ss@${secure}`],
  ])('an HTTPS page is read %s', async (_, url) => {
    expect(await checkOverTls(url)).toMatchObject({ status: 'ok', price: '12.50' });
  });

  test.each(['http', 'https'])('a wrong password is named as the cause for an %s page', async (scheme) => {
    const { host } = await serve({});
    expect(await openFetcher().get(`${scheme}://${host}`, { proxy: `http://me:no@${locked}` })).toMatchObject(
      unreachable(/proxy answered HTTP 407. Check its user name and password/),
    );
  });

  test('a page comes from the shop, not from the cache', async () => {
    const headers = { 'last-modified': new Date(0).toUTCString() };
    const routes = { '/cake': ok('100.00', headers) };
    const { origin } = await serve(routes);
    const { get } = openFetcher();
    expect(await get(`${origin}/cake`, { proxy })).toMatchObject(page('100.00'));
    routes['/cake'] = ok('80.00', headers);
    expect(await get(`${origin}/cake`, { proxy })).toMatchObject(page('80.00'));
  });

  test('its own refusal is not taken for the shop’s', async () => {
    const { origin } = await serve({ '/wall': reply(403) });
    const { get } = openFetcher();
    expect(await get(`${origin}/banned`, { proxy })).toMatchObject(unreachable(/proxy answered HTTP 403/));
    expect(await get(`${origin}/wall`, { proxy })).toMatchObject({ kind: 'page', httpStatus: 403 });
  });

  test('nor for a chat’s, whose 403 would disable the webhook', async () => {
    const { origin } = await serve({ '/topic': ok() });
    const poster = createPoster({
      guard: createAddressGuard(['127.0.0.1']),
      environment: { HTTP_PROXY: proxy },
    });
    onTestFinished(poster.close);
    const post = (path) => poster.post(`${origin}${path}`, { headers: {}, body: 'A drop' }, new Date());
    expect(await post('/topic')).toMatchObject({ status: 200 });
    expect(await post('/banned')).toMatchObject({ status: null, fault: expect.stringMatching(/proxy.*403/) });
  });
});
