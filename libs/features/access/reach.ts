import type { Actor } from './actor.js';

export const reaches = ({ watchlistIds }: Actor, watchlistId: string) =>
  watchlistIds === null || watchlistIds.includes(watchlistId);

/** The watchlists of which a list may show something: all that the actor reaches, or the one asked for. Null for all. */
export const within = (actor: Actor, asked?: string): readonly string[] | null =>
  asked === undefined ? actor.watchlistIds : [asked].filter((id) => reaches(actor, id));
