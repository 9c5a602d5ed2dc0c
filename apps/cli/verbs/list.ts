import { eachOf } from '#base/paging';
import { spanInWords } from '#base/text';
import type { Client, Input, ItemOf, Reply } from '#client';
import { money } from '../terminal.js';
import { stepsOf } from './compare.js';
import { clipped, counted, type OutputOptions, printItems, shortTime, type Table } from './output.js';
import { scheduleInWords } from './recurring.js';
import { percent } from './suggestions.js';
import { chooseList, type ListChoice, type ListSummary } from './watchlist.js';

export interface ListOptions extends ListChoice, OutputOptions {
  search?: string;
  status?: Input<'listWatches'>['status'];
  undercut?: boolean;
  archived?: boolean;
}

const WATCHLISTS: Table<ListSummary> = {
  ID: ({ id }) => id,
  NAME: ({ name }) => name,
  SCHEDULE: scheduleInWords,
  CURRENCY: ({ currency }) => currency,
};

const WATCHES: Table<Reply<'getWatch'>> = {
  ID: ({ id }) => id,
  NAME: ({ label, latest }) => clipped(label ?? latest?.title),
  PRICE: ({ latest }) => latest && money(latest.price, latest.currency),
  STOCK: ({ latest }) => latest?.availability,
  STATUS: ({ status, paused, review, unconfirmed: seen }) =>
    [
      status,
      paused && 'paused',
      review ? 'needs a look' : seen && `confirming ${money(seen.price, seen.currency)}`,
    ]
      .filter(Boolean)
      .join(', '),
  'READ (UTC)': ({ latest }) => shortTime(latest?.observedAt),
  URL: ({ url }) => url,
};

const PRODUCTS: Table<Reply<'getProduct'>> = {
  SKU: ({ sku }) => sku,
  NAME: ({ name }) => clipped(name),
  OURS: ({ price, priceCurrency, position: { comparablePrice } }) =>
    price &&
    `${money(price, priceCurrency)}${comparablePrice === price ? '' : ` (delivered ${comparablePrice})`}`,
  MARGIN: ({ marginPercent }) => percent(marginPercent),
  CHEAPEST: ({ position: { cheapest, currency } }) => cheapest && money(cheapest.comparablePrice, currency),
  AT: ({ position }) => position.cheapest?.shop,
  GAP: ({ position: { gap, gapPercent, undercut } }) =>
    gap && `${undercut ? '+' : ''}${gap} (${gapPercent}%)`,
  RANK: ({ position: { rank, compared } }) => rank && `${rank} of ${compared + 1}`,
  'LEFT OUT': ({ position }) => position.competitors.flatMap(({ leftOut }) => leftOut?.code ?? []).join(', '),
  'AS OF (UTC)': ({ position }) => shortTime(position.asOf),
  STEPS: ({ position: { cheapest } }) => cheapest && stepsOf(cheapest),
};

const SHOPS: Table<ItemOf<'listShops'>> = {
  SHOP: ({ shop }) => shop,
  WATCHES: ({ watches }) => watches,
  FAILING: ({ failing }) => failing,
  STATUS: ({ broken, overloaded }) =>
    [broken && 'broken', overloaded && 'overloaded'].filter(Boolean).join(', ') || 'ok',
  ROUND: ({ reachableIntervalSeconds }) => spanInWords(reachableIntervalSeconds),
  'LONGEST WAIT': ({ longestWaitSeconds }) => spanInWords(longestWaitSeconds),
  SIGNS: ({ signs }) =>
    signs?.state === 'working'
      ? `${signs.sources.join(', ')}: ${counted(signs.pages, 'page')} every ${spanInWords(signs.everySeconds ?? 0)}`
      : signs?.because,
};

export async function list(api: Client, asked: string | undefined, options: ListOptions): Promise<void> {
  const { search: q, status, undercut, archived } = options;
  const what = asked ?? (undercut || archived ? 'products' : 'watches');
  if (status && what !== 'watches') throw new Error('--status is for watches.');
  if ((undercut || archived) && what !== 'products')
    throw new Error(`--${undercut ? 'undercut' : 'archived'} is for products.`);
  if (q && (what === 'watchlists' || what === 'shops'))
    throw new Error('--search is for watches and products.');
  const ifNone = q || status || undercut || archived ? `No ${what} match.` : `There are no ${what} yet.`;
  if (what === 'watchlists') return printItems(eachOf(api.listWatchlists), WATCHLISTS, options, ifNone);
  if (what === 'shops') return printItems(eachOf(api.listShops), SHOPS, options, ifNone);

  const { id } = await chooseList(api, options);
  if (what === 'watches')
    return printItems(
      eachOf((paging) => api.listWatches(id, { ...paging, q, status })),
      WATCHES,
      options,
      ifNone,
    );
  const products = eachOf((paging) =>
    api.listProducts(id, { ...paging, q, undercut, archived, sort: undercut ? '-gap' : 'sku' }),
  );
  return printItems(products, PRODUCTS, options, ifNone);
}
