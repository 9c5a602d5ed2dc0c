import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { shopNameOf } from '#features/discovery';
import { pagesFitting, shopsNamed } from '../../../../libs/features/discovery/ask/question.js';
import { keywordsFor, matchOf } from '../../../../libs/features/discovery/match/match.js';

const product = (name, more = {}) => ({ name, brand: null, model: null, gtin: null, ...more });
const judge = (ours, title, more = {}) => matchOf(ours, { title, gtin: null, sku: null, ...more });
const headphones = product('Wireless headphones, black', { brand: 'Sonor', model: 'WH-1000XM5' });
const phone = product('Pixon 15 128 GB', { brand: 'Aple' });
const cola = product('Fizz Cola 6 x 330 ml');

test.each([
  [headphones, 'SONOR WH1000XM5 Kopfhörer', 'model'],
  [headphones, 'Sonor WH 1000 XM5 headphones with case', 'model'],
  [phone, 'Aple Pixon 15 (128GB), unlocked', 'title'],
  [cola, 'Fizz Cola 33 cl, pack of 6', 'title'],
  [product('Glass kettle 1,5 l', { brand: 'Acme' }), 'Acme Glass Kettle 1500ml', 'title'],
  [product('Solid drive 1 TB'), 'Solid Drive 1024GB', 'title'],
  [product('抹茶ラテ 200g'), '抹茶ラテ 200g 送料無料', 'title'],
])('%j is "%s", by %s', (ours, title, basis) => {
  expect(judge(ours, title).basis).toBe(basis);
});

test.each([
  [headphones, 'Sonor WH-1000XM4 wireless headphones, black', /model/],
  [headphones, 'Sonor WH-1000XM50 wireless headphones, black', /model/],
  [headphones, 'Ear pads for Sonor WH-1000XM5', /accessory/],
  [headphones, 'Sonor WH-1000XM5 carrying case', /accessory/],
  [headphones, 'Sonor WH-1000XM5, refurbished', /not new/],
  [headphones, 'Sonor WH-1000XM5 2-pack', /pack of 2/],
  [phone, 'Aple Pixon 15 256 GB', /capacity/],
  [phone, 'Aple Pixon 15 Pro 128 GB', /edition/],
  [phone, 'Aple Pixon 14 128 GB', /15/],
  [cola, 'Fizz Cola 330 ml', /pack of 1/],
  [cola, 'Fizz Cola 12 x 330 ml', /pack of 12/],
  [cola, 'Fizz Cola 6 x 1.5 l', /volume/],
  [product('Trail jacket, size M'), 'Trail jacket, size XL', /size/],
  [product('Duvet 135 x 200 cm'), 'Duvet 155x200cm', /size/],
  [product('Glass kettle', { brand: 'Acme' }), 'Borel glass kettle', /few words/],
  [product('Big round plum cake'), 'Big round pear cake', /few words/],
  [product('Acme kettle filter'), 'Acme kettle', /accessory/],
])('%j is not "%s"', (ours, title, reason) => {
  expect(judge(ours, title)).toMatchObject({ score: 0, basis: null, reason: expect.stringMatching(reason) });
});

test('a GTIN decides either way, and scores fall from GTIN to model to title', () => {
  const ours = { ...headphones, gtin: '012345678905' };
  expect(judge(ours, 'Sonor WH-1000XM5', { gtin: '4006381333931' }).basis).toBeNull();
  const scores = [
    judge(ours, 'Kopfhörer', { gtin: '0012345678905' }),
    judge(ours, 'Sonor WH-1000XM5'),
    judge(ours, 'Sonor wireless headphones, black'),
  ].map(({ score }) => score);
  expect(scores).toEqual([1, 0.95, 0.8]);
  expect(keywordsFor(ours)).toEqual(['012345678905', 'Sonor WH-1000XM5', 'Sonor wireless headphones black']);
});

const PAIRS = readFileSync(new URL('pairs.txt', import.meta.url), 'utf8')
  .replace(/^#.*\n/gm, '')
  .trim()
  .split(/\n(?![+-])/)
  .map((block) => block.split('\n'));

test.each(PAIRS)('%s is told from its near misses', (ours, ...lines) => {
  const [brand, name, model = null] = ours.split(' | ');
  const wrong = lines.filter(
    (line) =>
      line.startsWith('+') !== !!judge(product(name, { brand, model }), line.replace(/^\S+ /, '')).basis,
  );
  expect(wrong).toEqual(lines.filter((line) => line[1] === '!'));
});

const SHOPS = [
  'apple.com',
  'roots.com',
  'home.com',
  'amazon.com',
  'amazon.de',
  'kitchen-depot.com',
  'pot-and-pan.com',
  'barnesnoble.com',
].map((id) => ({
  id,
  names: [shopNameOf(id)],
}));

test.each([
  ['Apple Store', ['apple.com']],
  ['amazon', ['amazon.com', 'amazon.de']],
  ['https://smile.amazon.de/x', ['amazon.de']],
  ['kitchen', ['kitchen-depot.com']],
  ['kichen depot', ['kitchen-depot.com']],
  ['Pot & Pan', ['pot-and-pan.com']],
  ['Barnes and Noble', ['barnesnoble.com']],
  ['amazon.fr', []],
  ["Applebee's", []],
  ['Home Depot', []],
  ['Boots', []],
])('the shop "%s" is %j', (written, ids) => {
  expect(shopsNamed(written, SHOPS).map(({ id }) => id)).toEqual(ids);
});

test.each([
  ['pixon 15 128gb', 'Pixon 15 (128 GB), black', true],
  ['wh1000xm5', 'Sonor WH-1000XM5, 30 hours battery life', true],
  ['pixon 15', 'Pixon 15 Pro', false],
  ['pixon 15', 'Pixon 15, refurbished', false],
  ['the', 'Pixon 15', false],
])('whether "%s" is answered by "%s": %s', (asked, title, fits) => {
  expect(pagesFitting(asked, [{ shop: 'a', url: 'b', title }])).toHaveLength(Number(fits));
});
