import { admitDrop, compareIdentities, endCooldowns, releaseAtOf, track, UNTRACKED } from '#alerts';
import type { Answer } from '#lookup';
import { compareAmounts } from '#money';
import {
  type Checked,
  type Correction,
  correctionOf,
  isOutdated,
  recipeMemory,
  withoutGuess,
  withoutSettledEdit,
} from './correction.js';
import { delayedNews } from './held-drops.js';
import { sortableTime } from './ids.js';
import { announce, type News, subjectOf } from './news.js';
import { planned } from './plan.js';
import type { HistoryRow, Latest, Watch, Watchlist } from './watch.js';

const FAILURES_BEFORE_FAILING = 3;

interface Step {
  watch: Watch;
  news: News[];
}

/**
 * The watch after a check, with the events and the history row that it causes in the outbox. Null
 * if the watch already has this reading or a later one: a job that runs twice, or late, adds nothing.
 */
export function applyReading(watch: Watch, watchlist: Watchlist, read: Checked, now: Date): Watch | null {
  if ((watch.observedAt && read.observedAt <= watch.observedAt) || isOutdated(watch, read)) return null;
  const answer = withoutGuess(watch, withoutSettledEdit(watch, read));

  const requestStands = watch.checkRequestedAt !== null && answer.observedAt < watch.checkRequestedAt;
  const checked: Watch = {
    ...watch,
    ...recipeMemory(watch, answer),
    status: answer.status,
    reason: answer.reason,
    checkedAt: now,
    checkRequestedAt: requestStands ? watch.checkRequestedAt : null,
    observedAt: answer.observedAt,
    failures: answer.status === 'ok' ? 0 : watch.failures + 1,
  };
  const latest = latestOf(answer);
  const health = withHealth(checked, watchlist);
  const correction = correctionOf(watch, answer);
  const offer = latest
    ? withPrice(health.watch, watchlist, latest, correction, now)
    : withoutPrice(health.watch, answer);
  const caused = {
    news: [...health.news, ...offer.news],
    history: latest ? historyOf(watch, latest) : [],
    misreading: correction.misreading,
  };
  return planned(announce(offer.watch, watchlist, caused, now), watchlist);
}

function latestOf(answer: Answer): Latest | null {
  const { status, price, currency, regularPrice, availability, title, sku, gtin, image, tier, observedAt } =
    answer;
  if (status !== 'ok' || price === null || tier === null) return null;
  return { price, currency, regularPrice, availability, title, sku, gtin, image, tier, observedAt };
}

function historyOf({ id: watchId, latest: before }: Watch, latest: Latest): HistoryRow[] {
  const { price, currency, availability, observedAt } = latest;
  const isSame =
    before?.currency === currency &&
    compareAmounts(before.price, price) === 0 &&
    before.availability === availability;
  const id = `${watchId}_${sortableTime(observedAt)}`;
  return isSame ? [] : [{ id, watchId, price, currency, availability, observedAt }];
}

function withHealth(watch: Watch, { events }: Watchlist): Step {
  const { failing, failures, status, reason } = watch;
  if (failing && status === 'ok')
    return { watch: { ...watch, failing: false }, news: [{ type: 'watch.recovered', details: {} }] };
  // Left unmarked while nobody listens, so that a list which opts in later hears of it.
  const isHeard = events.includes('watch.failing') || events.includes('watch.recovered');
  if (failing || failures < FAILURES_BEFORE_FAILING || !isHeard) return { watch, news: [] };
  const details = { status, reason, failures, price: null, currency: null, availability: null };
  return { watch: { ...watch, failing: true }, news: [{ type: 'watch.failing', details }] };
}

function stockNews(previousAvailability: string | null, availability: string | null, details = {}): News[] {
  return previousAvailability && availability && previousAvailability !== availability
    ? [{ type: 'stock.changed', details: { ...details, availability, previousAvailability } }]
    : [];
}

/** Many shops take the price off a page when it sells out. */
function withoutPrice(watch: Watch, answer: Answer): Step {
  const identity = compareIdentities(watch.tracking, answer);
  const isSameProduct = watch.moved ? identity === 'same' : identity !== 'different';
  if (answer.status !== 'no-price' || answer.availability !== 'OutOfStock' || !isSameProduct)
    return { watch, news: [] };
  return {
    watch: { ...watch, stock: answer.availability },
    news: stockNews(watch.stock, answer.availability, { price: null, currency: null }),
  };
}

/** A correction is no news: the watch starts from it, and forgets the drops that it held back. */
function corrected(watch: Watch, watchlist: Watchlist, latest: Latest): Watch {
  const { price: amount, currency, availability: stock, observedAt: correctedAt } = latest;
  const { tracking } = track(UNTRACKED, { amount, currency }, latest, watch.alert ?? watchlist.alert);
  return {
    ...watch,
    latest,
    tracking,
    stock,
    correctedAt,
    moved: false,
    lastChange: null,
    cooldowns: [],
    releaseAt: null,
  };
}

function withPrice(
  watch: Watch,
  watchlist: Watchlist,
  latest: Latest,
  correction: Correction,
  now: Date,
): Step {
  if (correction.ofPrice) return { watch: corrected(watch, watchlist, latest), news: [] };
  const { price, currency, availability, sku, gtin, observedAt } = latest;
  const alert = watch.alert ?? watchlist.alert;
  // After a change of URL, the old prices count only if the new page is provably the same product.
  const startsAfresh = watch.moved && compareIdentities(watch.tracking, latest) !== 'same';
  const known = startsAfresh ? { ...UNTRACKED, firstCurrency: watch.tracking.firstCurrency } : watch.tracking;
  const { tracking, drop, roseFrom, replaced } = track(known, { amount: price, currency }, latest, alert);
  const continues = !replaced && !startsAfresh;

  const before = watch.latest;
  const comparable = continues && before?.currency === currency;
  const change =
    comparable && compareAmounts(before.price, price) !== 0
      ? { at: observedAt, from: before.price }
      : watch.lastChange;
  const knownStock = continues && !correction.ofStock ? watch.stock : null;
  const priced: Watch = {
    ...watch,
    latest,
    tracking,
    moved: false,
    lastChange: comparable ? change : null,
    stock: availability ?? knownStock,
  };

  // The old product's cooldowns end with it.
  const ended = endCooldowns(watch.cooldowns, continues ? alert : null, now);
  const { cooldowns, drops } =
    drop && !watch.own
      ? admitDrop(ended.cooldowns, { ...subjectOf(priced), price, ...drop }, alert, now)
      : { ...ended, drops: [] };

  const news = delayedNews(ended.drops, continues ? priced : watch);
  if (replaced) {
    const previous = { ...replaced, title: before?.title ?? null };
    news.push({ type: 'watch.product_changed', details: { sku, gtin, previous } });
  }
  news.push(...stockNews(knownStock, availability));
  for (const details of drops) news.push({ type: 'price.dropped', details });
  if (roseFrom) news.push({ type: 'price.increased', details: { previousPrice: roseFrom } });
  return { watch: { ...priced, cooldowns, releaseAt: releaseAtOf(cooldowns, alert) }, news };
}
