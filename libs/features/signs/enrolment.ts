import { allOf } from '#base/paging';
import type { RunOnce } from '#base/schedule';
import { hashOf } from '#features/watches';
import type { SignStore } from './store.js';
import { MIN_PAGES } from './sweep.js';

const MIN_PAUSE_MS = 4000;
const PAUSE_MS_PER_SHOP = 20;
const UNSWEPT = { runner: null, catalogues: [], sweptAt: null, weighedAt: null, shown: null };

/** Has a worker look at each shop that has a range or cannot keep up, and again when that or its size changes. */
export const createEnrolment =
  ({ sweeps, census, loadOf, now }: Pick<SignStore, 'sweeps' | 'census' | 'loadOf' | 'now'>): RunOnce =>
  async () => {
    const [ranges, known] = await Promise.all([sweeps.ranges(), sweeps.grounds()]);
    const overloaded = new Map(
      (await allOf((paging) => census.shops(paging, true))).map((load) => [load.id, load]),
    );
    const shops = new Set([...known.keys(), ...ranges.keys(), ...overloaded.keys()]);
    for (const id of shops) {
      const { pages = 0 } = overloaded.get(id) ?? (await loadOf(id)) ?? {};
      const grounds = hashOf([ranges.get(id), overloaded.has(id), Math.floor(Math.log2(pages / MIN_PAGES))]);
      if (grounds !== known.get(id)) await sweeps.wake({ id, grounds, dueAt: now(), ...UNSWEPT });
    }
    return Math.max(MIN_PAUSE_MS, shops.size * PAUSE_MS_PER_SHOP);
  };
