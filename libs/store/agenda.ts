import { type DueWatch, LAST_RANK, type Watch, type WatchStore } from '#features/watches';
import type { Collections } from './collections.js';
import { EXPENDABLE, findAll } from './documents.js';

const projection = { pageKey: 1, shop: 1, rank: 1, dueAt: 1 };

/** Losing one of these writes only makes the watch due again. */
export function createAgenda({ watches }: Collections): WatchStore['agenda'] {
  const find = (filter: object, options: object) => findAll(watches, filter, { projection, ...options });

  // The condition leaves alone a watch that was checked or edited after `asOf`.
  async function move(
    ids: string[],
    asOf: Date,
    $set: Partial<Pick<Watch, 'wakeAt' | 'waitingFor' | 'parkedAt'>>,
  ) {
    if (ids.length === 0) return;
    const filter = { _id: { $in: ids }, dueAt: { $lte: asOf } };
    await watches.updateMany(filter, { $set }, EXPENDABLE);
  }

  return {
    due: (now, limit) => find({ wakeAt: { $lte: now } }, { sort: { wakeAt: 1 }, limit }),
    lease: (ids, asOf, until) => move(ids, asOf, { wakeAt: until, waitingFor: null }),
    park: (ids, asOf, shop) => move(ids, asOf, { wakeAt: null, waitingFor: shop, parkedAt: asOf }),

    async releaseLeases(now, latest) {
      const leased = { wakeAt: { $gt: now, $lte: latest }, dueAt: { $lte: now } };
      await watches.updateMany(leased, { $set: { wakeAt: now } }, EXPENDABLE);
    },

    backloggedShops: async () =>
      (await watches.distinct('waitingFor', { waitingFor: { $gt: '' } })) as string[],

    async hurry(now) {
      const raise = [{ $set: { rank: { $min: ['$rank', '$hurry.rank'] }, hurry: null } }];
      await watches.updateMany({ 'hurry.at': { $lte: now } }, raise, EXPENDABLE);
    },

    // Each query starts at the next rank that has any, so a line of one rank takes one.
    async firstParked(shop, limit) {
      const found: DueWatch[] = [];
      for (let rank = -1; rank < LAST_RANK; ) {
        const some = await find(
          { waitingFor: shop, rank: { $gt: rank } },
          { sort: { rank: 1, dueAt: 1 }, limit },
        );
        const [first, last] = [some[0]?.rank, some[limit - 1]?.rank];
        if (last === undefined) return [...found, ...some];
        // A rank that the limit has cut short is asked for again.
        rank = first === last ? last : last - 1;
        found.push(...some.filter((watch) => watch.rank <= rank));
      }
      return found;
    },

    parkedFor: (shop, $in) =>
      find({ pageKey: { $in }, waitingFor: shop }, { hint: { pageKey: 1, watchlistId: 1, sibling: 1 } }),
  };
}
