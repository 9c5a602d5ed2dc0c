import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTcpServer } from 'node:net';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { createBrowser, findBrowser } from '#reading/browser';
import { createAddressGuard, createLocalPace, createPageFetcher } from '#reading/fetch';
import { describeWith } from '../../../deploy/programs.js';
import { json, shellOf } from '../../../support/script-shop/shop.js';
import { startShop } from '../../../support/shop.js';
import { until } from '../../../support/until.js';

test('a setting that names no program is refused, and "off" finds none', () => {
  expect(() => findBrowser('/no/such/chrome', process.env.PATH)).toThrow(/PRICEWATCH_BROWSER must be/);
  expect(findBrowser('off', process.env.PATH)).toBeNull();
});

test('a public page may not reach into an allowed private network, and a private one may', async () => {
  const resolve = async (name) => [
    { address: name === 'shop.example' ? '93.184.216.34' : '10.0.0.5', family: 4 },
  ];
  const guard = createAddressGuard(['10.0.0.0/8'], resolve);
  const inner = new URL('http://wiki.corp/');
  expect(await guard.refusalForScript(inner, new URL('https://shop.example/p'))).toMatch(
    /not a public address/,
  );
  expect(await guard.refusalForScript(inner, new URL('http://staging.corp/p'))).toBeNull();
});

describeWith('chromium', 'The browser', () => {
  const network = createPageFetcher({ guard: createAddressGuard(['127.0.0.1/32']), retries: 0 });
  const browserWith = (terms = {}) =>
    createBrowser({
      program: findBrowser(undefined, process.env.PATH),
      network,
      timeoutMs: 20_000,
      warn: () => null,
      ...terms,
    });
  const shared = browserWith();
  afterAll(() => Promise.all([shared.close(), network.close()]));

  async function shopWith(pages) {
    const shop = await startShop(pages);
    onTestFinished(shop.close);
    return shop;
  }
  async function render(url, way = {}, browser = shared) {
    const options = { pace: createLocalPace(1000), ...way };
    return browser.render(url, await network.fetchPage(url, options), options);
  }
  const redirect = (location) => (_, response) => response.writeHead(302, { location }).end();

  test('reaches no address that the guard refuses, by any means', async () => {
    const reached = [];
    const tcp = createTcpServer((socket) => reached.push('tcp') && socket.destroy()).listen(0, '127.0.0.2');
    await once(tcp, 'listening');
    const { port } = tcp.address();
    const udp = createSocket('udp4', () => reached.push('udp')).bind(port, '127.0.0.2');
    onTestFinished(() => void [tcp, udp].map((one) => one.close()));
    const host = `127.0.0.2:${port}`;
    const shop = await shopWith({
      '/away': redirect(`http://${host}/`),
      '/p': shellOf(
        `const url = 'http://${host}/';
        const ended = (one) => new Promise((resolve) => { one.onerror = one.onclose = one.onmessage = resolve; });
        const inWorker = (code) => ended(new Worker(URL.createObjectURL(new Blob([code], { type: 'text/javascript' }))));
        const peer = new RTCPeerConnection({ iceServers: [{ urls: ['stun:${host}', 'turn:${host}?transport=tcp'], username: 'a', credential: 'b' }] });
        peer.createDataChannel('');
        await peer.setLocalDescription();
        navigator.sendBeacon(url, 'a');
        window.open(url);
        const tries = await Promise.allSettled([
          fetch(url), fetch('/away'), import(url), ended(new WebSocket('ws://${host}/')), ended(new EventSource(url)),
          inWorker('new WebSocket("ws://${host}/").onerror = () => postMessage(0)'),
          inWorker('fetch("' + url + '").catch(() => postMessage(0))'),
          (async () => new WebTransport('https://${host}/').ready)(),
        ]);
        setTimeout(() => show(tries.length), 500);`,
        `<main></main><iframe src="http://${host}/"></iframe><link rel="preconnect" href="http://${host}"><link rel="stylesheet" href="/away">`,
      ),
      '/moved': shellOf(`location.href = '/away'`),
    });
    expect((await render(`${shop.origin}/p`)).html).toContain('$8.00');
    expect((await render(`${shop.origin}/moved`)).flaw).toMatchObject({ status: 'disallowed' });
    expect(reached).toEqual([]);
  });

  test("takes the shop's turn for pages and data, keeps to robots.txt, and loads no media", async () => {
    const shop = await shopWith({
      '/robots.txt': (_, response) => response.end('User-agent: *\nDisallow: /api/price'),
      '/p': shellOf(
        `await Promise.all([get('/old'), get('/b'), get('/b')]); show(30); await get('/api/price/1');`,
        `<main style="font-family:f;background:url(/bg.png)">a</main><style>@font-face{font-family:f;src:url(/f.woff2)}</style>
        <img src="/i.png"><video src="/v.mp4" autoplay></video><script src="/code.js"></script>`,
      ),
      '/old': redirect('/a'),
      '/a': json({}),
      '/b': json({}),
    });
    const local = createLocalPace(1000);
    let turns = 0;
    const { flaw } = await render(`${shop.origin}/p`, {
      pace: { ...local, turn: (name) => local.turn(name).then(() => void turns++) },
    });
    expect(shop.requests.map(({ path }) => path).sort()).toEqual(['/a', '/b', '/code.js', '/old', '/p']);
    // All but the script, and robots.txt.
    expect(turns).toBe(5);
    expect(flaw).toMatchObject({ status: 'disallowed', reason: expect.stringContaining('robots.txt') });
  });

  test("sends the caller's secrets to the shop alone, names itself, and keeps nothing for the next page", async () => {
    const other = await shopWith({});
    const shop = await shopWith({
      '/p': shellOf(`await Promise.allSettled([fetch('/own'), fetch('/away'), fetch('${other.origin}/direct')]);
        show(localStorage.length + Number(document.cookie === 'country=DE')); localStorage.seen = 1; document.cookie = 'seen=1';`),
      '/away': redirect(`${other.origin}/led`),
    });
    for (const _ of [1, 2])
      expect(
        (
          await render(`${shop.origin}/p`, {
            headers: { 'x-key': 'secret', cookie: 'member=secret; country=DE' },
          })
        ).html,
      ).toContain('$1.00');
    expect(shop.requests.find(({ path }) => path === '/own').headers).toMatchObject({
      'x-key': 'secret',
      cookie: 'member=secret; country=DE',
      'user-agent': expect.stringMatching(/^pricewatch\//),
    });
    expect(other.requests).toHaveLength(4);
    expect(JSON.stringify(other.requests)).not.toContain('secret');
  });

  test('comes to an end with a page that polls', async () => {
    const page = shellOf(`show(7); setInterval(() => fetch('/stock?_=' + Date.now()), 30);`);
    const shop = await shopWith(new Proxy({}, { get: (_, path) => (path === '/p/1' ? page : json({})) }));
    expect(await render(`${shop.origin}/p/1`)).toMatchObject({
      html: expect.stringContaining('$7.00'),
      flaw: null,
    });
    expect(shop.requests).toHaveLength(2);
  });

  test('relays a socket to an address that is allowed', async () => {
    const server = createServer((_, response) => response.writeHead(404).end())
      .listen(0, '127.0.0.1')
      .unref();
    server.on('upgrade', ({ headers }, socket) => {
      const accept = createHash('sha1')
        .update(`${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`)
        .digest('base64');
      socket
        .unref()
        .write(
          `HTTP/1.1 101 Switching\r\nupgrade: websocket\r\nconnection: upgrade\r\nsec-websocket-accept: ${accept}\r\n\r\n`,
        );
      socket.once('data', () => socket.end(Buffer.from('\x81\x0c{"price":42}', 'latin1')));
    });
    await once(server, 'listening');
    const shop = await shopWith({
      '/p': shellOf(`const socket = new WebSocket('ws://127.0.0.1:${server.address().port}/live');
        socket.onopen = () => socket.send('kettle'); socket.onmessage = ({ data }) => show(JSON.parse(data).price);`),
    });
    expect(await render(`${shop.origin}/p`)).toMatchObject({
      html: expect.stringContaining('$42.00'),
      heard: '{"price":42}\n',
    });
  });

  test.each(['location.reload()', "location.search = 'i=1'"])(
    "does not pass a shop's test for browsers: %s",
    async (next) => {
      const shop = await shopWith({
        '/p': (request, response) =>
          response
            .setHeader('content-type', 'text/html')
            .end(shellOf(request.headers.cookie ? 'show(9)' : `document.cookie = 'ok=1'; ${next};`)),
      });
      const { flaw, html } = await render(`${shop.origin}/p`);
      expect(flaw).toMatchObject({ status: 'blocked' });
      expect(html).not.toContain('$9.00');
      expect(shop.requests).toHaveLength(1);
    },
  );

  test('ends a page that loops or swells, and replaces a browser that hangs or dies', async () => {
    const shop = await shopWith({
      '/loops': shellOf('for (;;);'),
      '/swells': shellOf(
        'const all = []; for (;;) { all.push(new Uint8Array(2e7).fill(1)); await new Promise((go) => setTimeout(go, 20)); }',
      ),
      '/p': shellOf('show(5)'),
    });
    const childrenOf = () =>
      execFileSync('pgrep', ['-P', process.pid], { encoding: 'utf8' }).split('\n').filter(Boolean);
    const before = childrenOf();
    const terms = { timeoutMs: 1000, pageMb: 300 };
    const [hasty, patient] = [browserWith(terms), browserWith({ pageMb: 300 })];
    onTestFinished(() => Promise.all([hasty.close(), patient.close()]));
    expect((await render(`${shop.origin}/loops`, {}, hasty)).reason).toMatch(/not ready within 1 s/);
    const [own] = childrenOf().filter((pid) => !before.includes(pid));
    process.kill(-own, 'SIGSTOP');
    expect((await render(`${shop.origin}/p`, {}, hasty)).status).toBe('unreachable');
    await until('the hung browser to be ended', () => !childrenOf().includes(own));

    expect((await render(`${shop.origin}/swells`, {}, patient)).reason).toMatch(/more memory/);
    const [second] = childrenOf().filter((pid) => !before.includes(pid));
    shop.pages['/dies'] = shellOf(`await fetch('/kill')`);
    shop.pages['/kill'] = () => process.kill(-second, 'SIGKILL');
    expect((await render(`${shop.origin}/dies`, {}, patient)).status).toBe('unreachable');
    expect((await render(`${shop.origin}/p`, {}, patient)).html).toContain('$5.00');
  });
});
