import { describe, expect, test } from 'vitest';
import { OF_FRAGMENTS } from '../../../../libs/reading/offer/price/decide.js';
import { CHOOSING } from '../../../../libs/reading/offer/price/rules/choosing.js';
import { NO_OFFER } from '../../../../libs/reading/offer/price/rules/no-offer.js';
import { OF_CLAIMS } from '../../../../libs/reading/offer/price/rules/of-claims.js';
import { BUY, jsonLd, offer, page, product, read, SHOP_URL, tiles } from './pages.js';

const PRICE = '<p class="price">$40.00</p>';
const beside = (block) => page(`${block}${PRICE}${BUY}`);
const alone = (block) => page(block + BUY);
const sizes = (...prices) =>
  `<div>${prices.map((price) => `<div><p>Size</p><p>${price}</p></div>`).join('')}</div>`;
const plans = (cheaper, dearer, checked = 0) =>
  `<div>${[`${cheaper} $34.00`, `${dearer} $40.00`]
    .map(
      (label, at) =>
        `<label><input type="radio" name="plan" ${at === checked ? 'checked' : ''}>${label}</label>`,
    )
    .join('')}</div>`;
const namesOf = (rules) => rules.map(({ name }) => name).sort();
const variants = product([offer(25, { sku: 'small' }), offer(40, { sku: 'large' })]);

// For each rule: a page on which it discards an amount, that amount, and a page on which it must spare $40.00.
const DISCARDS = {
  zero: [beside('<p>$0.00</p>'), '0.00', alone('<p>$040.00</p>')],
  'other-product': [
    beside(tiles('$25.00', '$26.00')),
    '25.00',
    alone(`<a href="/brand/acme"><img src="a.png">Acme Ware</a>${PRICE}`),
  ],
  'alternative-to-sold-out': [
    page('<p>Sold out</p><p><a href="/p/kettle">Kettle</a> $25.00</p>'),
    '25.00',
    page(`<p>Sold out</p>${PRICE}`),
  ],
  advert: [beside('<div class="ad">Kettle $25.00</div>'), '25.00', alone(`<div class="add">${PRICE}</div>`)],
  cart: [
    page(PRICE, { before: '<div class="mini-cart">$25.00</div>' }),
    '25.00',
    alone(`<div class="add-to-cart-summary">${PRICE}</div>`),
  ],
  'site-chrome': [
    page(PRICE, { before: '<header>Mugs $25.00</header>' }),
    '25.00',
    alone(`<footer>${PRICE}</footer>`),
  ],
  'in-the-title': [
    page(PRICE, { name: 'Gift set worth $25.00 of tea' }),
    '25.00',
    '<h1>Teapot <b>$40.00</b></h1>',
  ],
  review: [
    beside('<div class="review-text">Paid $25.00</div>'),
    '25.00',
    alone(`<div class="price-and-reviews">${PRICE}</div>`),
  ],
  'option-not-chosen': [
    beside('<select><option>S $25.00</option></select>'),
    '25.00',
    alone('<select><option selected>M $40.00</option></select>'),
  ],
  'struck-through': [beside('<s>$25.00</s>'), '25.00', alone('<p class="no-strike">$40.00</p>')],
  'reference-price': [beside('<p>RRP $55.00</p>'), '55.00', alone('<p>Was $55.00, now $40.00</p>')],
  conversion: [beside('<p>Approx. €37.00</p>'), '37.00', alone('<p>Approx. 1 l: $40.00</p>')],
  saving: [beside('<p>You save $15.00</p>'), '15.00', alone('<p>Save 20% <b>$40.00</b></p>')],
  threshold: [beside('<p>A gift if you spend $75.00</p>'), '75.00', alone('<p>From $40.00</p>')],
  shipping: [beside('<p>Delivery: $5.00</p>'), '5.00', alone('<p>$40.00 incl. delivery</p>')],
  instalment: [beside('<p>$10.00 a month</p>'), '10.00', alone('<p>1 x $40.00</p>')],
  'extra-charge': [beside('<p>Gift wrap $3.00</p>'), '3.00', alone('<p>$40.00 with a two-year warranty</p>')],
  multibuy: [beside('<p>3 for $99.00</p>'), '99.00', alone('<p>1+ $40.00</p>')],
  'unit-price': [beside('<p>$80.00 / kg</p>'), '80.00', alone('<p>$40.00 / kg</p>')],
  'member-price': [
    beside('<p>Members: $32.00</p>'),
    '32.00',
    alone('<p>Members: $32.00</p><p>Non-members: $40.00</p>'),
  ],
  'used-offer': [
    beside('<p>Used: $22.00</p>'),
    '22.00',
    page(`<p>Used: $40.00</p>${BUY}`, { name: 'Used teapot' }),
  ],
  'other-seller': [
    page(`${PRICE}${BUY}<div><h2>Other sellers</h2><p>Potter $35.00</p></div>`),
    '35.00',
    alone(`<p>Sold by Potter</p>${PRICE}`),
  ],
  'plan-on-terms': [
    alone(plans('Subscribe', 'One-time purchase')),
    '34.00',
    alone(plans('Small', 'Large', 1)),
  ],
  'after-rebate': [beside('<p>$30.00 after trade-in</p>'), '30.00', alone('<p>Without trade-in: $40.00</p>')],
  'second-currency': [alone('<p>$40.00 / €37.00</p>'), '37.00', alone('<p>€37.00 / $40.00</p>')],
  'glued-pair': [
    beside('<p class="price">$<span>55</span><span>40</span></p>'),
    '55.40',
    alone('<p class="price">$<span>40</span><span>00</span></p>'),
  ],
  'footnoted-beside-without': [
    alone('<p>$30.00*</p><p>Without the deal: $40.00</p><p>* Ask in the shop about the deal.</p>'),
    '30.00',
    alone('<p>$40.00*</p><p>* Prices include tax.</p>'),
  ],
  'declared-out-of-date': [
    alone(product([offer(30, { validThrough: '2020-01-01' }), offer(40)])),
    '30.00',
    beside(product(offer(40, { validThrough: '2020-01-01' }))),
  ],
  'top-of-range': [alone('<p>$40.00 – $70.00</p>'), '70.00', alone('<p>$70.00 – $40.00</p>')],
  'net-of-tax': [beside('<p>$33.33 ex VAT</p>'), '33.33', alone('<p>$40.00 ex VAT</p>')],
  'named-former': [
    beside('<p class="old-price">$55.00</p>'),
    '55.00',
    alone('<p class="price-old">$40.00</p><p>Ex tax: $33.33</p>'),
  ],
  'regular-beside-sale': [
    beside('<p>Regular price $55.00</p>'),
    '55.00',
    alone('<p>Regular price $40.00</p>'),
  ],
  'higher-twin': [beside('<p>$55.00</p>'), '55.00', alone(`${PRICE}<p>$2.00</p>`)],
  'declared-zero': [beside(product(offer(0))), '0.00', alone(product(offer('040')))],
  'declared-for-other-product': [
    beside(jsonLd({ '@type': 'Product', name: 'Copper kettle', url: '/p/kettle', offers: offer(25) })),
    '25.00',
    alone(product(offer(40), { name: 'Luna teapot by Acme' })),
  ],
  'option-not-repeated': [
    alone(`${sizes('$25.00', '$40.00', '$70.00')}${PRICE}`),
    '25.00',
    alone(`${sizes('$40.00', '$55.00', '$70.00')}<p>Gift set $55.00</p>`),
  ],
  'share-of-total': [
    beside('<p>4x</p><p>$10.00</p>'),
    '10.00',
    alone('<p>Holds 4x</p><p>$40.00</p><p>Set of ten $370.00</p>'),
  ],
  'tax-amount': [
    beside('<p>VAT 25%: $8.00</p>'),
    '8.00',
    alone('<p>Incl. VAT $40.00</p><p>Set of ten $370.00</p>'),
  ],
  'before-discount': [
    alone('<p>Price: $50.00</p><p>After discount: $40.00</p>'),
    '50.00',
    alone('<p>Price: $40.00</p><p>10% off with a coupon: $36.00</p>'),
  ],
  'qualified-beside-plain': [
    beside('<p>Teahouse friends <b class="price">$34.00</b></p>'),
    '34.00',
    alone('<p>Summer deal! <b class="price">$40.00</b></p><p><b class="price">$50.00</b></p>'),
  ],
  'declared-in-cents': [
    beside(product(offer(4000))),
    '4000.00',
    alone(`<p>Stickers are $0.40 a sheet</p>${product(offer(40))}`),
  ],
  'declared-for-other-variant': [
    alone(`${variants}<input name="sku" value="large">`),
    '25.00',
    alone(variants + PRICE),
  ],
  'declared-on-terms': [
    alone(product([offer(25, { itemCondition: 'UsedCondition' }), offer(40)])),
    '25.00',
    alone(product(offer(40, { itemCondition: 'UsedCondition' }))),
  ],
  'shown-as-not-the-price': [
    beside(`<s>$55.00</s>${product(offer(55))}`),
    '55.00',
    beside(`<s>$40.00</s>${product(offer(40))}`),
  ],
};

describe('discarding rules', () => {
  test('all have fixtures', () => {
    // That rule needs a shop's profile, and is tested with teaching.
    expect([...Object.keys(DISCARDS), 'discarding-word'].sort()).toEqual(
      namesOf([...OF_FRAGMENTS, ...OF_CLAIMS]),
    );
  });

  test.each(Object.entries(DISCARDS))('%s', (rule, [decided, amount, spared]) => {
    expect(read(decided).explanation.candidates).toContainEqual(
      expect.objectContaining({ amount, rule, verdict: 'discarded' }),
    );
    const { offer, explanation } = read(spared);
    expect(offer.price).toBe('40.00');
    expect(explanation.candidates).not.toContainEqual(expect.objectContaining({ amount: '40.00', rule }));
  });
});

const AMAZON_URL = 'https://www.amazon.com/dp/B000000001';
const range = product({ '@type': 'AggregateOffer', lowPrice: 40, highPrice: 70 });
const options = '<select><option>S $40.00</option><option>L $70.00</option></select>';

// For each rule: a page and URL on which it chooses $40.00, and one that it leaves to another rule.
const CHOICES = {
  'marketplace-buy-box': [
    [page('<p id="priceblock_ourprice">$40.00</p>'), AMAZON_URL],
    [page('<p id="priceblock_ourprice">$40.00</p>')],
  ],
  'named-variant': [
    [alone(`<p>$25.00</p>${variants}`), `${SHOP_URL}?sku=large`],
    [alone(`<p class="price">$36.00</p>${variants}`), `${SHOP_URL}?sku=large`],
  ],
  'shown-and-declared': [[beside(product(offer(40)))], [beside('')]],
  'shown-over-declared': [
    [beside(product(offer(44)))],
    [alone(`<p>Cups to match can be had in our shop at $9.00 or so</p>${product(offer(40))}`)],
  ],
  declared: [[alone(product(offer(40)))], [alone(variants)]],
  shown: [
    [beside('')],
    [page('<p>In the old days a pot like this one would have cost you about $40.00 or so.</p>')],
  ],
  'before-rebate': [
    [
      page(`<p>$30.00*</p>${BUY}`).replace(
        '</body>',
        '<footer><p>* Price after trade-in. Without it: $40.00</p></footer>',
      ),
    ],
    [beside('<p>$30.00 after trade-in</p>')],
  ],
  'first-variant-on-sale': [
    [alone(product([offer(25, { availability: 'OutOfStock' }), offer(40)]))],
    [beside(variants)],
  ],
  'bottom-of-range': [[alone(range)], [page(range + tiles('$40.00', '$70.00'))]],
  'after-discount-badge': [
    [alone('<p>Discount <b class="price">$40.00</b> <s>$50.00</s></p>')],
    [alone('<p>Discount <b class="price">$10.00</b> <s>$50.00</s></p>')],
  ],
  'first-option': [[alone(options)], [beside(options)]],
};

describe('choosing rules', () => {
  const chosenOn = ([html, url]) =>
    read(html, url).explanation.candidates.find(({ verdict }) => verdict === 'chosen');

  test('all have fixtures', () => {
    expect(Object.keys(CHOICES).sort()).toEqual(namesOf(CHOOSING));
  });

  test.each(Object.entries(CHOICES))('%s', (rule, [decided, left]) => {
    expect(chosenOn(decided)).toMatchObject({ rule, amount: '40.00' });
    expect(chosenOn(left)?.rule).not.toBe(rule);
  });
});

const HOME = 'https://shop.example/';
const picker = '<select name="size"><option selected>S</option><option>L</option></select>';

// For each rule: a page that it refuses, and a page like it that has a price.
const REFUSALS = {
  'bot-wall': [
    ['<title>Shop</title><p>Bitte bestätigen Sie, dass Sie kein Roboter sind.</p>'],
    [page(PRICE + BUY, { name: 'Captcha mug' })],
  ],
  'redirected-home': [
    [beside(''), HOME, { requestedUrl: SHOP_URL }],
    [beside(''), HOME, { requestedUrl: 'http://shop.example' }],
  ],
  'not-found': [
    [page(tiles('$5.00', '$6.00'), { name: 'Page introuvable' })],
    [page(PRICE + BUY, { name: '404 Not Found T-shirt' })],
  ],
  'price-on-request': [
    [page('<p>Price on request</p><p>Catalogue $5.00</p>')],
    [page(`${PRICE}<p>Larger sizes: price on request</p>`)],
  ],
  'variant-not-shown': [
    [beside(picker), `${SHOP_URL}?size=l`],
    [beside(picker), `${SHOP_URL}?size=s`],
  ],
  'only-used-offer': [[alone('<p>Used: $22.00</p>')], [beside('<p>Used: $22.00</p>')]],
  'no-buy-box': [
    [page('<p>Currently unavailable.</p><p>$9.00</p>'), AMAZON_URL],
    [beside(''), AMAZON_URL],
  ],
  listing: [
    [page(`<p>Sort by</p><p>$5.00</p>${tiles('$5.00', '$6.00', '$7.00', '$8.00')}`)],
    [page(PRICE + tiles('$5.00', '$6.00', '$7.00', '$8.00'))],
  ],
};

describe('pages with no offer', () => {
  test('all rules have fixtures', () => {
    expect(Object.keys(REFUSALS).sort()).toEqual(namesOf(NO_OFFER));
  });

  test.each(NO_OFFER)('$name', ({ name, status, reason }) => {
    const [refused, priced] = REFUSALS[name];
    expect(read(...refused)).toMatchObject({ offer: { status, price: null }, explanation: { reason } });
    expect(read(...priced).offer.price).toBe('40.00');
  });
});
