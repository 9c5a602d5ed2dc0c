import { createHash } from 'node:crypto';
import type { NewJob, RunOnce } from '#base/schedule';
import { RANK } from '../rank.js';
import type { WatchStore } from '../store.js';
import { type DuePage, type DueWatch, duePagesByShop } from './due-pages.js';
import { type TurnReason, turnsOf } from './line.js';
import { type CheckJob, type CheckQueues, LEASE_MS } from './queues.js';

const BATCH_SIZE = 2000;
/** With this many jobs waiting, workers are the limit, and the rest of the backlog stays in MongoDB. */
const MAX_WAITING_JOBS = 5000;
/** A tick takes no further batch after this long, and leaves the rest to the next one. */
const TICK_BUDGET_MS = 700;
/** A delayed job costs more than a worker's short wait at the shop's gate. */
const MIN_DELAY_MS = 50;

interface Placement {
  jobs: NewJob<CheckJob>[];
  refused: DuePage[];
}

function jobOf(
  { pageKey, shop, rank, dueAtMs, watchIds }: DuePage,
  delayMs: number,
  now: Date,
): NewJob<CheckJob> {
  // The same turn of the same watches has the same id, so a job that outlives its lease is not doubled.
  const id = createHash('sha1').update(`${pageKey} ${dueAtMs} ${watchIds.toSorted()}`).digest('base64url');
  return {
    id,
    data: { pageKey, shop, watchIds, asOfMs: now.getTime() },
    delayMs: rank === RANK.asked || delayMs < MIN_DELAY_MS ? 0 : delayMs,
    urgent: rank <= RANK.pressing,
  };
}

/** Turns due watches into jobs, as far as each shop's rate allows, and parks the others. */
export function createDispatch(
  { agenda, now: clock }: Pick<WatchStore, 'agenda' | 'now'>,
  queues: CheckQueues,
  onTurn?: (because: TurnReason) => void,
): RunOnce {
  const idsOf = (pages: { watchIds: string[] }[]) => pages.flatMap(({ watchIds }) => watchIds);

  /** The pages that may hold a slot and have no job yet, with their shops. */
  const withoutJob = new Map<string, string>();

  /** The shops whose next turn is owed to the longest wait. Each scheduler keeps that rule for the turns that it gives. */
  let owing = new Set<string>();

  async function place(shop: string, pages: DuePage[], now: Date): Promise<Placement> {
    for (const { pageKey } of pages) withoutJob.set(pageKey, shop);
    const delays = await queues.slots.reserve(
      shop,
      pages.map(({ pageKey }) => pageKey),
    );
    for (const { pageKey } of pages.slice(delays.length)) withoutJob.delete(pageKey);
    return {
      jobs: pages.slice(0, delays.length).map((page, index) => jobOf(page, delays[index] ?? 0, now)),
      refused: pages.slice(delays.length),
    };
  }

  async function enqueue(placements: Placement[], now: Date): Promise<number> {
    const jobs = placements.flatMap((placement) => placement.jobs);
    // Jobs first: if this process dies in between, the watches are simply still due.
    await queues.checks.add(jobs);
    for (const { data } of jobs) withoutJob.delete(data.pageKey);
    await agenda.lease(idsOf(jobs.map(({ data }) => data)), now, new Date(now.getTime() + LEASE_MS));
    return jobs.length;
  }

  async function dispatchDue(backlogged: Set<string>, now: Date) {
    const due = await agenda.due(now, BATCH_SIZE);
    const placements = await Promise.all(
      [...duePagesByShop(due)].map(([shop, pages]) =>
        // Where others wait already, these join them, and the shop's line decides who is first.
        backlogged.has(shop) ? { jobs: [], refused: pages } : place(shop, pages, now),
      ),
    );
    const added = await enqueue(placements, now);
    await Promise.all(
      placements.map(({ refused }) => refused[0] && agenda.park(idsOf(refused), now, refused[0].shop)),
    );
    return { added, more: due.length === BATCH_SIZE };
  }

  async function dispatchParked(shop: string, now: Date): Promise<Placement> {
    const pagesOf = (watches: DueWatch[]) => duePagesByShop(watches).get(shop) ?? [];
    const count = await queues.slots.perTick(shop);
    const turns = turnsOf(
      pagesOf(await agenda.firstParked(shop, count)),
      count,
      now.getTime(),
      owing.has(shop),
    );
    const pageKeys = turns.map(({ page }) => page.pageKey);
    // One request serves all that wait for a page, wherever they stand.
    const whole = new Map(
      pagesOf(await agenda.parkedFor(shop, pageKeys)).map((page) => [page.pageKey, page]),
    );
    const pages = turns.map(({ page }) => whole.get(page.pageKey) ?? page);
    const placement = await place(shop, pages, now);
    for (const { because, isOwed } of turns.slice(0, placement.jobs.length)) {
      onTurn?.(because);
      if (isOwed) owing.add(shop);
      else owing.delete(shop);
    }
    return placement;
  }

  return async function dispatch(): Promise<void> {
    const [now, startedMs] = [clock(), performance.now()];
    // Left to run out, the slots of a tick that failed would keep their shops waiting.
    await Promise.all([...withoutJob].map(([pageKey, shop]) => queues.slots.release(shop, pageKey)));
    withoutJob.clear();
    if (await queues.noticeWipe()) await agenda.releaseLeases(now, new Date(now.getTime() + LEASE_MS));

    let room = MAX_WAITING_JOBS - (await queues.checks.depth()).waiting;
    if (room <= 0) return;
    const [backlogged] = await Promise.all([agenda.backloggedShops(), agenda.hurry(now)]);
    owing = new Set(backlogged.filter((shop) => owing.has(shop)));

    for (let more = true; more && room > 0 && performance.now() - startedMs < TICK_BUDGET_MS; ) {
      const batch = await dispatchDue(new Set(backlogged), now);
      room -= batch.added;
      more = batch.more;
    }

    // Each tick starts at another shop, so that all get their share when there is not room for all.
    const start = Math.floor(Math.random() * backlogged.length);
    const shops = [...backlogged.slice(start), ...backlogged.slice(0, start)];
    const shopsAtOnce = Math.ceil(BATCH_SIZE / (shops[0] ? await queues.slots.perTick(shops[0]) : 1));
    for (let from = 0; from < shops.length && (from === 0 || room > 0); from += shopsAtOnce) {
      const some = shops.slice(from, from + shopsAtOnce);
      room -= await enqueue(await Promise.all(some.map((shop) => dispatchParked(shop, now))), now);
    }
  };
}
