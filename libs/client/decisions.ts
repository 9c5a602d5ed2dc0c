import { MAX_LIMIT } from '#base/paging';
import type { Client } from './client.js';
import type { Input, Reply } from './types.js';

/** Each decision on a suggestion, with the field of the reply that counts it. */
export const DECIDED = {
  approve: 'approved',
  reject: 'rejected',
  withdraw: 'withdrawn',
  reopen: 'reopened',
} as const;
export type Verb = keyof typeof DECIDED;

/** Gives any number of suggestions one decision, in requests that each end soon, and sums their replies. */
export async function decideMany(
  api: Client,
  watchlistId: string,
  verb: Verb,
  chosen: NonNullable<Input<'decideSuggestions'>['approve']>,
) {
  const sum: Reply<'decideSuggestions'> = {
    approved: 0,
    rejected: 0,
    withdrawn: 0,
    reopened: 0,
    unchanged: 0,
    refused: [],
  };
  for (let at = 0; at < chosen.length; at += MAX_LIMIT) {
    const answer = await api.decideSuggestions(watchlistId, { [verb]: chosen.slice(at, at + MAX_LIMIT) });
    for (const field of [DECIDED[verb], 'unchanged'] as const) sum[field] += answer[field];
    sum.refused.push(...answer.refused);
  }
  return sum;
}
