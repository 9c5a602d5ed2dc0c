import { setTimeout as sleep } from 'node:timers/promises';
import { type Pace, type PaceFor, ShopBusy } from '#reading/fetch';

const PATIENCE_MS = 2000;
const MAX_PAUSE_MS = 10_000;

export class OverBudget extends Error {}

interface Allowance {
  budget: number;
  spent: number;
  /** Records the requests so far. It throws if the discovery is not to go on. */
  record(requests: number): Promise<void>;
}

/** Returns a maker of paces that wait behind the shop's checks, for as long as it takes, and stop at a budget. */
export function createDiscoveryPace(paceFor: PaceFor, { budget, spent, record }: Allowance): () => Pace {
  let requests = spent;
  const fresh = () => paceFor({ urgent: false, givesWay: true, patienceMs: PATIENCE_MS });
  return () => ({
    ...fresh(),
    async turn(shop) {
      if (requests >= budget) throw new OverBudget();
      for (;;) {
        try {
          await record(requests);
          await fresh().turn(shop);
          return await record(++requests);
        } catch (error) {
          if (!(error instanceof ShopBusy)) throw error;
          await sleep(Math.min(error.waitMs, MAX_PAUSE_MS));
        }
      }
    },
  });
}
