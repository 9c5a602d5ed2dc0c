import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileRules, crawlDelayMsOf, ownRulesOf } from '../../../../libs/reading/fetch/robots-rules.js';

const origin = 'https://shop.example';
const allows = (file, path) => compileRules(ownRulesOf(Buffer.from(file)))(new URL(origin + path));

test.each([
  ['User-agent: *\nDisallow: /a\nAllow: /a/b', '/a/b', '/a/c'],
  ['\ufeffUSER-AGENT : * # all\r\n\r\n  disallow:/a # old\r', '/b', '/a'],
  ['User-agent: *\nDisallow: /*?sort=\nDisallow: /*.pdf$', '/a.pdf?x', '/a?sort=up'],
  ['User-agent: *\nDisallow: /käse', '/kase', '/käse'],
  ['User-agent: *\nDisallow: /\n\nUser-agent: PriceWatch/1.0\nDisallow: /a', '/b', '/a'],
  ['User-agent: pricewatch\nUser-agent: x\nDisallow: /a\nUser-agent: y\nDisallow: /b', '/b', '/a'],
  [
    'User-agent: *\nDisallow: /a\nUser-agent: pricewatcher\nDisallow: /\nUser-agent: *\nDisallow: /c',
    '/b',
    '/c',
  ],
  ['User-agent: *\nSitemap: /map\nDisallow: /a\nUser-agent: x\nDisallow: /', '/b', '/a'],
  ['User-agent: *\nDisallow: /a\nAllow: /a\nDisallow: /b$', '/a', '/b'],
  ['User-agent: *\nDisallow: /b$\nDisallow: /a*a$', '/b/', '/aa'],
  ['User-agent: *\nDisallow: /a*a$', '/a', '/aba'],
  ['User-agent: *\nDisallow: /%7Ea%2fb', '/~a/b', '/~%61%2Fb'],
  ['User-agent: *\nDisallow: /a-%2A.html', '/a-b.html', '/a-*.html'],
  ['User-agent: *\nDisallow: /a-%2a', '/a-', '/a-%2A'],
  ['User-agent: *\nDisallow: /a-%24', '/a-', '/a-$b'],
  ['User-agent: *\nDisallow: /a$b', '/a', '/a%24b'],
  ['User-agent: *\nDisallow: /a*$$', '/ab', '/a*$'],
  ['Disallow: /b\nUser-agent: *\nDisallow: /a', '/b', '/a'],
])('%j allows %s but not %s', (file, allowed, forbidden) => {
  expect(allows(file, allowed)).toBe(true);
  expect(allows(file, forbidden)).toBe(false);
});

test.each([
  'User-agent: pricewatch\nDisallow:\nUser-agent: *\nDisallow: /',
  'User-agent: *\nCrawl-delay: 5\nUser-agent: x\nDisallow: /',
])('%j allows everything', (file) => {
  expect(allows(file, '/a')).toBe(true);
});

test.each([
  ['Crawl-delay: 2.5 # seconds', 2500],
  ['Crawl-delay: 3\ncrawl-delay : 1', 3000],
  ['Crawl-delay: 86400', 60_000],
  ['Crawl-delay: -1\nCrawl-delay: soon\nCrawl-delay:', 0],
  ['Crawl-delay: 9\nUser-agent: pricewatch\nCrawl-delay: 1', 1000],
  ['Allow: /\nUser-agent: other\nCrawl-delay: 9', 0],
])('%j is a delay of %i ms', (lines, delayMs) => {
  expect(crawlDelayMsOf(ownRulesOf(Buffer.from(`User-agent: *\n${lines}`)))).toBe(delayMs);
});

test('the file is read up to the last whole line of its first 500 KiB', () => {
  const start = 'User-agent: *\nDisallow: /a\n#'.padEnd(500 * 1024 - '\nDisallow: /'.length, '-');
  const file = `${start}\nDisallow: /b\nDisallow: /c\n`;
  expect(['/a', '/b', '/c'].map((path) => allows(file, path))).toEqual([false, true, true]);
});

test('rules are kept once, however many agents they name', () => {
  const file = 'User-agent: *\n'.repeat(15_000) + 'Disallow: /a\n'.repeat(15_000);
  expect(ownRulesOf(Buffer.from(file)).split('\n')).toHaveLength(15_001);
  expect(allows(file, '/a')).toBe(false);
});

test('wildcards match as the same regular expression does', () => {
  const word = (letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 6 });
  fc.assert(
    fc.property(word('ab*'), fc.constantFrom('', '$'), word('ab'), (pattern, end, path) => {
      const expression = new RegExp(`^${pattern.replaceAll('*', '.*')}${end}`);
      expect(allows(`User-agent: *\nDisallow: /${pattern}${end}`, `/${path}`)).toBe(!expression.test(path));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('wildcard rules past the 2,000th are ignored, plain ones are not', () => {
  const file = `User-agent: *\n${'Disallow: /*x\n'.repeat(1999)}Disallow: /*a\nDisallow: /*b\nDisallow: /c`;
  expect(['/a', '/b', '/c'].map((path) => allows(file, path))).toEqual([false, true, false]);
});
