import { compareAmounts } from '#base/money';
import { eachOf } from '#base/paging';
import type { Client, Reply } from '#client';
import { money } from '../terminal.js';
import { clipped, type OutputOptions, printItems, printJson, type Table } from './output.js';
import { watchOf } from './subjects.js';
import { amountOf, nowRead } from './teach.js';
import { chooseList, type ListChoice } from './watchlist.js';

const WAITING: Table<Reply<'getWatch'>> = {
  ID: ({ id }) => id,
  NAME: ({ label, latest }) => clipped(label ?? latest?.title),
  READ: ({ latest }) => latest && money(latest.price, latest.currency),
  OR: ({ review }) =>
    review?.amounts
      .slice(1)
      .map(({ amount }) => amount)
      .join(', '),
  'LAST SURE': ({ review }) => review?.previous?.price,
  DOUBTS: ({ latest }) => latest?.doubts.join(', '),
  URL: ({ url }) => url,
};

export async function review(api: Client, options: ListChoice & OutputOptions): Promise<void> {
  const { id } = await chooseList(api, options);
  const waiting = eachOf((paging) => api.listWatches(id, { ...paging, doubtful: true }));
  return printItems(waiting, WAITING, options, 'Nothing needs a look.');
}

export async function confirm(
  api: Client,
  subject: string,
  said: string | undefined,
  options: ListChoice & { shop?: boolean; json?: boolean },
): Promise<void> {
  const price = amountOf(said);
  const { id, review } = await watchOf(api, subject, options);
  const answer = { price, scope: options.shop ? 'shop' : 'watch' } as const;
  const isAnother =
    price && review?.amounts.slice(1).some(({ amount }) => compareAmounts(amount, price) === 0);
  const watch = await (isAnother ? api.teachWatch(id, answer) : api.confirmWatch(id, answer));
  if (options.json) printJson(watch);
  else console.log(nowRead(watch));
}
