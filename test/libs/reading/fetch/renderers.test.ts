import { json } from 'node:stream/consumers';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { createAddressGuard, createLocalPace, createPageFetcher } from '#reading/fetch';
import { listen, startShop } from '../../../support/shop.js';

const fetcher = createPageFetcher({ guard: createAddressGuard(['127.0.0.1/32']), retries: 0 });
afterAll(fetcher.close);

/** The fields of Browserless's /content that are of use here. It refuses any that it does not know. */
const browserless = z.strictObject({
  url: z.url(),
  setExtraHTTPHeaders: z.record(z.string(), z.string()).optional(),
  cookies: z.array(z.looseObject({ name: z.string(), value: z.string() })).optional(),
  gotoOptions: z.strictObject({ waitUntil: z.enum(['load', 'networkidle0', 'networkidle2']) }).optional(),
  rejectResourceTypes: z.array(z.enum(['image', 'font', 'media'])).optional(),
  rejectRequestPattern: z.array(z.string()).optional(),
  authenticate: z.strictObject({ username: z.string(), password: z.string() }).optional(),
});

/** Fetches a shop's `/p#red` through a service at `path`, which answers as `answer` says. */
async function through(path: string, answer, options = {}) {
  const shop = await startShop({
    '/robots.txt': (_, response) => response.end('User-agent: *\nDisallow: /private'),
  });
  const asked = [];
  const service = await listen(async (request, response) => {
    const body = await json(request);
    asked.push({ path: request.url, body });
    const [status, headers, text] = answer(body, shop.origin);
    response.writeHead(status, headers).end(text);
  });
  onTestFinished(() => void [shop, service].map((one) => one.close()));
  const reports = [];
  const pace = { ...createLocalPace(1000), report: async (_, { kind }) => void reports.push(kind) };
  const result = await fetcher.fetchPage(`${shop.origin}/p#red`, {
    pace,
    renderer: service.origin + path,
    ...options,
  });
  return { result, ...asked[0], origin: shop.origin, reports: reports.slice(1) };
}

test('Browserless gets only fields that it knows, and may take secrets to the shop alone', async () => {
  const headers = { cookie: 'country=DE; cart=a=b', 'x-key': 'secret' };
  const proxy = 'http://me:p%40ss@127.0.0.1:9';
  const direct = await through(
    '/chromium/content?token=t',
    (body) => [browserless.safeParse(body).success ? 200 : 400, {}, 'page'],
    { headers },
  );
  expect(direct.result).toMatchObject({
    kind: 'page',
    httpStatus: 200,
    contentType: 'text/html; charset=utf-8',
  });
  expect(direct.body.cookies).toMatchObject([
    { name: 'country', value: 'DE', url: direct.origin },
    { name: 'cart', value: 'a=b' },
  ]);
  expect(direct.body.setExtraHTTPHeaders).toEqual({
    'user-agent': expect.stringMatching(/^pricewatch/),
    'x-key': 'secret',
  });
  const isRejected = (url) => new RegExp(direct.body.rejectRequestPattern[0]).test(url);
  expect(
    [`${direct.origin}/api`, 'http://cdn.example/a.js', `${direct.origin}@cdn.example/`].map(isRejected),
  ).toEqual([false, true, true]);

  const proxied = await through('/content?token=t', () => [200, {}, 'page'], { proxy, ignoreRobots: true });
  expect(new URLSearchParams(proxied.path.split('?')[1]).get('--proxy-server')).toBe('http://127.0.0.1:9');
  expect(browserless.parse(proxied.body)).toMatchObject({
    authenticate: { username: 'me', password: 'p@ss' },
  });
  expect(proxied.body.rejectRequestPattern).toBeUndefined();
});

test("the shop's status and final URL are taken from a service's headers", async () => {
  const ending = (code, path) => (_, origin) => [
    200,
    { 'x-response-code': code, 'x-response-url': new URL(path, origin).href },
    'page',
  ];
  const gone = await through('/content', ending('404', '/search'));
  expect(gone.result).toMatchObject({ httpStatus: 404, url: `${gone.origin}/search#red` });
  expect((await through('/render', ending('429', '/p'))).reports).toEqual(['throttled']);
  for (const forbidden of ['/private/p', 'http://127.0.0.2:9/p'])
    expect((await through('/content', ending('200', forbidden))).result).toMatchObject({
      status: 'disallowed',
    });
});

test.each([429, 503])("a service's own %i does not pause the shop", async (status) => {
  const { result, reports } = await through('/content', () => [status, { 'retry-after': '600' }, '']);
  expect(result).toMatchObject({
    status: 'unreachable',
    reason: `The rendering service answered HTTP ${status}.`,
  });
  expect(reports).toEqual([]);
});

test('Splash is told to wait for scripts, and its JSON gives the status and the final URL', async () => {
  const html = await through('/render.html', () => [200, {}, 'page'], { headers: { cookie: 'a=b' } });
  expect(html.body).toMatchObject({
    url: `${html.origin}/p#red`,
    headers: { cookie: 'a=b' },
    wait: 2,
    images: 0,
  });
  expect((await through('/render.html?wait=5', () => [200, {}, 'page'])).body.wait).toBeUndefined();

  const history = [301, 410].map((status) => ({ response: { status } }));
  const { result, origin } = await through('/render.json', (body, origin) => [
    200,
    { 'content-type': 'application/json' },
    JSON.stringify({
      url: `${origin}/new`,
      ...(body.html && { html: '€' }),
      ...(body.history && { history }),
    }),
  ]);
  expect([result.httpStatus, result.url, result.body.toString()]).toEqual([410, `${origin}/new#red`, '€']);
  expect((await through('/render.json', () => [200, {}, '<html>'])).result.reason).toMatch(
    /something else than a page/,
  );
});
