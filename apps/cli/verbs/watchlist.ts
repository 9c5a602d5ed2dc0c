import { allOf } from '#base/paging';
import type { Client, Reply } from '#client';
import { plain } from '../terminal.js';

const FIRST_NAME = 'Watchlist';
const USUAL_INTERVAL = '1h';

export type ListSummary = Reply<'getWatchlist'>;

export interface ListChoice {
  /** A name or an id. */
  list?: string;
}

export interface ListCreation extends ListChoice {
  create?: boolean;
  every?: string;
  currency?: string;
}

const named = (lists: ListSummary[]) => plain(lists.map(({ name, id }) => `"${name}" (${id})`).join(', '));

async function lookUp(api: Client, wanted: string | undefined) {
  const all = await allOf(api.listWatchlists);
  const exact = all.filter(({ id, name }) => wanted === undefined || id === wanted || name === wanted);
  const matches =
    exact.length > 0 ? exact : all.filter(({ name }) => name.toLowerCase() === wanted?.toLowerCase());
  if (matches.length > 1) throw new Error(`Say which watchlist with --list: ${named(matches)}.`);
  return { list: matches[0], all };
}

function missing(wanted: string | undefined, all: ListSummary[]): string {
  return all.length === 0
    ? 'There is no watchlist yet. "pricewatch add" or "pricewatch import" makes the first.'
    : `There is no watchlist "${plain(wanted ?? '')}". The service has ${named(all)}.`;
}

/** The watchlist that is named, or the only one. */
export async function chooseList(api: Client, { list: wanted }: ListChoice): Promise<ListSummary> {
  const { list, all } = await lookUp(api, wanted);
  if (!list) throw new Error(missing(wanted, all));
  return list;
}

/** As `chooseList`, but undefined if one is to be created. A misspelt name must not create one. */
export async function existingList(api: Client, { list: wanted, create, every, currency }: ListCreation) {
  if (create && !wanted) throw new Error('--create needs a name: give one with --list.');
  const { list, all } = await lookUp(api, wanted);
  if (!list && all.length > 0 && !create) throw new Error(`${missing(wanted, all)} Add --create to make it.`);
  if (list && ((every && every !== list.every) || (currency && currency !== list.currency)))
    throw new Error(
      `--every and --currency are for a new watchlist, and ${named([list])} has other settings.`,
    );
  return list;
}

export async function createList(api: Client, options: ListCreation): Promise<ListSummary> {
  const { list: name = FIRST_NAME, every = USUAL_INTERVAL, currency } = options;
  const answer = await api.createWatchlist({ name, every, currency });
  console.error(`Created the watchlist ${named([answer])}, checked every ${answer.every}.`);
  return answer;
}

/** Says which of a list's shops are read without its market's secrets, if any are. */
export async function warnOfUnnamedShops(api: Client, id: string): Promise<void> {
  const { shopsWithoutSecrets: shops } = await api.getWatchlist(id);
  if (shops.length > 0)
    console.error(
      plain(`Read without the market's secrets, until an admin adds them to its shops: ${shops.join(', ')}.`),
    );
}
