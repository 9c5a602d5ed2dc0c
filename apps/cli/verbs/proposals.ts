import type { z } from 'zod';
import type { proposalShape } from '../../../libs/features/discovery/shapes.js';
import { money } from '../terminal.js';
import type { Connection } from './connection.js';
import { clipped, counted, type OutputOptions, printItems, printJson } from './output.js';
import { chooseList, type ListChoice } from './watchlist.js';

export type ProposalOptions = ListChoice & OutputOptions & { minScore?: string; all?: boolean };

export function listProposals(api: Connection, watchlistId: string, options: ProposalOptions) {
  return printItems(
    api.each<z.infer<typeof proposalShape>>(`/watchlists/${watchlistId}/proposals`, {
      minScore: options.minScore,
    }),
    {
      ID: ({ id }) => id,
      SKU: ({ product }) => product?.sku,
      SCORE: ({ score, basis }) => `${score.toFixed(2)} ${basis}`,
      TITLE: ({ title }) => clipped(title),
      PRICE: ({ price, currency }) => price && money(price, currency),
      URL: ({ url }) => url,
    },
    options,
    'There is no open proposal.',
  );
}

export async function proposals(
  api: Connection,
  decision: string,
  ids: string[],
  options: ProposalOptions,
): Promise<void> {
  const { minScore, all, json } = options;
  const { id } = await chooseList(api, options);
  if (decision === 'list' && ids.length > 0) throw new Error('Ids go with "accept" or "reject".');
  if (decision === 'list') return listProposals(api, id, options);
  if (ids.length > 0 === (all || minScore !== undefined))
    throw new Error('Give either ids, or --min-score or --all.');
  const which = ids.length > 0 ? { ids } : { filter: { minScore } };
  const { answer } = await api.post<{ decided: number; conflicts: string[] }>(
    `/watchlists/${id}/proposals/decisions`,
    { decision, ...which },
  );
  if (json) return printJson(answer);
  console.log(`${decision === 'accept' ? 'Accepted' : 'Rejected'} ${counted(answer.decided, 'proposal')}.`);
  for (const conflict of answer.conflicts)
    console.error(`${conflict} stays open: its page is another product's watch.`);
}
