import { compareIdentities, track, UNTRACKED } from '#alerts';
import type { Answer } from '#lookup';
import { compareAmounts } from '#money';
import { eventId, sortableTime } from './ids.js';
import { planned } from './plan.js';
import type { HistoryRow, Latest, Watch, WatchEvent, Watchlist } from './watch.js';

/**
 * The watch after a check, with the events and the history row that it causes in the outbox. Null
 * if the watch already has this reading or a later one: a job that runs twice, or late, adds nothing.
 */
export function applyReading(watch: Watch, watchlist: Watchlist, answer: Answer, now: Date): Watch | null {
  if (watch.observedAt && answer.observedAt <= watch.observedAt) return null;

  const requestStands = watch.checkRequestedAt !== null && answer.observedAt < watch.checkRequestedAt;
  const checked: Watch = {
    ...watch,
    status: answer.status,
    reason: answer.reason,
    checkedAt: now,
    checkRequestedAt: requestStands ? watch.checkRequestedAt : null,
    observedAt: answer.observedAt,
    failures: answer.status === 'ok' ? 0 : watch.failures + 1,
  };
  const latest = latestOf(answer);
  return planned(latest ? withPrice(checked, watchlist, latest, now) : checked, watchlist);
}

function latestOf(answer: Answer): Latest | null {
  const { status, price, currency, regularPrice, availability, title, sku, gtin, image, tier, observedAt } =
    answer;
  if (status !== 'ok' || price === null || tier === null) return null;
  return { price, currency, regularPrice, availability, title, sku, gtin, image, tier, observedAt };
}

function withPrice(watch: Watch, watchlist: Watchlist, latest: Latest, now: Date): Watch {
  const { price, currency, availability, title, observedAt } = latest;
  // After a change of URL, the old prices count only if the new page is provably the same product.
  const startsAfresh = watch.moved && compareIdentities(watch.tracking, latest) !== 'same';
  const known = startsAfresh ? { ...UNTRACKED, firstCurrency: watch.tracking.firstCurrency } : watch.tracking;
  const { tracking, drop, replaced } = track(
    known,
    { amount: price, currency },
    latest,
    watch.alert ?? watchlist.alert,
  );

  const news: { type: string; details: object }[] = [];
  if (replaced) {
    const details = {
      sku: latest.sku,
      gtin: latest.gtin,
      previous: { ...replaced, title: watch.latest?.title ?? null },
    };
    news.push({ type: 'watch.product_changed', details });
  }
  if (drop) news.push({ type: 'price.dropped', details: drop });

  const { id: watchId, watchlistId, url, label } = watch;
  const subject = { watchId, watchlistId, url, label, title, price, currency, availability };
  const events = news.map(({ type, details }, index): WatchEvent => {
    const sequence = watch.sequence + index + 1;
    const data = { ...subject, ...details, observedAt: observedAt.toISOString(), sequence };
    return { id: eventId(now, watchId, sequence), type, timestamp: now, watchlistId, watchId, data };
  });

  const before = watch.latest;
  const sameCurrency = before !== null && before.currency === currency;
  const samePrice = sameCurrency && compareAmounts(before.price, price) === 0;
  const id = `${watchId}_${sortableTime(observedAt)}`;
  const history: HistoryRow[] =
    samePrice && before.availability === availability
      ? []
      : [{ id, watchId, price, currency, availability, observedAt }];

  const comparable = sameCurrency && !replaced && !startsAfresh;
  const change = comparable && !samePrice ? { at: observedAt, from: before.price } : watch.lastChange;
  return {
    ...watch,
    latest,
    tracking,
    moved: false,
    lastChange: comparable ? change : null,
    sequence: watch.sequence + events.length,
    outbox:
      events.length + history.length > 0 ? [...watch.outbox, { id, at: now, history, events }] : watch.outbox,
  };
}
