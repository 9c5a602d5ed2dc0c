import { given } from '#base/shapes';
import { type Draft, type Lineage, published, type StoredEvent, stemOf } from '#features/events';
import type { NotifyStore } from '#features/notify';
import type { Collections } from './collections.js';
import { findAll, insertNew, listById } from './documents.js';
import { ofLists } from './owners.js';

export function createEvents({ events }: Collections): NotifyStore['events'] {
  return {
    insert: (event) => insertNew(events, [{ ...event, order: event.id }]),
    getMany: (ids) => findAll(events, { _id: { $in: ids } }),

    list({ misread, watchlistIds, ...filter }, paging) {
      const which = {
        ...filter,
        ...ofLists(watchlistIds),
        ...(!misread && { correctedAt: { $exists: false } }),
      };
      return listById(events, given(which) as object, paging, 'newest-first', 'order');
    },
  };
}

/** Stores each draft once, whoever else is storing it. `added` are those that nobody had. */
export function createPublish({ events }: Collections, lineage: () => Lineage) {
  async function named(draft: Draft): Promise<StoredEvent> {
    const stem = stemOf(draft, lineage());
    const options = { sort: { _id: -1 }, projection: { _id: 1 } } as const;
    const last = await events.findOne({ _id: { $gt: stem, $lt: `${stem}~` } }, options);
    return published(draft, stem, last?._id ?? null, lineage());
  }

  return async function publish(drafts: Draft[]) {
    const [stored, added] = [new Map<string, StoredEvent>(), [] as StoredEvent[]];
    for (let left = drafts; left.length > 0; left = left.filter(({ id }) => !stored.has(id))) {
      const inserted = await insertNew(events, await Promise.all(left.map(named)));
      // The others are stored already, or lost their id to a like event and take the next.
      const found =
        inserted.length === left.length
          ? []
          : await findAll(events, { order: { $in: left.map(({ id }) => id) } });
      for (const event of [...inserted, ...found]) stored.set(event.order, event);
      added.push(...inserted);
    }
    return { all: [...stored.values()], added };
  };
}
