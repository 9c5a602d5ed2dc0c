import { isFromFuture } from '#base/schedule';
import { haveSameFacts, keptFactsOf } from '#features/comparison';
import { type HistoryRow, sortableTime } from '#features/events';
import { isSamePrice } from '#reading/model';
import { compareIdentities } from '../alerts/identity.js';
import { withoutReview, withReview } from '../doubt/review.js';
import { planned, retryAtOf } from '../plan.js';
import { signAfter } from '../sign.js';
import type { Watch } from '../watch.js';
import type { Watchlist } from '../watchlist.js';
import { accept } from './accept.js';
import { confirmationWaitMs } from './confirmation.js';
import { announce, type News, type Step } from './news.js';
import { misreadingOf } from './spells.js';
import { type Accepted, isStockDueToEdit, type Verdict, verdictOn } from './verdict.js';
import { type Checked, hasMoved, type Way } from './way.js';

// One or two are a shop's bad minute, which the retries see out.
const FAILURES_BEFORE_EVENT = 3;

type Current = Exclude<Verdict, { kind: 'outdated' }>;

/**
 * The watch after a check, with the events and the history row that it causes in the outbox. Null
 * if the reading is outdated: a job that runs twice, or late, adds nothing.
 */
export function applyReading(before: Watch, watchlist: Watchlist, read: Checked, now: Date): Watch | null {
  const verdict = verdictOn(before, read, now);
  if (verdict.kind === 'outdated') return null;

  const since = before.observedAt ?? before.createdAt;
  // A failure leaves a review as it is.
  const sure = verdict.kind === 'failure' ? before : withoutReview(before);
  const health = withHealth(checked(sure, read, verdict, now), watchlist, since);
  const stock = withStock(health.watch, read, verdict, since);
  const price = withPrice(stock.watch, watchlist, read, verdict, now);
  const review =
    verdict.kind === 'doubtful'
      ? withReview(price.watch, verdict, read.way, before.review?.since, now)
      : { ...price, news: [] };
  const news = [...health.news, ...stock.news, ...price.news, ...review.news];
  const isChange = verdict.kind === 'change' || stock.news.length > 0;
  const sign = signAfter(before.sign, read.observedAt, isChange);
  const watch = sign === before.sign ? review.watch : { ...review.watch, sign };
  return concluded(sure, { watch, news }, watchlist, verdict, now);
}

/** The watch after a person has taken a doubtful reading for right. What waited is told now. */
export function applySettled(
  sure: Watch,
  watchlist: Watchlist,
  verdict: Accepted,
  way: Way,
  now: Date,
): Watch {
  const stock = verdict.latest.availability ?? (carriesOn(verdict.kind) ? sure.stock : null);
  return concluded(sure, accept({ ...sure, stock }, watchlist, verdict, way, now), watchlist, verdict, now);
}

function concluded(
  before: Watch,
  { watch, news }: Step,
  watchlist: Watchlist,
  verdict: Current,
  now: Date,
): Watch {
  const misreading = verdict.kind === 'correction' ? misreadingOf(watch) : undefined;
  const caused = { news, history: historyOf(before, verdict), misreading };
  return planned(announce(watch, watchlist, caused, now), watchlist);
}

const carriesOn = (kind: Current['kind']) => kind === 'same' || kind === 'change' || kind === 'failure';

function checked(watch: Watch, read: Checked, verdict: Current, now: Date): Watch {
  const { checkRequestedAt: requestedAt, failures } = watch;
  const isUnseen = read.requestedAt !== undefined && read.requestedAt?.getTime() !== requestedAt?.getTime();
  const requestStands =
    requestedAt && (isUnseen || read.observedAt < requestedAt) && !isFromFuture(requestedAt, now);
  const { status, reason } = verdict.kind === 'failure' ? verdict : read;
  return {
    ...watch,
    status,
    reason,
    checkedAt: now,
    checkRequestedAt: requestStands ? requestedAt : null,
    observedAt: read.observedAt,
    failures: status === 'ok' ? 0 : failures + 1,
    locating: locatingOf(watch, read, verdict),
  };
}

/** Locators can be lost only on a page whose stored price they have read. */
function locatingOf({ locating: before }: Watch, { locating = null }: Checked, verdict: Current) {
  if (locating === 'lost') return before && locating;
  return 'latest' in verdict || (before && locating) ? locating : before;
}

function withHealth(watch: Watch, { events }: Watchlist, since: Date): Step {
  const { isFailureTold, failures, status, reason } = watch;
  if (isFailureTold && status === 'ok')
    return {
      watch: { ...watch, isFailureTold: false },
      news: [{ type: 'watch.recovered', details: {}, since }],
    };
  // Left unmarked while nobody listens, so that a list which opts in later hears of it.
  const isHeard = events.includes('watch.failing') || events.includes('watch.recovered');
  if (isFailureTold || failures < FAILURES_BEFORE_EVENT || !isHeard) return { watch, news: [] };
  const details = { status, reason, failures, price: null, currency: null, availability: null };
  return { watch: { ...watch, isFailureTold: true }, news: [{ type: 'watch.failing', details, since }] };
}

/** Many shops take the price off a page when it sells out. */
function isSoldOut(watch: Watch, read: Checked): boolean {
  const identity = compareIdentities(watch.tracking, read);
  const isSameProduct = hasMoved(watch) ? identity === 'same' : identity !== 'different';
  return read.status === 'no-price' && read.availability === 'OutOfStock' && isSameProduct;
}

/** A doubt is about the price. The stock counts all the same, once the page is known to be this product's. */
function stockKindOf({ latest }: Watch, verdict: Current): Current['kind'] {
  if (verdict.kind !== 'doubtful') return verdict.kind;
  return !verdict.unconfirmed && (!latest || carriesOn(verdict.story)) ? 'same' : 'unconfirmed';
}

function withStock(watch: Watch, read: Checked, verdict: Current, since: Date): Step {
  const kind = stockKindOf(watch, verdict);
  if (kind === 'unconfirmed' || (kind === 'failure' && !isSoldOut(watch, read))) return { watch, news: [] };
  const { availability } = read;
  const previousAvailability = carriesOn(kind) ? watch.stock : null;
  const isChange = availability && previousAvailability && availability !== previousAvailability;
  const details = {
    availability,
    previousAvailability,
    ...(kind === 'failure' && { price: null, currency: null }),
  };
  const news: News[] =
    isChange && !isStockDueToEdit(watch, read) ? [{ type: 'stock.changed', details, since }] : [];
  return { watch: { ...watch, stock: availability ?? previousAvailability }, news };
}

function withPrice(watch: Watch, watchlist: Watchlist, read: Checked, verdict: Current, now: Date): Step {
  if (verdict.kind === 'failure') {
    const { recheckAt, failures } = watch;
    const isStillAhead = recheckAt === null || (recheckAt > now && !watch.unconfirmed);
    return { watch: isStillAhead ? watch : { ...watch, recheckAt: retryAtOf(failures, now) }, news: [] };
  }
  if (!('unconfirmed' in verdict)) return accept(watch, watchlist, verdict, read.way, now);
  const { unconfirmed } = verdict;
  const waitMs = unconfirmed && confirmationWaitMs(unconfirmed);
  const recheckAt = waitMs === null ? null : new Date(now.getTime() + waitMs);
  return { watch: { ...watch, unconfirmed, recheckAt }, news: [] };
}

function historyOf({ id: watchId, latest: before, productId }: Watch, verdict: Current): HistoryRow[] {
  if (!('latest' in verdict) || verdict.kind === 'doubtful') return [];
  const { latest } = verdict;
  const { price, currency, availability, observedAt } = latest;
  const isSame = before && isSamePrice(before, latest) && before.availability === availability;
  if (isSame && (productId === null || haveSameFacts(before, latest))) return [];
  const row = {
    id: `${watchId}_${sortableTime(observedAt)}`,
    watchId,
    price,
    currency,
    availability,
    observedAt,
  };
  return [{ ...row, facts: keptFactsOf(latest), ...(isSame && { onlyFacts: true }) }];
}
