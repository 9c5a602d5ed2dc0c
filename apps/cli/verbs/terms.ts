import type { Client, Reply } from '#client';
import { table } from '../terminal.js';
import { printJson } from './output.js';
import { chooseList, type ListChoice } from './watchlist.js';

type Terms = NonNullable<Reply<'getWatchlist'>['comparison']>;

const SETTINGS = [
  'vatPercent',
  'taxIncluded',
  'basis',
  'coupons',
  'ourShipping',
  'ourFreeOver',
  'ourSellerNames',
];
const OF_SHOP = /^(.+)\.(shipping|freeOver|taxIncluded|allNew)$/;
const NAMES = `${SETTINGS.join(', ')}, rates.GBP, and shop.example.shipping, .freeOver, .taxIncluded or .allNew`;

/** What cannot be read is passed on as it is, so that the service says what the field takes. */
function typedValue(name: string, text: string): unknown {
  if (text === '') return undefined;
  if (name === 'ourSellerNames') return text.split(/\s*,\s*/);
  if (name === 'vatPercent') return /^\d+(\.\d+)?%?$/.test(text) ? Number.parseFloat(text) : text;
  return ['taxIncluded', 'coupons', 'allNew'].includes(name) && /^(true|false)$/.test(text)
    ? text === 'true'
    : text;
}

/** The terms after one `name=value`. An empty value removes the setting. */
function withSetting(terms: Terms, setting: string): Terms {
  const [, name = '', text = ''] = /^([^=]+)=(.*)$/s.exec(setting) ?? [];
  const [, shop, field] = OF_SHOP.exec(name) ?? [];
  if (SETTINGS.includes(name)) return { ...terms, [name]: typedValue(name, text) };
  if (name.startsWith('rates.') && !shop) {
    const rates = Object.entries({ ...terms.rates, [name.slice('rates.'.length).toUpperCase()]: text });
    return { ...terms, rates: Object.fromEntries(rates.filter(([, rate]) => rate)) };
  }
  if (!shop || !field) throw new Error(`"${setting}" must be name=value, with one of ${NAMES}.`);
  const { shops = [] } = terms;
  const held = shops.find(
    (one) => shop.toLowerCase() === one.shop || shop.toLowerCase().endsWith(`.${one.shop}`),
  );
  const edited = { shop, ...held, [field]: typedValue(field, text) };
  const isEmpty = Object.values(edited).filter((value) => value !== undefined).length === 1;
  return { ...terms, shops: [...shops.filter((one) => one !== held), ...(isEmpty ? [] : [edited])] };
}

function rowsOf({ rates = {}, shops = [], ...own }: Terms): string[][] {
  const all = [
    ...Object.entries({ basis: 'item', coupons: false, ...own }),
    ...Object.entries(rates).map(([code, rate]) => [`rates.${code}`, rate]),
    ...shops.flatMap(({ shop, ...set }) =>
      Object.entries(set).map(([name, value]) => [`${shop}.${name}`, value]),
    ),
  ];
  return all.map((row) => row.map(String));
}

/** Shows the terms on which a watchlist compares, after changing those that are given. */
export async function terms(
  api: Client,
  settings: string[],
  options: ListChoice & { json?: boolean },
): Promise<void> {
  const before = await chooseList(api, options);
  const comparison = settings.reduce(withSetting, before.comparison ?? {});
  const list =
    settings.length > 0 ? await api.unlessChanged(before).editWatchlist(before.id, { comparison }) : before;
  if (options.json) return printJson(list.comparison ?? {});
  console.log(table(rowsOf(list.comparison ?? {})));
  const { day, error } = await api.getRates();
  if (day || error) console.error(table([[`Daily rates: ${day ?? 'none'}. ${error ?? ''}`]]));
}
