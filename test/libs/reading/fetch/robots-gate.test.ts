import { expect, onTestFinished, test, vi } from 'vitest';
import {
  disallowed,
  inTurn,
  ok,
  openFetcher,
  page,
  recordingPace,
  redirect,
  reply,
  reset,
  serve,
  unreachable,
} from './loopback.js';

const rules = ok('User-agent: *\nDisallow: /private');
const forbidden = disallowed(/robots\.txt of .* disallows/);

function mapCache() {
  const texts = new Map();
  return {
    texts,
    get: async (origin) => texts.get(origin) ?? null,
    set: async (origin, text) => void texts.set(origin, text),
  };
}

test('robots.txt is fetched once, and binds every hop unless it is overridden', async () => {
  const shop = await serve({
    '/robots.txt': rules,
    '/': ok(),
    '/moved': redirect('/private'),
    '/private': ok(),
  });
  const { getPolitely, get } = openFetcher();
  const results = await Promise.all(
    ['/', '/private', '/moved'].map((path) => getPolitely(shop.origin + path)),
  );
  expect(results).toMatchObject([page(), forbidden, forbidden]);
  expect(shop.paths().sort()).toEqual(['/', '/moved', '/robots.txt']);
  expect(await get(`${shop.origin}/private`)).toMatchObject(page());
});

test("a hop to another origin is judged by that origin's file, itself behind a redirect", async () => {
  const other = await serve({ '/robots.txt': redirect('/rules'), '/rules': rules });
  const shop = await serve({ '/': redirect(`${other.origin}/private`) });
  expect(await openFetcher().getPolitely(shop.origin)).toMatchObject(forbidden);
});

test.each([
  ['401', reply(401), 1],
  ['403', reply(403, {}, 'User-agent: *\nDisallow: /'), 1],
  ['a redirect loop', redirect('/robots.txt'), 1],
  ['a web page', ok('<html>Not found</html>'), 1],
  ['429', reply(429), 0],
])('%s for robots.txt allows everything', async (_, listener, sharedEntries) => {
  const shop = await serve({ '/robots.txt': listener, '/': ok() });
  const robotsCache = mapCache();
  expect(await openFetcher({ robotsCache }).getPolitely(shop.origin)).toMatchObject(page());
  expect(robotsCache.texts.size).toBe(sharedEntries);
});

test.each([
  ['a 500', reply(500)],
  ['a reset', reset],
])('after %s for robots.txt, pages are unreachable for ten seconds', async (_, listener) => {
  const shop = await serve({ '/robots.txt': inTurn(listener, rules), '/': ok() });
  const robotsCache = mapCache();
  const { getPolitely } = openFetcher({ robotsCache, retries: 0 });
  expect(await getPolitely(shop.origin)).toMatchObject(unreachable(/robots\.txt/));
  expect(await getPolitely(shop.origin)).toMatchObject(unreachable(/robots\.txt/));
  expect(shop.paths()).toEqual(['/robots.txt']);
  expect(robotsCache.texts.size).toBe(0);

  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + 10_001);
  onTestFinished(() => clock.mockRestore());
  await expect.poll(() => getPolitely(shop.origin)).toMatchObject(page());
});

test("a pace's error reaches its own caller untouched, and nobody else", async () => {
  const shop = await serve({ '/robots.txt': rules, '/': ok() });
  const { getPolitely } = openFetcher();
  const later = new Error('not your turn');
  const pace = { ...recordingPace().pace, turn: () => Promise.reject(later) };
  const [impatient, patient] = await Promise.allSettled([
    getPolitely(shop.origin, { pace }),
    getPolitely(shop.origin),
  ]);
  expect(impatient.reason).toBe(later);
  expect(patient.value).toMatchObject(page());
  await expect(getPolitely(shop.origin, { pace })).rejects.toBe(later);
});

test('a second process takes the file from the shared cache', async () => {
  const shop = await serve({ '/robots.txt': rules });
  const robotsCache = mapCache();
  for (const { getPolitely } of [openFetcher({ robotsCache }), openFetcher({ robotsCache })])
    expect(await getPolitely(`${shop.origin}/private`)).toMatchObject(forbidden);
  expect(shop.paths()).toEqual(['/robots.txt']);
});

test("Crawl-delay is told to the pace before a page's turn, also from the shared cache", async () => {
  const shop = await serve({ '/robots.txt': ok('User-agent: *\nCrawl-delay: 7'), '/': ok() });
  const robotsCache = mapCache();
  const fetched = ['turn', 'sent', { kind: 'answered' }];
  for (const { getPolitely, log } of [openFetcher({ robotsCache }), openFetcher({ robotsCache })]) {
    await getPolitely(shop.origin);
    expect(log.slice(-4)).toEqual([{ kind: 'crawl-delay', delayMs: 7000 }, ...fetched]);
  }
});

test('a shared cache that fails is done without', async () => {
  const shop = await serve({ '/robots.txt': rules });
  const away = () => Promise.reject(new Error('away'));
  const { getPolitely } = openFetcher({ robotsCache: { get: away, set: away } });
  expect(await getPolitely(`${shop.origin}/private`)).toMatchObject(forbidden);
});
