import { LRUCache } from 'lru-cache';
import { marketIdOf, type WatchStore } from '#features/watches';
import type { Collections } from './collections.js';
import { insertNew } from './documents.js';

const KEPT = { max: 10_000, ttl: 60_000 };

export function createMarkets({ markets }: Collections): WatchStore['markets'] {
  const kept = new LRUCache<string, true>(KEPT);
  return {
    async keep(watchlistId, market) {
      const id = `${watchlistId}_${marketIdOf(market)}`;
      if (!market || kept.has(id)) return;
      await insertNew(markets, [{ id, market }]);
      kept.set(id, true);
    },

    get: async (watchlistId, marketId) =>
      (await markets.findOne({ _id: `${watchlistId}_${marketId}` }))?.market ?? null,
  };
}
