import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { Binary } from 'mongodb';
import { given } from '#base/shapes';
import type { Violation } from '#features/events';
import type { ReportStore, Selection, Violator } from '#features/reports';
import type { Collections } from './collections.js';
import { countIf, duplicatesOf, findOne, idsUnder, listById, MAX_PACKED_BYTES } from './documents.js';

const DUE_AT_ONCE = 200;

/** Stores each, unless a later version of it is there. */
export async function putViolations({ violations }: Collections, all: Violation[]): Promise<void> {
  const writes = all.map(({ id: _id, ...fields }) => ({
    updateOne: {
      filter: { _id, version: { $lt: fields.version } },
      update: {
        $set: fields,
        $setOnInsert: {
          evidence: null,
          evidenceError: null,
          evidenceDueAt: fields.startedAt,
          evidenceTries: 0,
        },
      },
      upsert: true,
    },
  }));
  if (writes.length === 0) return;
  // A write that lost the race to insert may yet be the later one.
  const lost = await duplicatesOf(violations.bulkWrite(writes, { ordered: false }));
  const again = writes.filter((_, at) => lost.has(at));
  if (again.length > 0) await duplicatesOf(violations.bulkWrite(again, { ordered: false }));
}

/** Removes what the reports keep of these products. */
export async function forgetReports({ cuts, violations, evidence }: Collections, productIds: string[]) {
  const filter = { productId: { $in: productIds } };
  await Promise.all([cuts.deleteMany(filter), evidence.deleteMany(filter), violations.deleteMany(filter)]);
}

const filterOf = ({ watchlistId, period, shop, running, productIds }: Selection) => ({
  ...idsUnder(watchlistId),
  ...given({ shop, productId: productIds && { $in: productIds } }),
  ...(running !== undefined && { endedAt: running ? null : { $ne: null } }),
  startedAt: { $lt: period.end },
  $or: [{ endedAt: null }, { endedAt: { $gte: period.start } }],
  correctedAt: { $exists: false },
});

export function createViolations({ violations, evidence }: Collections): ReportStore['violations'] {
  const update: ReportStore['violations']['update'] = async (_id, fields) =>
    void (await violations.updateOne({ _id }, { $set: fields }));
  return {
    get: (_id) => findOne(violations, { _id }),
    list: (selection, paging) => listById(violations, filterOf(selection), paging, 'newest-first'),

    bySeller: (selection, limit) =>
      violations
        .aggregate<Violator>([
          { $match: filterOf(selection) },
          {
            $group: {
              _id: { shop: '$shop', seller: '$seller' },
              violations: { $sum: 1 },
              running: countIf({ $not: '$endedAt' }),
              lastStartedAt: { $max: '$startedAt' },
            },
          },
          { $set: { shop: '$_id.shop', seller: '$_id.seller' } },
          { $sort: { running: -1, violations: -1, _id: 1 } },
          { $limit: limit },
        ])
        .toArray(),

    dueIds: (now) =>
      violations
        .find(
          { evidenceDueAt: { $lte: now } },
          { projection: { _id: 1 }, sort: 'evidenceDueAt', limit: DUE_AT_ONCE },
        )
        .map(({ _id }) => _id)
        .toArray(),

    update,

    async keepEvidence({ id: _id, productId }, about, bytes) {
      const page = new Binary(await promisify(gzip)(bytes));
      if (page.length() > MAX_PACKED_BYTES) return false;
      // No hash is ever shown beside another page than its own.
      await update(_id, { evidence: null });
      await evidence.replaceOne({ _id }, { productId, page, expiresAt: about.keptUntil }, { upsert: true });
      await update(_id, { evidence: about });
      return true;
    },

    async pageOf(_id) {
      const found = await evidence.findOne({ _id });
      return found && promisify(gunzip)(found.page.buffer);
    },
  };
}
