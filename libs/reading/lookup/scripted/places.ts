import { setTimeout as sleep } from 'node:timers/promises';
import { ShopBusy } from '#reading/fetch';
import { createShopBudget } from '../shop-budget.js';

/** A page mostly waits for its shop's turns, and takes about 150 MB meanwhile. */
const MOST_AT_ONCE = 4;
const WAIT_MS = 20_000;

/** Keeps renderings, and the checks that wait for one, to a quarter of a worker's checks at most. */
export function createBrowserPlaces(concurrency: number) {
  const mayWait = Math.floor(concurrency / 8);
  const total = Math.max(1, Math.min(MOST_AT_ONCE, mayWait));
  const places = createShopBudget(total, Math.ceil(total / 2));
  const isCrowded = (shop: string) => places.waiting() >= (places.isWaiting(shop) ? mayWait / 2 : mayWait);
  const busy = (shop: string) => new ShopBusy(shop, WAIT_MS, true, 'The browser is busy with other pages.');

  async function take(shop: string): Promise<() => void> {
    const free = places.tryTake(shop, 1);
    if (free) return free;
    if (isCrowded(shop)) throw busy(shop);
    const taking = places.take(shop, 1);
    const leave = await Promise.race([taking, sleep(WAIT_MS, null, { ref: false })]);
    if (leave) return leave;
    void taking.then((late) => late());
    throw busy(shop);
  }

  return {
    /** Throws if a page of this shop would be turned away, so that it is not fetched in vain. */
    refuseIfCrowded(shop: string): void {
      if (places.waiting() > 0 && isCrowded(shop)) throw busy(shop);
    },
    async within<Result>(shop: string, work: () => Promise<Result>): Promise<Result> {
      const leave = await take(shop);
      return work().finally(leave);
    },
  };
}
