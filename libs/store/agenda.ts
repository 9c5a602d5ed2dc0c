import type { DueWatch } from '#watches';
import type { Collections } from './collections.js';
import { EXPENDABLE, fromStored } from './documents.js';

const projection = { pageKey: 1, shop: 1, rank: 1, dueAt: 1 };

/**
 * The scheduler's view of the watches. A due watch is either leased, while its job is in Redis, or
 * parked, while its shop has no room. Losing such a write only makes the watch due again.
 */
export function createAgenda({ watches }: Collections) {
  const find = async (filter: object, options: object): Promise<DueWatch[]> =>
    (await watches.find(filter, { projection, batchSize: 10_000, ...options }).toArray()).map(fromStored);

  // The condition leaves alone a watch that was checked or edited after `asOf`.
  async function move(ids: string[], asOf: Date, wakeAt: Date | null, waitingFor: string | null) {
    if (ids.length === 0) return;
    const filter = { _id: { $in: ids }, dueAt: { $lte: asOf } };
    await watches.updateMany(filter, { $set: { wakeAt, waitingFor } }, EXPENDABLE);
  }

  return {
    due: (now: Date, limit: number) => find({ wakeAt: { $lte: now } }, { sort: { wakeAt: 1 }, limit }),

    lease: (ids: string[], asOf: Date, until: Date) => move(ids, asOf, until, null),

    park: (ids: string[], asOf: Date, shop: string) => move(ids, asOf, null, shop),

    /** Ends the leases that run out by `latest`: their jobs are lost. */
    async releaseLeases(now: Date, latest: Date): Promise<void> {
      const leased = { wakeAt: { $gt: now, $lte: latest }, dueAt: { $lte: now } };
      await watches.updateMany(leased, { $set: { wakeAt: now } }, EXPENDABLE);
    },

    backloggedShops: async () =>
      (await watches.distinct('waitingFor', { waitingFor: { $gt: '' } })) as string[],

    /** The first of a shop's parked watches, with all others that are parked for the same pages. */
    async parked(shop: string, limit: number): Promise<DueWatch[]> {
      const first = await find({ waitingFor: shop }, { sort: { rank: 1, dueAt: 1 }, limit });
      const pageKey = { $in: [...new Set(first.map((watch) => watch.pageKey))] };
      return find({ pageKey, waitingFor: shop }, { hint: { pageKey: 1, watchlistId: 1 } });
    },
  };
}
