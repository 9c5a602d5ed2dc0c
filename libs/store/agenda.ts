import type { WatchStore } from '#features/watches';
import type { Collections } from './collections.js';
import { EXPENDABLE, findAll } from './documents.js';

const projection = { pageKey: 1, shop: 1, rank: 1, dueAt: 1 };

/** Losing one of these writes only makes the watch due again. */
export function createAgenda({ watches }: Collections): WatchStore['agenda'] {
  const find = (filter: object, options: object) => findAll(watches, filter, { projection, ...options });

  // The condition leaves alone a watch that was checked or edited after `asOf`.
  async function move(ids: string[], asOf: Date, wakeAt: Date | null, waitingFor: string | null) {
    if (ids.length === 0) return;
    const filter = { _id: { $in: ids }, dueAt: { $lte: asOf } };
    await watches.updateMany(filter, { $set: { wakeAt, waitingFor } }, EXPENDABLE);
  }

  return {
    due: (now, limit) => find({ wakeAt: { $lte: now } }, { sort: { wakeAt: 1 }, limit }),
    lease: (ids, asOf, until) => move(ids, asOf, until, null),
    park: (ids, asOf, shop) => move(ids, asOf, null, shop),

    async releaseLeases(now, latest) {
      const leased = { wakeAt: { $gt: now, $lte: latest }, dueAt: { $lte: now } };
      await watches.updateMany(leased, { $set: { wakeAt: now } }, EXPENDABLE);
    },

    backloggedShops: async () =>
      (await watches.distinct('waitingFor', { waitingFor: { $gt: '' } })) as string[],

    async parked(shop, limit) {
      const first = await find({ waitingFor: shop }, { sort: { rank: 1, dueAt: 1 }, limit });
      const pageKey = { $in: [...new Set(first.map((watch) => watch.pageKey))] };
      return find({ pageKey, waitingFor: shop }, { hint: { pageKey: 1, watchlistId: 1, sibling: 1 } });
    },
  };
}
