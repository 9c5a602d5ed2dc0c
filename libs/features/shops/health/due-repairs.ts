import { createHash } from 'node:crypto';
import type { Queues } from '#queue';
import { needsRepair, recovered } from '#shops';
import type { Store } from '#store';
import { MIN_LOST_PAGES } from '#teach';

const PAUSE_MS = 2000;

/** Queues a repair for each shop whose locators have broken, and clears those that are read again. */
export async function startDueRepairs(
  { shops, shopWatches, now }: Store,
  repairs: Queues['repairs'],
): Promise<number> {
  const damaged = (await shopWatches.lostCounts()).filter(({ lost }) => lost >= MIN_LOST_PAGES);
  for (const { id, lost } of damaged) {
    if (needsRepair(await shops.get(id), lost, now()))
      await repairs.add([{ id: createHash('sha1').update(id).digest('base64url'), data: { shop: id } }]);
  }
  for (const id of await shops.underRepair())
    if (!damaged.some((shop) => shop.id === id)) await shops.modify(id, recovered);
  return PAUSE_MS;
}
