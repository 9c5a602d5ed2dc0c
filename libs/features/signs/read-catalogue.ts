import { hash } from 'node:crypto';
import { DAY_MS } from '#base/schedule';
import { requestUrl } from '#base/urls';
import { createVisitor, type Miss, type Step, type VisitorParts } from '#features/assortments';
import { recipeOf } from '#features/shops';
import type { SignKind } from '#features/watches';
import { ShopBusy } from '#reading/fetch';
import { recordKey } from '#reading/lookup';
import { type Candidate, countPages } from './candidates.js';
import { changeWatches } from './change-watches.js';
import { type Change, changesAmong, type Entry, entriesOf, isNoise, signing } from './changes.js';
import { addTo, createMatcher } from './match.js';
import type { createSweepPace } from './pace.js';
import type { SignStore } from './store.js';
import { afterSweep, type Catalogue, MIN_PAGES_PER_REQUEST } from './sweep.js';

/** An entry that is gone may come back at another price. */
const KEEP_MARK_MS = 30 * DAY_MS;

export interface ReaderParts extends VisitorParts {
  store: SignStore;
}

interface Errand {
  shop: string;
  pacer: ReturnType<typeof createSweepPace>;
  share: number;
  /** Awaited after each request. It throws if the sweep is not to go on. */
  onStep(signs: SignKind[]): Promise<void>;
}

/** Where a page redirects, its catalogue lists the address at the end. */
async function matcherOf(store: SignStore, shop: string, { market, watches }: Candidate) {
  const profile = await store.shops.profile(shop);
  const plain = recipeOf(profile, market);
  const keys = new Map(
    watches.map(({ id, url, rules }) => [
      id,
      recordKey(requestUrl(url), rules ? recipeOf(profile, market, rules) : plain),
    ]),
  );
  const landings = await store.sweeps.landings([...keys.values()]);
  return createMatcher(watches, ({ id, url, latest }) => ({
    urls: [url, landings.get(keys.get(id) ?? '') ?? url],
    codes: [latest?.gtin, latest?.sku],
  }));
}

/** Sweeps one catalogue, and gives its signs as each request brings them. Returns it, and the watches that it lists. */
export async function readCatalogue(
  parts: ReaderParts,
  { shop, pacer, share, onStep }: Errand,
  candidate: Candidate,
  before: Catalogue | undefined,
) {
  const { store } = parts;
  const { id, url, market } = candidate;
  const wanted = countPages(candidate.watches);
  const watchesOf = await matcherOf(store, shop, candidate);
  const marks = new Map((await store.marks.of(id)).map((mark) => [mark.id, mark]));
  const [seenIds, listedIds] = [new Set<string>(), new Set<string>()];
  const round = (before?.round ?? 0) + 1;
  let [bytes, restless] = [0, 0];

  async function takeIn(entries: Entry[]): Promise<void> {
    const seen = entries.flatMap((entry) => {
      const watches = watchesOf(entry);
      for (const watch of watches) listedIds.add(watch.id);
      const markId = watches[0] && `${id}_${hash('sha256', entry.key, 'base64url').slice(0, 16)}`;
      // An entry that is listed twice, in two ways, would seem to change at every sweep.
      if (!markId || seenIds.has(markId)) return [];
      seenIds.add(markId);
      return { entry, watches, markId, mark: marks.get(markId) };
    });
    const now = store.now();
    const found = changesAmong(seen, round);
    restless += found.restless;
    const byWatch = new Map<string, Change[]>();
    for (const sign of found.signs) for (const watch of sign.watches) addTo(byWatch, watch.id, sign);
    // Signs first: if this process dies in between, the next sweep gives them again.
    await changeWatches(
      store,
      [...byWatch].map(([watchId, changes]) => [watchId, signing(changes, now)]),
    );
    await store.marks.put(
      [...found.changes, ...seen.filter(({ mark }) => !mark)].map(({ markId, mark, entry }) => ({
        ...{ id: markId, price: entry.price, stock: entry.stock, lastmod: entry.lastmod },
        ...{ changedIn: mark ? round : null, writtenAt: now },
      })),
    );
    await onStep(found.signs.map(({ kind }) => kind));
  }

  const fetchFile: VisitorParts['fetchFile'] = async (...request) => {
    const result = await parts.fetchFile(...request);
    if (result.kind === 'page') bytes += result.body.length;
    return result;
  };
  const visitor = createVisitor(
    { ...parts, fetchFile },
    { url, shop, source: before?.source ?? null, failures: before?.strikes ?? 0 },
    { market, pace: () => pacer.paceAt(share) },
  );

  const spentBefore = pacer.requests();
  /** A pause that follows a request of this sweep may be its doing, and counts against the catalogue. */
  function asMiss(error: unknown): Miss {
    if (!(error instanceof ShopBusy) || pacer.requests() === spentBefore) throw error;
    return { reason: error.message, isLasting: false };
  }

  const start =
    before?.source && before.steps[0]
      ? { ...before, source: before.source }
      : await visitor.findSource().catch(asMiss);
  const first = 'steps' in start ? start : { source: null, steps: [] };
  const misses = 'steps' in start ? [] : [start];
  // Lists lead to further lists, and a sitemap's index may name one twice.
  const steps = new Map<string, Step>(first.steps.map((step) => [step.url, step]));
  let requests = 0;
  for (const step of steps.values()) {
    const isOver = listedIds.size === candidate.watches.length || misses.at(-1)?.isLasting === false;
    if (isOver || requests + 1 > wanted / MIN_PAGES_PER_REQUEST) break;
    const spent = pacer.requests();
    const harvest = await visitor.take(step).catch(asMiss);
    requests += Math.max(1, pacer.requests() - spent);
    if ('reason' in harvest) misses.push(harvest);
    else {
      await takeIn(entriesOf(harvest));
      for (const next of harvest.steps) if (next.kind !== 'page') steps.set(next.url, next);
    }
  }

  const keptFrom = new Date(store.now().getTime() - KEEP_MARK_MS);
  const gone = [...marks.values()].filter((mark) => !seenIds.has(mark.id) && mark.writtenAt < keptFrom);
  if (misses.length === 0) await store.marks.remove(gone.map((mark) => mark.id));
  const found = {
    ...{
      source: first.source,
      steps: first.steps,
      reason: misses[0]?.reason ?? null,
      wanted,
      requests,
      bytes,
    },
    pages: countPages(candidate.watches.filter((watch) => listedIds.has(watch.id))),
    isCutShort: misses.some(({ isLasting }) => !isLasting),
    isNoisy: isNoise(restless, seenIds.size),
  };
  return { catalogue: afterSweep(id, before, found, store.now()), listedIds };
}
