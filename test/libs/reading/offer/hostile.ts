import { BUY, jsonLd, offer, page, product, tiles } from './pages.js';

const PRICE = '<p class="price">$40.00</p>';
const times = (count, write) => Array.from({ length: count }, (_, at) => write(at)).join('');
const after = (rest) => page(PRICE + BUY, { after: `<p>${'Brews four cups. '.repeat(20)}</p>${rest}` });
const section = (at) =>
  `<section class="review review-${at}"><h3><a href="/reviews/${at}">A fine pot</a></h3><p class="text">It pours well, and keeps the tea warm for most of an <em>afternoon</em>.</p><img src="/photos/${at}.jpg" alt="The pot on a table"></section>`;
const unpriced = (script) => page(`${BUY}<script>${script}</script>`);

/** Pages that repeat one thing `count` times, with the price that each has. */
export const HOSTILE = {
  'ordinary sections': [(count) => after(times(count / 2, section)), '40.00'],
  prices: [(count) => after(times(count, (at) => `<p>$${at + 1}.50</p>`)), '40.00'],
  'prices on one line': [(count) => after(times(count, (at) => `<b>$${at + 1}.50</b> `)), '40.00'],
  tiles: [(count) => after(tiles(...Array(Math.ceil(count / 5)).fill('$5.00'))), '40.00'],
  'nested elements': [(count) => page(`${'<div>'.repeat(count / 5)}${PRICE}${BUY}`), '40.00'],
  'nested prices': [(count) => after('<div class="price">$1.50'.repeat(count / 5)), '40.00'],
  'nested items': [
    (count) =>
      after(
        '<div itemscope itemprop="isRelatedTo" itemtype="Product"><i itemprop="name">x</i>'.repeat(count / 5),
      ),
    '40.00',
  ],
  headings: [(count) => after('<h1>Teapot Luna</h1>'.repeat(count)), '40.00'],
  buttons: [(count) => after(BUY.repeat(count)), '40.00'],
  options: [(count) => after(`<select>${'<option selected>a $1.50'.repeat(count)}</select>`), '40.00'],
  'style rules': [
    (count) =>
      after(
        `<style>${times(count, (at) => `.a${at} .b{display:none}`)}</style>${'<i class="b">x</i>'.repeat(count)}`,
      ),
    '40.00',
  ],
  'inline words': [(count) => after('<i>a</i>'.repeat(count * 4)), '40.00'],
  digits: [(count) => after('1'.repeat(count * 10)), '40.00'],
  spaces: [(count) => after(`<p>1${' '.repeat(count * 10)}x</p>`), '40.00'],
  offers: [(count) => after(product(Array.from({ length: count }, (_, at) => offer(at + 1)))), '40.00'],
  'declared products': [
    (count) =>
      after(
        jsonLd(
          Array.from({ length: count }, (_, at) => ({
            '@type': 'Product',
            name: `Cup ${at}`,
            offers: offer(5),
          })),
        ),
      ),
    '40.00',
  ],
  'references to one offer': [
    (count) =>
      after(
        jsonLd([
          {
            '@id': 'a',
            name: 'a',
            offers: Array(count / 50).fill({ '@id': 'a' }),
            hasVariant: Array(count / 50).fill({ '@id': 'a' }),
            priceSpecification: Array(count / 50).fill({ '@id': 'a' }),
            price: 5,
          },
        ]),
      ),
    '40.00',
  ],
  'nested JSON': [
    (count) =>
      after(`<script type="application/ld+json">${'{"offers":'.repeat(count)}1${'}'.repeat(count)}</script>`),
    '40.00',
  ],
  'broken JSON-LD': [
    (count) =>
      after(
        `<script type="application/ld+json">{"offers":${'"a" "b {'.repeat(5000)}}</script>`.repeat(
          count / 1000,
        ),
      ),
    '40.00',
  ],
  'broken state': [(count) => unpriced(`x={price:${'"a" b,'.repeat(5000)}};`.repeat(count / 1000)), null],
  'unclosed state': [(count) => unpriced('x={price:'.repeat(count)), null],
  'unclosed comments': [(count) => page(PRICE + BUY + '<!--<script <input <meta '.repeat(count)), '40.00'],
};
