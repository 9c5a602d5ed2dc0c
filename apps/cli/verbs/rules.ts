import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { textOf } from '#base/tables';
import type { Client, Input, Reply } from '#client';
import { plain, table } from '../terminal.js';
import { counted, type OutputOptions, printItems, printJson } from './output.js';
import { percent, SUGGESTIONS } from './suggestions.js';
import { chooseList, type ListChoice } from './watchlist.js';

type Rules = Input<'replacePricing'>['rules'];
type Options = ListChoice & OutputOptions & { dryRun?: boolean; days?: number };

async function rulesIn(file: string): Promise<Rules> {
  const name = file === '-' ? 'The input' : file;
  const bytes = await (file === '-' ? buffer(process.stdin) : readFile(file)).catch(({ code, message }) => {
    throw new Error(`${name} cannot be read: ${code === 'ENOENT' ? 'there is no such file' : message}.`);
  });
  try {
    const parsed = JSON.parse([...textOf(bytes, { defaultEncoding: 'utf-8' })].join(''));
    return Array.isArray(parsed) ? parsed : parsed.rules;
  } catch (error) {
    throw new Error(plain(`${name} is not JSON: ${(error as Error).message}`));
  }
}

async function printPreview(
  { rules, compared, tried, today, replay }: Reply<'previewPricing'>,
  options: Options,
) {
  const fits = rules.map(({ name, products, unwatchedShops }) => [
    name,
    `fits ${counted(products, 'product')}`,
    unwatchedShops.length > 0 ? `nothing is watched at ${unwatchedShops.join(', ')}` : '',
  ]);
  console.log(table(fits));
  const sample = tried < compared ? `a sample of ${tried} of ` : '';
  console.log(
    `\nToday, of ${sample}${counted(compared, 'compared product')}: ${counted(today.cuts, 'cut')}, ${counted(today.rises, 'rise')}, ${today.held} held.`,
  );
  await printItems(today.items, SUGGESTIONS, { limit: 20, ...options }, 'No price would change.');
  const scores = Object.entries({ 'these rules': replay.rules, 'what we charged': replay.actual }).map(
    ([name, one]) => [
      name,
      `${one.daysCheapest} of ${replay.days}`,
      percent(one.meanMarginPercent),
      `${one.changes}`,
    ],
  );
  console.log(
    `\n${table([['REPLAY', 'DAYS CHEAPEST', 'MEAN MARGIN', 'CHANGES'], ...scores])}\n${replay.note}`,
  );
}

function printRules({ rules, suggestions, reviewing }: Reply<'getPricing'>) {
  if (rules.length === 0) return console.error('There are no rules. "pricewatch rules FILE" sets them.');
  const inWords = (fields: object) =>
    Object.entries(fields)
      .map(([name, value]) => `${name}=${value}`)
      .join(' ');
  const rows = rules.map(({ name, when = {}, ...rest }) => [name, inWords(when) || 'all', inWords(rest)]);
  console.log(table([['NAME', 'FOR', 'DOES'], ...rows]));
  const counts = Object.entries(suggestions).map(([status, count]) => `${count} ${status}`);
  console.error(
    `Suggestions: ${counts.join(', ')}${reviewing > 0 ? `; ${reviewing} still being worked out` : ''}.`,
  );
}

export async function rules(api: Client, file: string | undefined, options: Options): Promise<void> {
  const { dryRun, days, json } = options;
  if (days && !dryRun) throw new Error('--days goes with --dry-run.');
  const { id } = await chooseList(api, options);
  const [given, stored] = [
    file === undefined ? undefined : { rules: await rulesIn(file) },
    await api.getPricing(id),
  ];
  if (dryRun) {
    const preview = await api.previewPricing(id, { ...(given ?? { rules: stored.rules }), days });
    return json ? printJson(preview) : printPreview(preview, options);
  }
  const pricing = given ? await api.replacePricing(id, given) : stored;
  return json ? printJson({ rules: pricing.rules }) : printRules(pricing);
}
