/** How long a check waits for another one of its shop to end. */
const WAIT_MS = 250;

interface Share {
  running: number;
  waiting: Set<() => void>;
  /** A wait has been in vain, and none is made until a check of the shop ends. */
  stuck: boolean;
}

/** Keeps any one shop to `limit` of a worker's checks, so that a slow one leaves room for the rest. */
export function createShopShares(limit: number) {
  const shares = new Map<string, Share>();

  function awaitPlace(share: Share): Promise<boolean> {
    return new Promise((resolve) => {
      const admit = () => {
        clearTimeout(timer);
        resolve(true);
      };
      const timer = setTimeout(() => {
        share.waiting.delete(admit);
        share.stuck = true;
        resolve(false);
      }, WAIT_MS);
      share.waiting.add(admit);
    });
  }

  /** Runs `work` and returns true, or returns false if the shop has no place to spare. */
  return async function withinShare(shop: string, work: () => Promise<void>): Promise<boolean> {
    const share = shares.get(shop) ?? { running: 0, waiting: new Set(), stuck: false };
    shares.set(shop, share);
    if (share.running < limit) share.running += 1;
    else if (share.stuck || !(await awaitPlace(share))) return false;

    try {
      await work();
      return true;
    } finally {
      share.stuck = false;
      const [next] = share.waiting;
      if (next) {
        share.waiting.delete(next);
        next();
      } else if (--share.running === 0) shares.delete(shop);
    }
  };
}
