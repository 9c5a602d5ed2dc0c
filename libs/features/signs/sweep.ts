import { DAY_MS } from '#base/schedule';
import type { Source, Step } from '#features/assortments';
import type { ShopLoad, ShopSigns } from '#features/shops';

/** One list of a shop's products, as one market sees it. */
export interface Catalogue {
  id: string;
  state: Exclude<ShopSigns['state'], 'waiting'>;
  /** Why it, or a part of it, could not be read. */
  reason: string | null;
  source: Source | null;
  /** Its first requests, while it works. */
  steps: Step[];
  /** Counts its sweeps. */
  round: number;
  /** Of its last sweep: the watched pages that it was held against, those that it listed, and what that took. */
  wanted: number;
  pages: number;
  requests: number;
  bytes: number;
  /** Rises by one with each sweep that a passing fault cuts short, and fades. */
  trouble: number;
  /** Sweeps in a row that were of no use, and when the next is tried. */
  strikes: number;
  retryAt: Date | null;
}

/** What is known of one shop's catalogues. */
export interface Sweep {
  /** The shop. */
  id: string;
  /** Names why it is swept. When they change, it is looked at again at once. */
  grounds: string;
  dueAt: Date;
  /** Whoever took it last. The writes of an earlier one fail. */
  runner: string | null;
  catalogues: Catalogue[];
  /** When the last sweep began. */
  sweptAt: Date | null;
  /** When its watches were last held against their products' positions. */
  weighedAt: Date | null;
  shown: ShopSigns | null;
}

export type Load = Pick<ShopLoad, 'pages' | 'rate' | 'demand'>;
type Cost = Pick<Catalogue, 'pages' | 'requests' | 'bytes' | 'trouble'>;

interface Found
  extends Pick<Catalogue, 'reason' | 'source' | 'steps' | 'wanted' | 'pages' | 'requests' | 'bytes'> {
  isNoisy: boolean;
  isCutShort: boolean;
}

/** A request of a sweep must stand for this many checks, or the checks themselves are the better use of it. */
export const MIN_PAGES_PER_REQUEST = 5;
/** Finding a catalogue takes about four requests. */
export const MIN_PAGES = 4 * MIN_PAGES_PER_REQUEST;
/** Of the rate that belongs to the pages that it lists. */
const MAX_SHARE = 1 / 2;
/** With the minute that confirms a drop, this tells one within three. */
const AIM_MS = 75_000;
/** A feed of 100 MB is one request, and still no small thing to ask. */
const MAX_BYTES_PER_MS = 500;
const MAX_TROUBLE = 7;
const TROUBLE_KEPT = 0.9;
const HOUR_MS = 3_600_000;
const RETRY_MS = [120_000, 600_000, HOUR_MS, 6 * HOUR_MS, DAY_MS];
/** Where in those each state starts. */
const FIRST_RETRY = { failing: 0, noisy: 1, none: 2, costly: 4 };

export const isOverloaded = ({ demand, rate }: Load) => demand > rate;

export const workingOf = (catalogues: Catalogue[]) => catalogues.filter(({ state }) => state === 'working');

export const sumOf = (catalogues: Cost[], field: keyof Cost) =>
  catalogues.reduce((sum, one) => sum + one[field], 0);

/** A shop may limit its catalogue more than its pages, and a 429 there pauses its checks too. One fault is free. */
export const slowdownOf = (catalogues: Cost[]) =>
  2 ** Math.max(0, ...catalogues.map(({ trouble }) => trouble - 1));

/** The most of a shop's rate that is spent on sweeping this many of its pages. */
export const shareFor = (listed: number, { pages }: Load) => MAX_SHARE * Math.min(1, listed / pages);

/** From the start of one sweep to that of the next. `gapMs` is the shortest interval of the shop's watches. */
export function periodMsOf(working: Cost[], load: Load, gapMs: number): number {
  const [listed, requests] = [sumOf(working, 'pages'), sumOf(working, 'requests')];
  const spentAt = (perSecond: number) => (1000 * requests) / perSecond;
  const checksPerSecond = (load.demand * listed) / load.pages;
  const untroubledMs = Math.max(
    isOverloaded(load) ? Math.min(AIM_MS, gapMs) : gapMs,
    spentAt(load.rate * shareFor(listed, load)),
    isOverloaded(load) ? 0 : spentAt(checksPerSecond / MIN_PAGES_PER_REQUEST),
    sumOf(working, 'bytes') / MAX_BYTES_PER_MS,
  );
  return untroubledMs * slowdownOf(working);
}

/** One that was of no use is tried again after a while, or when twice as many pages might gain by it. */
export const isWorthTrying = (known: Catalogue | undefined, wanted: number, now: Date) =>
  wanted >= MIN_PAGES &&
  (!known?.retryAt || known.retryAt <= now || (known.state === 'costly' && wanted >= 2 * known.wanted));

function stateOf(before: Catalogue | undefined, found: Found): Catalogue['state'] {
  if (!found.source) return before?.source ? 'failing' : 'none';
  if (found.pages < Math.max(1, found.requests) * MIN_PAGES_PER_REQUEST)
    return found.reason ? 'failing' : 'costly';
  return found.isNoisy ? 'noisy' : 'working';
}

export function afterSweep(id: string, before: Catalogue | undefined, found: Found, now: Date): Catalogue {
  const { isNoisy, isCutShort, ...seen } = found;
  const { source = null, round = 0, trouble = 0, strikes = 0 } = before ?? {};
  const state = stateOf(before, found);
  // One broken sweep says nothing of the catalogue's size.
  const { pages, requests } = isCutShort && before?.state === 'working' && !before.reason ? before : found;
  const swept = {
    ...{ ...seen, id, state, pages, requests },
    source: found.source ?? source,
    round: round + 1,
    trouble: isCutShort ? Math.min(trouble + 1, MAX_TROUBLE) : trouble * TROUBLE_KEPT,
  };
  if (state === 'working') return { ...swept, strikes: 0, retryAt: null };
  const retryAt = new Date(now.getTime() + (RETRY_MS[FIRST_RETRY[state] + strikes] ?? DAY_MS));
  return { ...swept, steps: [], strikes: strikes + 1, retryAt };
}

const BECAUSE = {
  working: 'A page whose entry in the catalogue changes is checked at once.',
  failing: 'Its catalogue could not be read, and is tried again later.',
  noisy: 'Its catalogue changes at every sweep, which says nothing. It is tried again later.',
  costly: `Its catalogue shows a price or a lastmod for fewer than ${MIN_PAGES_PER_REQUEST} watched pages a request.`,
  none: 'It serves no products.json, Store API or sitemap. If it has a feed, add that as a range.',
  waiting: `A sweep pays only while ${MIN_PAGES} or more of its pages are watched, and under cron, due.`,
};

/** What users are told: the state of the best catalogue. */
export function shownOf(
  { catalogues, sweptAt }: Pick<Sweep, 'catalogues' | 'sweptAt'>,
  { load, gapMs, isOpen }: { load: Load; gapMs: number; isOpen: boolean },
  lastSignAt: Date | null,
): ShopSigns {
  const working = workingOf(catalogues);
  const [best] = Object.keys(BECAUSE).flatMap((name) => catalogues.filter(({ state }) => state === name));
  const state = isOpen && best ? best.state : 'waiting';
  const periodMs = working.length > 0 ? periodMsOf(working, load, gapMs) : null;
  const requests = sumOf(working, 'requests');
  return {
    state,
    because: [BECAUSE[state], state !== 'waiting' && state !== 'none' && best?.reason]
      .filter(Boolean)
      .join(' '),
    sources: [...new Set(working.flatMap(({ source }) => source ?? []))],
    pages: sumOf(working, 'pages'),
    requests,
    everySeconds: periodMs && Math.round(periodMs / 1000),
    share: periodMs ? (1000 * requests) / periodMs / load.rate : 0,
    ...{ sweptAt, lastSignAt },
  };
}
