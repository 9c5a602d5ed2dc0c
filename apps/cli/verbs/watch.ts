import type { Watch } from '#watches';
import { type Connection, Refused } from './connection.js';
import { chooseList, type ListChoice } from './watchlist.js';

/** The watch with this id, or the chosen watchlist's watch of this URL. */
export async function findWatch(api: Connection, subject: string, options: ListChoice) {
  if (/^[0-9a-f]{24}$/.test(subject))
    return api.get<Watch>(`/watches/${subject}`).catch((error) => {
      if (error instanceof Refused && error.status === 404) return undefined;
      throw error;
    });
  if (!/^https?:\/\//i.test(subject)) return undefined;
  const { id } = await chooseList(api, options);
  return (await api.get<{ items: Watch[] }>(`/watchlists/${id}/watches`, { url: subject })).items[0];
}
