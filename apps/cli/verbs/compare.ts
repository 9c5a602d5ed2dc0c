import type { Client, Reply } from '#client';
import { money, plain } from '../terminal.js';
import { type OutputOptions, printItems, shortTime, type Table } from './output.js';
import { productWithSku } from './subjects.js';
import { chooseList, type ListChoice } from './watchlist.js';

type Position = Reply<'getProduct'>['position'];
type Competitor = Position['competitors'][number];

export const stepsOf = ({ adjustments }: Competitor) => adjustments.map(({ note }) => note).join('; ');

function standingOf({ leftOut, countsUntil, belowMap }: Competitor): string {
  const counts = countsUntil ? `paused, counts until ${shortTime(countsUntil)} UTC` : 'counts';
  return `${leftOut?.code ?? counts}${belowMap ? ', under MAP' : ''}`;
}

const columnsOf = ({ currency }: Position): Table<Competitor> => ({
  ID: ({ watchId }) => watchId,
  SHOP: ({ shop, seller }) => (seller ? `${shop} (${seller})` : shop),
  PRICE: ({ price, currency, couponPrice }) =>
    price && `${money(price, currency)}${couponPrice ? `, ${couponPrice} with a code` : ''}`,
  COMPARABLE: ({ comparablePrice }) => money(comparablePrice, currency),
  STANDING: standingOf,
  WHY: (one) => one.leftOut?.reason ?? stepsOf(one),
});

/** A product's competitors, each with the steps from its own price to the comparable one. */
export async function compare(api: Client, sku: string, options: ListChoice & OutputOptions): Promise<void> {
  const list = await chooseList(api, options);
  const product = await productWithSku(api, list.id, sku);
  if (!product) throw new Error(plain(`"${list.name}" has no product with the SKU "${sku}".`));
  const { name, price, marginPercent, position } = product;
  const margin = marginPercent === null ? '' : `, margin ${marginPercent}%`;
  const delivered = position.comparablePrice === price ? '' : `, delivered ${position.comparablePrice}`;
  if (!options.json)
    console.log(
      plain(`${name ?? sku}: ${money(price, position.currency) ?? 'no price of ours'}${delivered}${margin}`),
    );
  await printItems(position.competitors, columnsOf(position), options, 'It has no competitors yet.');
}
