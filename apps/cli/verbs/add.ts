import { canonicalUrl } from '#urls';
import type { Watch } from '#watches';
import { plain } from '../terminal.js';
import type { Connection } from './connection.js';
import { printItems } from './output.js';
import { createList, existingList, type ListCreation } from './watchlist.js';

export interface AddOptions extends ListCreation {
  label?: string;
  below?: string;
  json?: boolean;
}

/** Adds nothing unless every URL can be watched. */
export async function add(api: Connection, urls: string[], options: AddOptions): Promise<void> {
  for (const url of urls) {
    try {
      canonicalUrl(url);
    } catch (error) {
      throw new Error(plain(`${url}: ${(error as Error).message}`));
    }
  }
  const { label, below, json } = options;
  const list = (await existingList(api, options)) ?? (await createList(api, options));
  const added = [];
  for (const url of urls) {
    const request = { url, label, alert: below === undefined ? undefined : { below } };
    const { status, answer } = await api.post<Watch>(`/watchlists/${list.id}/watches`, request);
    added.push({ ...answer, created: status === 201 });
  }
  await printItems(
    added,
    {
      ID: ({ id }) => id,
      RESULT: ({ created }) => (created ? 'added' : 'already watched, unchanged'),
      URL: ({ url }) => url,
    },
    { json, limit: Infinity },
    '',
  );
}
