// History and events are read after their holders, so a backup has some that its holders know nothing of. Kept, each
// would come a second time when the change is found again, under another id. So a holder's past ends where it does.
import type { Db, Document } from 'mongodb';
import { firstEventIdAt } from '#features/events';
import { idsUnder } from '../documents.js';

/** Longer than it can take from dating a change to writing it. */
const MARGIN_MS = 3_600_000;
/** How the ids of an event's draft and of a row of our own prices end. */
const [SEQUENCE_CHARS, VERSION_CHARS] = [5, 6];

const numberEnding = (id: string, chars: number) => Number.parseInt(id.slice(-chars), 36);

function holderOf({ watchId, productId, type, data }: Document): [collection: string, id: string] | null {
  if (watchId) return ['watches', watchId];
  if (productId) return ['products', productId];
  if (data.feedId) return ['feeds', data.feedId];
  return type.startsWith('shop.') ? ['shops', data.shop] : null;
}

/** Without its holder, it is of one that was deleted before the backup, or made during it. */
export const isEventTooNew = (event: Document, holder: Document | undefined, startedAt: Date): boolean =>
  holder ? numberEnding(event.order, SEQUENCE_CHARS) > holder.sequence : event.timestamp >= startedAt;

export function isRowTooNew(
  row: Document,
  watch: Document | undefined,
  product: Document | undefined,
): boolean {
  if (!watch && !product) return true;
  if (row.imported) return false;
  if (product) return numberEnding(row._id, VERSION_CHARS) >= product.version && row.price !== product.price;
  const accepted = watch?.review ? watch.review.previous : watch?.latest;
  return row.observedAt > (accepted?.observedAt ?? watch?.observedAt ?? 0);
}

/** For a restore, which has stored the holders by then: gives what is to be kept of a collection's documents. */
export function createCut(db: Db, startedAt: Date) {
  const since = new Date(startedAt.getTime() - MARGIN_MS);
  const stored = (name: string) => db.collection<{ _id: string }>(name);
  async function byId(name: string, $in: string[]): Promise<Map<string, Document>> {
    const projection = { sequence: 1, version: 1, price: 1, observedAt: 1, latest: 1, 'review.previous': 1 };
    const found = $in.length === 0 ? [] : await stored(name).find({ _id: { $in } }, { projection }).toArray();
    return new Map(found.map((one) => [one._id, one]));
  }

  async function cutEvents(events: Document[]) {
    const recent = events.flatMap((event) => {
      const holder = event.order >= firstEventIdAt(since) && holderOf(event);
      return holder ? [{ event, name: holder[0], id: holder[1] }] : [];
    });
    const cut = new Set<Document>();
    for (const name of new Set(recent.map((one) => one.name))) {
      const own = recent.filter((one) => one.name === name);
      const holders = await byId(
        name,
        own.map(({ id }) => id),
      );
      for (const { event, id } of own) if (isEventTooNew(event, holders.get(id), startedAt)) cut.add(event);
    }
    const $or = [...cut].map(({ order }) => idsUnder(order));
    if ($or.length > 0) await stored('deliveries').deleteMany({ $or });
    return events.filter((event) => !cut.has(event));
  }

  async function cutHistory(rows: Document[]) {
    const isRecent = (row: Document) => row.observedAt >= since;
    const ids = [...new Set(rows.filter(isRecent).map(({ watchId }) => watchId))];
    const [watches, products] = await Promise.all([byId('watches', ids), byId('products', ids)]);
    return rows.filter(
      (row) => !isRecent(row) || !isRowTooNew(row, watches.get(row.watchId), products.get(row.watchId)),
    );
  }

  /** One that its product does not know would never end. One that it does must yield to its next write. */
  async function cutViolations(violations: Document[]) {
    const $in = violations.map(({ productId }) => productId);
    const found = stored('products').find<Document>(
      { _id: { $in } },
      { projection: { version: 1, violations: 1 } },
    );
    const products = new Map((await found.toArray()).map((one) => [one._id, one]));
    return violations.flatMap((violation) => {
      const product = products.get(violation.productId);
      if (!product) return [];
      if (Number(violation.version) < product.version) return [violation];
      const known = product.violations?.find(({ id }: Document) => id === violation._id);
      return known ? [{ ...violation, endedAt: null, version: known.version }] : [];
    });
  }

  const cuts = new Map([
    ['events', cutEvents],
    ['history', cutHistory],
    ['violations', cutViolations],
  ]);
  return async (name: string, documents: Document[]) => (await cuts.get(name)?.(documents)) ?? documents;
}
