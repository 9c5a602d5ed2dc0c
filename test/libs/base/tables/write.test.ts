import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { writeSheet } from '#base/tables';
import { watchColumnsOf } from '../../../../libs/features/reports/exports/layouts.js';
import { read as readSheet } from '../../features/catalogue/read.js';

const WATCHES = watchColumnsOf('list');

const pieces = [...'=+-@\'",;|\t\r\n <&a1é😀＝\x01', '_x000D_', 'HYPERLINK("https://b.example/")', 'n/a'];
const labels = [
  ...['=1+1', '+1', '-', '@SUM(A1)', "'tis", "'=1", '="007"', 'a;=1+1', '#N/A', 'Total'],
  ...fc.sample(fc.string({ unit: fc.constantFrom(...pieces), minLength: 1 }), { seed: 1, numRuns: 2000 }),
].flatMap((label) => label.trim() || []);

const entries = labels.map((label, index) => ({ watch: { url: `https://a.example/${index};-x`, label } }));
const fileOf = (format, items = entries) =>
  buffer(writeSheet(WATCHES, Readable.from([items]), { format, name: 'watches' }));

test.each(['csv', 'xlsx'])('any label comes back from %s as it was', async (format) => {
  const { watches, rejected } = await readSheet(await fileOf(format), { currency: null });
  expect(rejected).toEqual([]);
  expect(watches).toEqual(entries.map(({ watch }) => watch));
});

test.each(['csv', 'xlsx'])('any amount comes back from %s as it was', async (format) => {
  for (const price of ['1.234', '0.001', '123456789012345678.123456789012345678']) {
    const file = await fileOf(format, [{ product: { sku: '1', price } }]);
    expect((await readSheet(file, { currency: 'KWD' })).products).toMatchObject([{ sku: '1', price }]);
  }
});

test('no CSV cell begins a formula, whichever delimiter a spreadsheet expects', async () => {
  const text = (await fileOf('csv')).toString();
  expect(text).not.toMatch(/[;\t\r\n][ "]*[=+\-@＝]/);
  const cells = parse(text, { bom: true }).flat();
  expect(cells.filter((cell) => /^\s*[=+\-@＝]/.test(cell))).toEqual([]);
});

test('a workbook holds no formula', async () => {
  const xml = Buffer.from(unzipSync(await fileOf('xlsx'))['xl/worksheets/sheet1.xml']).toString();
  expect(xml).toContain('>=1+1</t>');
  expect(xml).not.toMatch(/<f[ >]/);
});

test('CSV goes out before the last item is known', async () => {
  async function* endless() {
    for (;;) yield entries;
  }
  let text = '';
  for await (const chunk of writeSheet(WATCHES, endless(), { format: 'csv', name: 'watches' })) {
    text += chunk;
    if (text.includes('https://')) break;
  }
  expect(text).toContain("https://a.example/0;'-x");
});
