import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { explainOffer, extractOffer } from '#reading/offer';
import { matchesPattern } from '#reading/page';
import { readFromScratch } from '../../../support/scratch.js';
import { HOSTILE } from './hostile.js';
import { BUY, jsonLd, page, SHOP_URL } from './pages.js';

test.each(Object.entries(HOSTILE))('reads a page of very many %s', (name, [write, price]) => {
  const count = /^(?:prices|nested elements)$/.test(name) ? 50_000 : 5000;
  expect(readFromScratch(Buffer.from(write(count)), { url: SHOP_URL }).offer.price).toBe(price);
});

test.each([
  ['x'.repeat(33 * 1024 * 1024), /larger than the limit of 32 MiB/],
  ['<div>'.repeat(200_000), /nests elements deeper than 4999/],
])('refuses a page past a limit, and says which (%#)', (html, reason) => {
  const { offer, explanation } = explainOffer(html);
  expect(offer.status).toBe('no-price');
  expect(explanation.reason).toMatch(reason);
});

describe('any input gives an offer', () => {
  const settings = { seed: 7, numRuns: 400 };
  const pieces = fc.constantFrom(
    ...`<h1>|</h1>|<div>|</div>|<s>|<sup>|</sup>|<p class="price">|<a href="/x">|<a href="//[">|</a>|<img>|<select><option selected>|<label><input type=radio>|<table><td>|<!--|-->|<script>|</script>|<style>.price{display:none}</style>|<div itemscope itemtype=Product>|<i itemprop=price>|<i itemprop=constructor>|<meta property="og:price:amount" content="1e9">|<html lang="x-">|${BUY}|$|€|kr|1|99|1.299|,|.|-| |٣|円|Sold out|was|Teapot|{"|<|\ud800`.split(
      '|',
    ),
  );
  const soup = fc.array(pieces, { maxLength: 60, size: 'max' }).map((parts) => parts.join(''));
  const keys = fc.constantFrom(
    ...'@type @id name offers price prices variants hasVariant priceSpecification url image sku currency handle compare_at_price product value precision __proto__'.split(
      ' ',
    ),
  );
  const data = fc.anything({
    key: keys,
    maxDepth: 4,
    values: [fc.constantFrom('Product', 'Teapot Luna', '12.5', '', '-1', 'USD', null, true), fc.double()],
  });
  const url = fc.constantFrom(
    undefined,
    SHOP_URL,
    'not a url',
    'https://www.amazon.de/dp/B000000001?a=%#%',
    'https://a.zz/products/%E0?variant=1',
  );

  function check(bytes, options) {
    const { offer, pattern } = readFromScratch(bytes, options);
    if (offer.status === 'ok') expect(offer.price).toMatch(/^(?!0+(?:\.0+)?$)\d+(?:\.\d+)?$/);
    else expect(offer.price).toBeNull();
    if (pattern) expect(matchesPattern(pattern, bytes)).toBe(true);
  }

  test('bytes', () => {
    fc.assert(
      fc.property(fc.uint8Array(), fc.string(), (bytes, charset) =>
        check(Buffer.from(bytes), { contentType: `text/html;charset=${charset}` }),
      ),
      settings,
    );
  });

  test('tag soup', () => {
    fc.assert(
      fc.property(soup, url, (html, url) => check(Buffer.from(html), { url })),
      settings,
    );
  });

  test('data', () => {
    const carriers = [
      jsonLd,
      (value) => page(`<script>a=${JSON.stringify(value)}</script>`),
      (value) => JSON.stringify(value) ?? '',
      (value) =>
        `<script id="__NUXT_DATA__" type="application/json">${JSON.stringify(['price', value])}</script>`,
    ];
    fc.assert(
      fc.property(data, fc.constantFrom(...carriers), url, (value, carry, url) =>
        check(Buffer.from(carry(value)), { url }),
      ),
      settings,
    );
  });

  test('a pattern that still matches after a random edit means the same offer', () => {
    const html = page(`<p class="price">$40.00</p><p>SKU: TL-1</p>${BUY}`, {
      after: `<p>${'Brews four cups. '.repeat(30)}</p><p>About us</p>`,
    });
    const { offer, pattern } = readFromScratch(Buffer.from(html), { url: SHOP_URL });
    const edits = fc.tuple(fc.nat(html.length), fc.nat(8), fc.array(pieces, { maxLength: 4 }));
    fc.assert(
      fc.property(edits, ([at, removed, added]) => {
        const edited = Buffer.from(html.slice(0, at) + added.join('') + html.slice(at + removed));
        if (matchesPattern(pattern, edited)) expect(extractOffer(edited, { url: SHOP_URL })).toEqual(offer);
      }),
      { ...settings, numRuns: 3000 },
    );
  });
});
