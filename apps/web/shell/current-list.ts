import { createContext, use } from 'react';
import type { Watchlist } from '../api/types.js';

export const CurrentList = createContext<Watchlist | null>(null);

/** The watchlist in view. */
export function useList() {
  const list = use(CurrentList);
  if (!list) throw new Error('No watchlist is in view.');
  return list;
}
