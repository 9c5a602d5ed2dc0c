import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonicalUrl, MAX_URL_LENGTH, requestUrl, withoutParameters } from '#base/urls';

test.each([
  [' \ufeffHTTPS://Shop.Example:443/a/../Cake\u00a0\r\n', 'https://shop.example/Cake'],
  ['http://shop.example', 'http://shop.example/'],
  ['https://bücher.example/käse', 'https://xn--bcher-kva.example/k%C3%A4se'],
])('%j is spelled %s', (text, canonical) => {
  expect(canonicalUrl(text)).toBe(canonical);
});

test('a host with an umlaut is still accepted once the code has run hot', () => {
  const spellings = new Set(Array.from({ length: 50_000 }, () => canonicalUrl('https://bücher.example/')));
  expect([...spellings]).toEqual(['https://xn--bcher-kva.example/']);
});

test.each([
  ['?utm_source=mail&UTM_Medium=x&gclid=1&fbclid=2&srsltid=3', ''],
  ['?variant=7&_pos=1&_sid=a&_ss=r#size=m', '?variant=7#size=m'],
  ['?ref=AB12&source=outlet&tag=red', '?ref=AB12&source=outlet&tag=red'],
  ['?size=m&colour=red', '?colour=red&size=m'],
  ['?b=2&a=9&b=1', '?a=9&b=2&b=1'],
  ['?a=x%20y&b=x+y&c=%e4&d=&e=1,2;3/4', '?a=x%20y&b=x+y&c=%e4&d=&e=1,2;3/4'],
  ['?product/7&colour=red', '?product/7&colour=red'],
  ['?&&a=1&', '?a=1'],
  ['?#', ''],
  ['#/colour-red?b=1&a=2', '#/colour-red?b=1&a=2'],
])('%s becomes %j', (tail, canonical) => {
  expect(canonicalUrl(`https://shop.example/p${tail}`)).toBe(`https://shop.example/p${canonical}`);
});

test.each([
  ['  ', /empty/],
  ['shop.example/cake', /must start with http/],
  ['ftp://shop.example/', /must start with http/],
  ['javascript:alert(1)', /must start with http/],
  ['https://', /no valid host/],
  ['https://shop.example:99999/', /no valid host name or port/],
  ['https://a.example/\nhttps://b.example/', /line break/],
  ['https://me:hunter2@shop.example/', /^The URL must not hold a user name or password\.$/],
])('%j is refused', (text, cause) => {
  expect(() => canonicalUrl(text)).toThrow(cause);
});

test('a request keeps the parameters as they were given, but for those that are named', () => {
  const url = 'https://shop.example/p?z=1&utm_source=mail&&a=x%20y+z&sig=%e4#size=m';
  expect(requestUrl(` ${url}\n`)).toBe(url);
  expect(withoutParameters(url, ['utm_source'])).toBe(url.replace('utm_source=mail&', ''));
});

test('the length limit holds as typed and as encoded', () => {
  const longest = 'https://shop.example/'.padEnd(MAX_URL_LENGTH, 'a');
  expect(canonicalUrl(longest)).toBe(longest);
  expect(() => canonicalUrl(`${longest}a`)).toThrow('the limit is 4096');
  expect(() => canonicalUrl(`https://shop.example/${'€'.repeat(500)}`)).toThrow('the limit is 4096');
});

test('a canonical URL is its own canonical URL', () => {
  const tail = fc.string({ unit: fc.constantFrom(...'ab=&?#%/. +é\\', 'utm_x', '%2e'), maxLength: 30 });
  fc.assert(
    fc.property(tail, (text) => {
      const once = canonicalUrl(`https://shop.example/${text}`);
      expect(canonicalUrl(once)).toBe(once);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('the order of differently named parameters makes no other page', () => {
  const pairs = ['id=7', 'id2=1', 'Size=m', 'size=l', 'print', 'amp', 'utm_id=1'];
  const urlOf = (order) => canonicalUrl(`https://shop.example/?${order.join('&')}`);
  fc.assert(
    fc.property(fc.shuffledSubarray(pairs, { minLength: pairs.length }), (order) => {
      expect(urlOf(order)).toBe(urlOf(pairs));
    }),
    { seed: 1 },
  );
});
