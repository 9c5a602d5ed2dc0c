import { randomBytes } from 'node:crypto';
import type { Db } from 'mongodb';
import type { Deed, Touch, Trail } from '#features/access';
import { type Heading, isForAdmins } from '#features/audit';
import { newId, sortableTime } from '#features/events';
import type { Collections } from '../collections.js';
import { isStoreAway } from '../connection.js';
import { EXPENDABLE } from '../documents.js';
import { type Act, currentAct, within } from './acts.js';
import { type OpenPart, type Proof, partsOf, STAMP, type StoredTouch } from './parts.js';

/** A write whose process has not reported on it by then is looked into. */
const ABANDONED_AFTER_MS = 1000;
/** It may still be under way for this long. */
const LONGEST_WRITE_MS = 300_000;

const IS_OPEN = { openedAt: { $exists: true } };

/** How many of a write's documents it has reached, as far as MongoDB's answer tells. */
export type Reach = 'all' | 'none' | 'some';

/**
 * A write's touches are stored before it, as intended, and count only once it is known to have happened: by
 * MongoDB's answer, or else by the stamp that it has left in each document. So a crash at any point loses no
 * entry and invents none. MongoDB keeps writes in order, so none of these has to wait for the disk.
 */
export function createRecorder(db: Db, { audit, auditParts }: Collections, now: () => Date) {
  async function provenOf({ _id, collection, stamp, intended }: OpenPart, isEnded: boolean) {
    const documentOf = ({ id, rowId }: StoredTouch) => rowId ?? id;
    const stored = await db
      .collection<{ _id: string; [STAMP]?: string }>(collection)
      .find({ _id: { $in: intended.map(documentOf) } }, { projection: { [STAMP]: 1 } })
      .toArray();
    const stamps = new Map(stored.map((one) => [one._id, one[STAMP]]));

    // Read after the documents, and the open ones first, so that no later write is missed.
    const [$in, others] = [intended.map(({ id }) => id), { _id: { $ne: _id }, collection }];
    const open = await auditParts.find({ ...others, ...IS_OPEN, 'intended.id': { $in } }).toArray();
    const later = open.flatMap((part) => (part._id > _id ? (part.intended ?? []) : []));
    const rivals = auditParts.find({
      ...others,
      touches: { $elemMatch: { id: { $in }, $or: [{ replaces: stamp }, { isGone: true }] } },
    });
    const made = (await rivals.toArray()).flatMap(({ touches = [] }) => touches);
    const idsOf = (touches: StoredTouch[], is: (touch: StoredTouch) => unknown) =>
      new Set(touches.filter(is).map(({ id }) => id));
    const known = [...made, ...open.flatMap((part) => part.intended ?? [])];
    const overwritten = idsOf(known, ({ replaces }) => replaces === stamp);
    // Whoever set out later to delete a document still found it there.
    const deletedByOthers = idsOf(isEnded ? made : [...made, ...later], ({ isGone }) => isGone);

    return intended.filter(({ id, rowId, isGone }) => {
      if (rowId) return stamps.has(rowId);
      return isGone
        ? !stamps.has(id) && !deletedByOthers.has(id)
        : stamps.get(id) === stamp || overwritten.has(id);
    });
  }

  function putEntry({ entryId: _id, at, actor, action, type, watchlistId }: OpenPart) {
    const update = {
      $setOnInsert: { at, actor, action },
      $max: { isForAdmins: isForAdmins(type) },
      $addToSet: { watchlistIds: { $each: watchlistId ? [watchlistId] : [] } },
    };
    // MongoDB itself tries again an upsert by id that meets another.
    return audit.updateOne({ _id }, update, { upsert: true, ...EXPENDABLE });
  }

  async function close(part: OpenPart, touches: StoredTouch[]) {
    const { intended, openedAt, ...closed } = part;
    const [{ _id }, count] = [part, touches.length];
    if (count === 0) return auditParts.deleteOne({ _id }, EXPENDABLE);
    await putEntry(part);
    const whole = { $rename: { intended: 'touches' }, $set: { count }, $unset: { openedAt: true as const } };
    if (
      count === intended.length &&
      (await auditParts.updateOne({ _id, ...IS_OPEN }, whole, EXPENDABLE)).matchedCount
    )
      return;
    await auditParts.replaceOne({ _id }, { ...closed, touches, count }, { upsert: true, ...EXPENDABLE });
  }

  /** For a write that may yet arrive. What is proven so far is shown meanwhile. */
  async function lookInto(part: OpenPart) {
    const touches = await provenOf(part, false);
    const isTooLate = now().getTime() - part.openedAt.getTime() > LONGEST_WRITE_MS;
    const isWhole = touches.length === part.intended.length;
    if (touches.length > part.count) await putEntry(part);
    const stillOpen = { _id: part._id, ...IS_OPEN };
    const $set = { touches, count: touches.length };
    if (isTooLate && touches.length === 0) await auditParts.deleteOne(stillOpen);
    else if (isTooLate || isWhole)
      await auditParts.updateOne(stillOpen, { $set, $unset: { intended: true, openedAt: true } });
    else if (touches.length !== part.count) await auditParts.updateOne(stillOpen, { $set });
  }

  async function record<Result>(
    act: Act,
    collection: string,
    touches: (Touch & Proof)[],
    write: (stamp: string) => Promise<Result>,
    reachOf: (result: Result) => Reach,
  ): Promise<Result> {
    const openedAt = now();
    const stamp = `${sortableTime(openedAt)}${newId().slice(8)}`;
    const parts = touches.length > 0 ? partsOf(act.heading(), { stamp, collection, openedAt }, touches) : [];
    if (parts.length > 0) await auditParts.insertMany(parts, EXPENDABLE);
    async function end(reach: Reach) {
      for (const part of parts)
        await close(
          part,
          reach === 'some' ? await provenOf(part, true) : reach === 'all' ? part.intended : [],
        );
    }
    const result = await write(stamp).catch(async (error) => {
      // If this fails too, the parts stay open, and are looked into later.
      if (!isStoreAway(error)) await end('some').catch(() => null);
      throw error;
    });
    await end(reachOf(result));
    return result;
  }

  function headingOf({ author: { kind, id, name }, action, startedAt, key }: Deed): Heading {
    const at = startedAt ?? now();
    const unique = key?.slice(0, 16) ?? randomBytes(8).toString('hex');
    return { id: `${sortableTime(at)}${unique}`, at, actor: { kind, id, name }, action };
  }

  const trail: Trail = {
    async during(deed, work) {
      let heading: Heading | undefined;
      const act = deed && { deed, heading: () => (heading ??= headingOf(deed)), isOver: false };
      try {
        return await within(act, work);
      } finally {
        if (act) act.isOver = true;
      }
    },

    withHistory(touches, write) {
      const act = currentAct();
      return act ? record(act, 'history', touches, write, () => 'all') : write();
    },
  };

  return {
    trail,
    record,
    async settleAbandoned(): Promise<void> {
      const before = new Date(now().getTime() - ABANDONED_AFTER_MS);
      for await (const part of auditParts.find({ openedAt: { $lt: before } }))
        await lookInto(part as OpenPart);
    },
  };
}

export type Recorder = ReturnType<typeof createRecorder>;
