import { futureFrom } from '#base/schedule';
import type { Metrics } from '#base/telemetry';
import { newId } from '#features/events';
import { SIGN_STATES } from '#features/shops';
import { SIGN_KINDS, type SignKind, type Watchlist } from '#features/watches';
import { type PaceFor, ShopBusy } from '#reading/fetch';
import { type Candidate, candidatesOf, countPages, isOpen } from './candidates.js';
import { weigh } from './contenders.js';
import { type Bookings, createSweepPace } from './pace.js';
import { type ReaderParts, readCatalogue } from './read-catalogue.js';
import type { Watched } from './store.js';
import {
  isOverloaded,
  isWorthTrying,
  type Load,
  MIN_PAGES,
  periodMsOf,
  type Sweep,
  shareFor,
  shownOf,
  slowdownOf,
  sumOf,
  workingOf,
} from './sweep.js';

/** How soon an edited schedule, a new watch or a moved position is taken into account. */
const LOOK_AGAIN_MS = 600_000;
const MIN_CLOSED_MS = 30_000;

interface Parts extends ReaderParts {
  queues: { slots: Bookings; paceFor: PaceFor };
  metrics: Metrics;
  /** Whether an error means that a database is away. */
  outageOf(error: unknown): string | null;
}

/** It was taken over. */
class Interrupted extends Error {}

/** Looks after one shop: sweeps its catalogues if that is due, and weighs its watches if it cannot keep up. */
export function createSweepJob(parts: Parts, stopping: AbortSignal) {
  const { store, queues, metrics } = parts;
  const signs = metrics.counter(
    'signs_total',
    "Changes of watched pages' entries in shops' catalogues.",
    SIGN_KINDS.map((kind) => ({ kind })),
  );
  const sweeps = metrics.counter(
    'sweeps_total',
    "Sweeps of shops' catalogues, by what each proved to be.",
    SIGN_STATES.filter((state) => state !== 'waiting').map((state) => ({ state })),
  );

  async function watchesAt(shop: string) {
    const all = await store.sweeps.watched(shop);
    const lists = new Map<string, Watchlist>();
    for (const id of new Set(all.map(({ watchlistId }) => watchlistId))) {
      const list = await store.watchlists.get(id);
      if (list && !list.paused) lists.set(id, list);
    }
    return { watches: all.filter(({ watchlistId }) => lists.has(watchlistId)), lists };
  }

  /** Sweeps each candidate for the pages that none before it lists. Returns how long the shop is then left alone. */
  async function sweepAll(sweep: Sweep, candidates: Candidate[], load: Load, onSign: () => void) {
    const ended = new AbortController();
    const end = () => ended.abort();
    stopping.addEventListener('abort', end);
    const pacer = createSweepPace(queues, { shop: sweep.id, rate: load.rate }, ended.signal);
    async function onStep(kinds: SignKind[]) {
      for (const kind of kinds) signs.inc({ kind });
      if (kinds.length > 0) onSign();
      if (!(await store.sweeps.save(sweep, {}))) throw new Interrupted();
    }

    const taken = new Set<string>();
    try {
      for (const { watches: all, ...candidate } of candidates) {
        const watches = all.filter(({ id }) => !taken.has(id));
        const before = sweep.catalogues.find(({ id }) => id === candidate.id);
        const others = sweep.catalogues.filter((one) => one !== before);
        const wanted = countPages(watches);
        if (wanted < MIN_PAGES) sweep.catalogues = others;
        if (!isWorthTrying(before, wanted, store.now())) continue;
        const listed =
          sumOf(workingOf(others), 'pages') + (before?.state === 'working' ? before.pages : wanted);
        const share = shareFor(listed, load) / slowdownOf(before ? [before] : []);
        const errand = { shop: sweep.id, pacer, share, onStep };
        const { catalogue, listedIds } = await readCatalogue(
          parts,
          errand,
          { ...candidate, watches },
          before,
        );
        sweeps.inc({ state: catalogue.state });
        sweep.catalogues = [...others, catalogue];
        if (catalogue.state === 'working') for (const id of listedIds) taken.add(id);
      }
      return pacer.restMs();
    } catch (error) {
      if (error instanceof ShopBusy) return Math.min(error.waitMs, LOOK_AGAIN_MS);
      throw error;
    } finally {
      stopping.removeEventListener('abort', end);
      end();
    }
  }

  async function lookAfter(sweep: Sweep): Promise<void> {
    const { id: shop } = sweep;
    const [load, ranges] = [await store.loadOf(shop), (await store.sweeps.ranges(shop)).get(shop) ?? []];
    const now = store.now();
    const after = (ms: number) => new Date(store.now().getTime() + ms);
    const msSince = (time: Date | null) =>
      !time || time > futureFrom(now) ? Infinity : now.getTime() - time.getTime();
    const mayProbe = !!load && isOverloaded(load);
    if (!mayProbe && ranges.length === 0) return store.sweeps.remove(shop);

    const watched = await watchesAt(shop);
    if (mayProbe && msSince(sweep.weighedAt) >= LOOK_AGAIN_MS) {
      await weigh(store, shop, watched.watches);
      sweep.weighedAt = now;
    }
    const candidates = load?.pages ? candidatesOf(shop, watched, { ranges, mayProbe }) : [];
    const former = sweep.catalogues;
    sweep.catalogues = former.filter(({ id }) => candidates.some((one) => one.id === id));

    const canGain = (watch: Watched) =>
      isOpen(watch, watched.lists.get(watch.watchlistId) ?? { cron: null }, now);
    const scene = {
      load: load ?? { pages: 0, rate: 1, demand: 0 },
      gapMs: watched.watches.reduce((least, { gapMs }) => Math.min(least, gapMs), Infinity),
      isOpen: candidates.length > 0 && countPages(watched.watches.filter(canGain)) >= MIN_PAGES,
    };
    /** While a catalogue works, the others are tried along with it. */
    function msToSweep(): number {
      const working = workingOf(sweep.catalogues);
      if (working.length > 0) return periodMsOf(working, scene.load, scene.gapMs) - msSince(sweep.sweptAt);
      const msTo = ({ id, watches }: Candidate) => {
        const known = sweep.catalogues.find((one) => one.id === id);
        return isWorthTrying(known, countPages(watches), now) ? 0 : Number(known?.retryAt) - now.getTime();
      };
      return Math.min(...candidates.map(msTo));
    }

    let [restMs, lastSignAt] = [0, sweep.shown?.lastSignAt ?? null];
    if (scene.isOpen && msToSweep() <= 0) {
      sweep.sweptAt = now;
      restMs = await sweepAll(sweep, candidates, scene.load, () => {
        lastSignAt = store.now();
      });
    }
    for (const { id } of former)
      if (!sweep.catalogues.some((one) => one.id === id)) await store.marks.clear(id);

    const turnsMs = watched.watches.map(({ dueAt }) => Number(dueAt) - now.getTime()).sort((a, b) => a - b);
    const msToOpen = Math.max(MIN_CLOSED_MS, (candidates[0] && turnsMs[MIN_PAGES - 1]) ?? Infinity);
    const nextMs = Math.min(scene.isOpen ? msToSweep() : msToOpen, LOOK_AGAIN_MS);
    const { catalogues, sweptAt, weighedAt } = sweep;
    await store.sweeps.save(sweep, {
      ...{ catalogues, sweptAt, weighedAt, shown: shownOf(sweep, scene, lastSignAt) },
      dueAt: new Date(Math.max(now.getTime() + nextMs, after(restMs).getTime())),
    });
  }

  return async function sweepShop({ id }: { id: string }): Promise<void> {
    const sweep = await store.sweeps.claim(id, newId(), store.now());
    if (!sweep) return;
    try {
      await lookAfter(sweep);
    } catch (error) {
      if (error instanceof Interrupted || stopping.aborted) return;
      // Or a fault that repeats would have the shop asked for its catalogue again and again.
      if (!parts.outageOf(error))
        await store.sweeps.save(sweep, { dueAt: new Date(store.now().getTime() + LOOK_AGAIN_MS) });
      throw error;
    }
  };
}
