import { setTimeout as sleep } from 'node:timers/promises';
import { type Pace, type PaceFor, ShopBusy } from '#reading/fetch';

export interface Bookings {
  /** Takes a shop's next slot, which no check is then planned for. `gapMs` has its Crawl-delay and its penalty. */
  book(shop: string): Promise<{ delayMs: number; gapMs: number }>;
}

/** A shop that asks for a longer pause is swept afterwards. */
const MAX_PAUSE_MS = 60_000;

/**
 * Spaces a sweep's requests so that they take at most a share of a shop's turns, and of `rate`. Each has a slot of its
 * own, so no check that was planned loses its turn.
 */
export function createSweepPace(
  { slots, paceFor }: { slots: Bookings; paceFor: PaceFor },
  { shop, rate }: { shop: string; rate: number },
  signal: AbortSignal,
) {
  let freeAtMs = 0;
  let requests = 0;
  let booked: Promise<unknown> = Promise.resolve();
  let ahead: ReturnType<typeof book> | undefined;
  const restMs = () => Math.max(0, freeAtMs - performance.now());

  function book(share: number) {
    const slot = booked.then(async () => {
      await sleep(restMs(), null, { signal });
      const { delayMs, gapMs } = await slots.book(shop);
      if (delayMs > MAX_PAUSE_MS + 3 * gapMs) throw new ShopBusy(shop, delayMs, false);
      freeAtMs = performance.now() + Math.max(gapMs, 1000 / rate) / share;
      return { atMs: performance.now() + delayMs, gapMs };
    });
    // Whoever takes the slot gets its error. The one that is booked ahead may never be taken.
    booked = slot.catch(() => null);
    return slot;
  }

  const fresh = (gapMs = 0) => paceFor({ urgent: true, patienceMs: MAX_PAUSE_MS + 3 * gapMs });
  const paceAt = (share: number): Pace => ({
    ...fresh(),
    async turn(to) {
      // At a busy shop a slot lies seconds ahead, so the next is booked before this one has come.
      const slot = ahead ?? book(share);
      ahead = book(share);
      const { atMs, gapMs } = await slot;
      await sleep(Math.max(0, atMs - performance.now()), null, { signal });
      await fresh(gapMs).turn(to);
      requests += 1;
    },
  });
  return { paceAt, restMs, requests: () => requests };
}
