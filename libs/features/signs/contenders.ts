import { planned, type WatchChange } from '#features/watches';
import { changeWatches } from './change-watches.js';
import type { Rivalry, SignStore, Watched } from './store.js';

/** Our price in percent of theirs. From here on, an everyday cut of theirs undercuts us. */
const CLOSE_INDEX = 95;

/**
 * Whether a watch is its product's cheapest competitor, or its shop undercuts us or nearly does. Null while the shop is
 * left out of the position: a page must not lose its weight by having waited until it is stale.
 */
export function contends(watchId: string, shop: string, { cheapestId, against }: Rivalry): boolean | null {
  const index = against.find((one) => one.shop === shop)?.index;
  return cheapestId === watchId || (index === undefined ? null : index >= CLOSE_INDEX);
}

/** Notes on a shop's watches which of them matter most to our position. */
export async function weigh(store: SignStore, shop: string, watches: Watched[]): Promise<void> {
  const rivalries = await store.sweeps.rivalries(watches.flatMap(({ productId }) => productId ?? []));
  const changes = watches.flatMap(({ id, productId, isContender: was }): [string, WatchChange][] => {
    const rivalry = rivalries.get(productId ?? '');
    const isContender = !!rivalry && (contends(id, shop, rivalry) ?? was);
    return isContender === was ? [] : [[id, (watch, list) => planned({ ...watch, isContender }, list)]];
  });
  await changeWatches(store, changes);
}
