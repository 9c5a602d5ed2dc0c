import { hash } from 'node:crypto';
import { currentRecipe, type Latest, type Profiles, withoutReview } from '#features/watches';
import { type PaceFor, ShopBusy } from '#reading/fetch';
import { type PageReader, UnreadablePage } from '#reading/lookup';
import type { Offer } from '#reading/model';
import type { ReportStore } from '../store.js';
import type { StoredViolation } from './violations.js';

const PATIENCE_MS = 20_000;
const MAX_TRIES = 5;
const FIRST_RETRY_MS = 60_000;

interface Parts {
  store: ReportStore;
  queues: { paceFor: PaceFor };
  reader: PageReader;
  profiles: Profiles;
}

/** Whether a copy of the page has the price that the watch knows of that seller. */
function shows({ price, variants, sellers }: Offer, latest: Latest | null, seller: string | null): boolean {
  const known = latest?.sellers.find(({ name }) => seller && name === seller)?.price ?? latest?.price;
  return [{ price }, ...variants, ...sellers].some((one) => one.price && Number(one.price) === Number(known));
}

/** Fetches the page of a new violation once more, and keeps it for `keptMs`. */
export function createEvidenceJob({ store, queues, reader, profiles }: Parts, keptMs: number) {
  /** Why there is no copy that shows the price; null if there is one now. */
  async function capture(violation: StoredViolation): Promise<string | null> {
    const onList = await store.watches.load(violation.watchId);
    if (!onList || violation.endedAt) return 'It ended before its page could be fetched.';
    const { way, recipe } = currentRecipe(onList, await profiles.current(onList.watch.shop));
    const page = await reader.downloadShown(
      way.url,
      recipe,
      queues.paceFor({ urgent: false, patienceMs: PATIENCE_MS }),
    );
    if (!('bytes' in page)) return `The page could not be had (${page.status}).`;
    const { bytes, options, observedAt: fetchedAt } = page;
    const evidence = {
      ...{ url: options.url ?? way.url, fetchedAt, sha256: hash('sha256', bytes), bytes: bytes.length },
      keptUntil: new Date(fetchedAt.getTime() + keptMs),
    };
    const { offer } = await reader.run('read', bytes, options, recipe.guide);
    const showsPrice = shows(offer, withoutReview(onList.watch).latest, violation.seller);
    if (!(await store.violations.keepEvidence(violation, { ...evidence, showsPrice }, bytes)))
      return 'The page is too large to keep.';
    return showsPrice ? null : 'The price was not found on the page when it was fetched again.';
  }

  return async function keepEvidence({ id }: { id: string }): Promise<void> {
    const violation = await store.violations.get(id);
    if (!violation?.evidenceDueAt) return;
    const after = (waitMs: number) => new Date(store.now().getTime() + waitMs);
    const outcome = await capture(violation).catch((error) => {
      if (error instanceof ShopBusy) return error;
      if (error instanceof UnreadablePage) return error.message;
      throw error;
    });
    if (outcome instanceof ShopBusy)
      return store.violations.update(id, { evidenceDueAt: after(outcome.waitMs) });
    const evidenceTries = violation.evidenceTries + 1;
    const isOver = outcome === null || violation.endedAt !== null || evidenceTries >= MAX_TRIES;
    const evidenceDueAt = isOver ? null : after(FIRST_RETRY_MS * 4 ** violation.evidenceTries);
    await store.violations.update(id, { evidenceError: outcome, evidenceTries, evidenceDueAt });
  };
}
