import type { Filter } from 'mongodb';
import { batchesOf, type Listed, type Paging } from '#base/paging';
import { given } from '#base/shapes';
import { type AuditQuery, type AuditStore, type Heading, isNamedFor } from '#features/audit';
import { sortableTime } from '#features/events';
import type { Collections } from '../collections.js';
import { findAll, listById } from '../documents.js';
import { type Part, type StoredEntry, touchesIn } from './parts.js';
import type { Recorder } from './recorder.js';

const TOUCHES_SHOWN = 10;
const PARTS_AT_ONCE = 10;

/** It holds all that is needed to count an entry's touches, so that no part is read for that. */
const BY_ENTRY = { entryId: -1, _id: 1, watchlistId: 1, type: 1, collection: 1, count: 1 } as const;
const BY_TARGET = { 'touches.id': 1, entryId: -1 } as const;

export async function indexAudit({ audit, auditParts }: Collections): Promise<void> {
  await audit.createIndexes(
    ['watchlistIds', 'actor.name', 'actor.id', 'action'].map((field) => ({ key: { [field]: 1, _id: -1 } })),
  );
  await auditParts.createIndexes([
    { key: BY_ENTRY },
    { key: BY_TARGET },
    { key: { openedAt: 1 }, sparse: true },
  ]);
}

const idAt = (time: Date) => sortableTime(new Date(Math.max(0, time.getTime())));

/** For entries and parts alike, which name their entry and their lists in different fields. */
function filterOf(query: AuditQuery, idField: string, listField: string) {
  const { id, since, until, actor, action, watchlistId, within } = query;
  const conditions = [
    id && { [idField]: id },
    since && { [idField]: { $gte: idAt(since) } },
    until && { [idField]: { $lt: `${idAt(until)}~` } },
    actor && { $or: [{ 'actor.name': actor }, { 'actor.id': actor }] },
    action && { action },
    watchlistId && { [listField]: watchlistId },
    within && { [listField]: { $in: within } },
  ];
  return { $and: [{}, ...conditions.filter((one) => typeof one === 'object' && one !== null)] };
}

function targetOf({ productId, watchId }: AuditQuery) {
  const id = productId ?? watchId;
  return id === undefined
    ? null
    : { id, filter: { 'touches.id': id, type: productId ? 'product' : 'watch' } };
}

export function createAuditLog({ audit, auditParts }: Collections, { trail, settleAbandoned }: Recorder) {
  async function headings(query: AuditQuery, paging: Paging): Promise<Listed<Heading>> {
    const target = targetOf(query);
    if (!target) {
      const filter = {
        ...filterOf(query, '_id', 'watchlistIds'),
        ...(!query.isAdmin && { isForAdmins: false }),
      };
      return listById(audit, filter as Filter<StoredEntry>, paging, 'newest-first');
    }
    const filter = { ...filterOf(query, 'entryId', 'watchlistId'), ...target.filter } as Filter<Part>;
    const parts = auditParts.find(
      { ...filter, ...(paging.cursor && { entryId: { $lt: paging.cursor } }) },
      { projection: { entryId: 1 }, sort: { entryId: -1 }, hint: BY_TARGET, batchSize: paging.limit + 1 },
    );
    const ids = new Set<string>();
    for await (const { entryId } of parts) if (ids.add(entryId).size > paging.limit) break;
    const $in = [...ids].slice(0, paging.limit);
    return {
      items: await findAll(audit, { _id: { $in } }, { sort: { _id: -1 } }),
      next: ids.size > paging.limit ? ($in.at(-1) ?? null) : null,
      ...(paging.count && { total: (await auditParts.distinct('entryId', filter)).length }),
    };
  }

  /** An entry may reach into lists that the reader does not. */
  const visibleOf = (entries: Heading[], { within }: AuditQuery) =>
    given({
      entryId: { $in: entries.map(({ id }) => id) },
      count: { $gt: 0 },
      watchlistId: within ? { $in: [...within] } : undefined,
    });

  function partsToTell(entries: Heading[], query: AuditQuery) {
    const target = targetOf(query);
    const touches = target && { $elemMatch: { id: target.id } };
    return auditParts.find(
      { ...visibleOf(entries, query), ...target?.filter },
      {
        projection: { entryId: 1, type: 1, watchlistId: 1, touches: touches ?? 1 },
        sort: { entryId: -1, _id: 1 },
        ...(target ? { hint: BY_TARGET } : { hint: BY_ENTRY, batchSize: PARTS_AT_ONCE }),
      },
    );
  }

  const log: AuditStore['audit'] = {
    ...trail,

    async list(query, paging) {
      await settleAbandoned();
      const listed = await headings(query, paging);
      const found = new Map(
        listed.items.map((heading) => [
          heading.id,
          { heading, counts: {} as Record<string, number>, seen: 0, parts: [] as Part[] },
        ]),
      );
      const $in: string[] = [];
      const projection = Object.fromEntries(Object.keys(BY_ENTRY).map((field) => [field, 1]));
      const outline = auditParts.find(visibleOf(listed.items, query), { projection, hint: BY_ENTRY });
      for await (const { _id, entryId, type, collection, count } of outline) {
        const entry = found.get(entryId);
        if (!entry) continue;
        const counted = collection === 'history' ? collection : type;
        const isMain = !entry.counts[counted] && isNamedFor(entry.heading.action, type);
        if (entry.seen < TOUCHES_SHOWN || isMain) $in.push(_id);
        entry.counts[counted] = (entry.counts[counted] ?? 0) + count;
        entry.seen += count;
      }
      const first = {
        projection: { touches: { $slice: TOUCHES_SHOWN }, intended: 0 },
        sort: { _id: 1 },
      } as const;
      const parts = targetOf(query)
        ? partsToTell(listed.items, query)
        : auditParts.find({ _id: { $in } }, first);
      for await (const part of parts) found.get(part.entryId)?.parts.push(part);
      const items = [...found.values()]
        // An entry is stored a moment before its first part is.
        .filter((one) => one.parts.length > 0)
        .map(({ heading, counts, parts }) => ({ ...heading, counts, touches: parts.flatMap(touchesIn) }));
      return { ...listed, items };
    },

    async *touches(query) {
      await settleAbandoned();
      for await (const entries of batchesOf((paging) => headings(query, paging))) {
        const byId = new Map(entries.map((entry) => [entry.id, entry]));
        for await (const part of partsToTell(entries, query)) {
          const heading = byId.get(part.entryId);
          if (heading) yield { heading, touches: touchesIn(part) };
        }
      }
    },
  };
  return { ...log, settleAbandoned };
}
