import { readTyped } from '#base/money';
import { allOf, eachOf, type Paging } from '#base/paging';
import { type Client, DECIDED, decideMany, type Input, type ItemOf, type Verb } from '#client';
import { money, plain } from '../terminal.js';
import { clipped, counted, type OutputOptions, printItems, printJson, type Table } from './output.js';
import { chooseList, type ListChoice } from './watchlist.js';

type Filter = Pick<
  Input<'listSuggestions'>,
  'status' | 'brand' | 'category' | 'competitor' | 'rule' | 'direction'
>;
type Options = ListChoice &
  OutputOptions &
  Filter & { search?: string; all?: boolean; price?: string; yes?: boolean };

/** What --all takes, unless --status says otherwise. */
const UNDOES = { withdraw: 'pending', reopen: 'rejected' } as Record<string, Filter['status']>;

export const percent = (value: number | null) => (value === null ? '' : `${value}%`);

export const SUGGESTIONS: Table<ItemOf<'listSuggestions'>> = {
  SKU: ({ sku }) => sku,
  NAME: ({ name }) => clipped(name, 30),
  OURS: ({ price }) => price,
  NEW: ({ suggestedPrice, currency }) => money(suggestedPrice, currency),
  CHANGE: ({ changePercent }) => percent(changePercent),
  MARGIN: ({ marginPercent }) => percent(marginPercent),
  RULE: ({ rule }) => rule,
  BECAUSE: ({ because }) => because,
};

function typedPrice(text: string, currency: string | null): string {
  const read = readTyped(text, currency);
  if ('fault' in read) throw new Error(`--price ${read.fault}.`);
  if (currency && (read.currency ?? currency) !== currency)
    throw new Error(`--price must be in ${currency}.`);
  return read.amount;
}

/** Returns the exit code, which is 1 if any was refused. */
export async function suggestions(api: Client, action: 'list' | Verb, given: string[], options: Options) {
  const { search: q, status, brand, category, competitor, rule, direction, all, price, yes } = options;
  const filter = { q, status, brand, category, competitor, rule, direction };
  if (action === 'list' && (given.length > 0 || all))
    throw new Error('Ids and --all go with a decision, such as "approve".');
  if (action !== 'list' && given.length > 0 === !!all) throw new Error('Give either ids or --all.');
  if (given.length > 0 && Object.values(filter).some(Boolean))
    throw new Error('Filters go with --all, not with ids.');
  if (price && (action !== 'approve' || given.length !== 1))
    throw new Error('--price goes with "approve" and one id.');
  const { id, currency } = await chooseList(api, options);
  const list = (paging: Paging) =>
    api.listSuggestions(id, { ...paging, ...filter, status: status ?? UNDOES[action] });
  if (action === 'list') {
    const none = `No suggestion is ${status ?? 'open'}. "pricewatch rules" shows the counts.`;
    await printItems(eachOf(list), { ID: (one) => one.id, ...SUGGESTIONS }, options, none);
    return 0;
  }

  const ids = all ? (await allOf(list)).map((one) => one.id) : given;
  const edit = price ? { price: typedPrice(price, currency), confirmed: yes } : undefined;
  const sum = await decideMany(
    api,
    id,
    action,
    ids.map((one) => (edit ? { id: one, ...edit } : one)),
  );
  if (options.json) printJson(sum);
  else {
    const done = `${counted(sum[DECIDED[action]], 'price')} ${DECIDED[action]}`;
    console.log(`${done}${sum.unchanged > 0 ? `; ${sum.unchanged} had been already` : ''}.`);
    for (const one of sum.refused)
      console.error(
        plain(`${one.id}: ${one.reason}${one.code === 'unconfirmed' ? ' Add --yes if that is meant.' : ''}`),
      );
  }
  return sum.refused.length > 0 ? 1 : 0;
}
