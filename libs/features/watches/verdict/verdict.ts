import { isDeepStrictEqual } from 'node:util';
import { isFromFuture } from '#base/schedule';
import { requestUrl } from '#base/urls';
import { type Footing, isSamePrice, type Reading, type Status } from '#reading/model';
import { compareIdentities, mayBeSameProduct } from '../alerts/identity.js';
import { doubtsOfPage, doubtsOfWatch, isReadByThisReader, NOTHING_KNOWN } from '../doubt/doubts.js';
import { withoutReview } from '../doubt/review.js';
import { mismatchFor, restartOf } from '../variants/follow.js';
import type { Latest, Watch } from '../watch.js';
import { awaiting, type Shown, type Story, type Unconfirmed } from './confirmation.js';
import { type Checked, hasMoved, isSameWay, type OldWay } from './way.js';

export type Verdict =
  /** The watch has a later reading, or has been edited since this one began. */
  | { kind: 'outdated' }
  | { kind: 'failure'; status: Status; reason: string | null }
  /** It differs from the stored reading, and a later request has to show it too. */
  | { kind: 'unconfirmed'; unconfirmed: Unconfirmed }
  | Doubtful
  | Accepted;

/** `first` has no stored price to be compared with. */
export interface Accepted {
  kind: 'first' | 'same' | Story;
  latest: Latest;
  footing: Watch['footing'];
  /** The page has turned to another product than ours. That is told first, and the next reading raises the doubt. */
  isForeign?: boolean;
}

/** It waits for a person, and while `unconfirmed` is set, for another request too. */
export interface Doubtful {
  kind: 'doubtful';
  story: Accepted['kind'];
  latest: Latest;
  footing: Footing;
  unconfirmed: Unconfirmed | null;
  mismatch: ReturnType<typeof mismatchFor>;
}

const OUTDATED: Verdict = { kind: 'outdated' };

/** A shop is taught because automatic extraction misreads it, so that cannot change a price that locators read. */
const isGuess = (watch: Watch, { locating }: Reading) => locating === 'lost' && watch.locating !== null;

const showsSame = (a: Reading | Latest, b: Reading | Latest) => isSamePrice(a, b) && mayBeSameProduct(a, b);

const isStored = ({ latest, tracking }: Watch, read: Reading) =>
  latest !== null && isSamePrice(latest, read) && mayBeSameProduct(tracking, read);

/** Whether a reading by an edited way tells of something new, which may be the edit's doing. */
export function isNews(watch: Watch, read: Reading): boolean {
  const isOtherStock = read.availability !== null && read.availability !== watch.stock;
  return isOtherStock || !!watch.latest?.variant || (read.status === 'ok' && !isStored(watch, read));
}

/** An edit is judged once: if another check has taken it in meanwhile, the old way is of no account. */
const oldWayOf = ({ basis }: Watch, { old }: Checked): OldWay | null =>
  basis && old && isSameWay(basis.way, old.way) ? old : null;

/**
 * Whether the old way gives another price for the page. One that gives none says nothing against the
 * shop, and nor does one that has left the stored price for a doubtful one.
 */
function isDueToEdit(watch: Watch, read: Checked, { reading }: OldWay, inDoubt: Latest | null): boolean {
  if (!reading) return true;
  const isDoubtful = reading.doubts.length > 0 || (inDoubt !== null && isSamePrice(inDoubt, reading));
  if (isDoubtful && !isStored(watch, reading)) return false;
  return reading.status === 'ok' && !isGuess(watch, reading) && !showsSame(reading, read);
}

export function isStockDueToEdit(watch: Watch, read: Checked): boolean {
  const old = oldWayOf(watch, read);
  return !!old && (!old.reading || (old.reading.availability ?? read.availability) !== read.availability);
}

function isOutdated(watch: Watch, read: Checked, now: Date): boolean {
  const { observedAt, basis, url, rules } = watch;
  if (observedAt && read.observedAt <= observedAt && !isFromFuture(observedAt, now)) return true;
  if (read.product && read.product.id !== watch.productId) return true;
  if (read.way.url !== requestUrl(url) || !isDeepStrictEqual(read.way.rules, rules)) return true;
  return basis !== null && !hasMoved(watch) && !isSameWay(basis.way, read.way) && !oldWayOf(watch, read);
}

function latestOf(read: Checked): Latest | null {
  const {
    status,
    reason,
    locating,
    footing,
    former,
    way,
    old,
    known,
    product,
    requestedAt,
    price,
    tier,
    ...offer
  } = read;
  return status === 'ok' && price !== null && tier !== null ? { ...offer, price, tier } : null;
}

const shownBy = ({ price, currency, sku, gtin }: Latest): Shown => ({ price, currency, sku, gtin });

type Judged = { story: Accepted['kind']; unconfirmed: Unconfirmed | null };

/** What a price is to a watch if it was read rightly. `inDoubt` is the reading that is under review. */
function storyOf(watch: Watch, read: Checked, latest: Latest, inDoubt: Latest | null): Judged | Verdict {
  const atOnce = (story: Accepted['kind']) => ({ story, unconfirmed: null });
  const identity = compareIdentities(watch.tracking, latest);
  // Its last price was marked as wrong.
  if (!watch.latest && watch.spells.length > 0) return atOnce('correction');
  // After a change of URL, the old prices count only if the new page is provably the same product.
  if (!watch.latest || (hasMoved(watch) && identity !== 'same')) return atOnce('first');
  if (isStored(watch, read)) return atOnce('same');
  if (isGuess(watch, read)) {
    const reason = "The shop's locators no longer find the price on this page.";
    return { kind: 'failure', status: 'no-price', reason };
  }

  const old = oldWayOf(watch, read);
  const isCorrection = old !== null && isDueToEdit(watch, read, old, inDoubt);
  if (isCorrection && old.isSameCopy) return atOnce('correction');

  // Only the check that was planned after a sighting may confirm it, not one that was already under way.
  if (watch.unconfirmed && watch.dueAt && read.observedAt < watch.dueAt) return OUTDATED;
  const story = isCorrection ? 'correction' : identity === 'different' ? 'another-product' : 'change';
  // Two requests have shown it already.
  if (inDoubt && !watch.unconfirmed && showsSame(inDoubt, latest)) return atOnce(story);
  const former = isCorrection && old.reading && latestOf({ ...read, ...old.reading });
  const { observedAt } = latest;
  const seen = { story, ...shownBy(latest), ...(former && { former: shownBy(former) }), observedAt } as const;
  return { story, unconfirmed: awaiting(seen, watch.latest, watch.unconfirmed, watch.streak) };
}

/** A later reader may take another of a page's codes for its SKU. */
function withComparableSku(watch: Watch, { title }: Latest): Watch {
  const isComparable = isReadByThisReader(watch) || hasMoved(watch) || watch.latest?.title !== title;
  return isComparable ? watch : { ...watch, tracking: { ...watch.tracking, sku: null } };
}

/** A reading of another variant than the stored one is the doing of an edit, so it is no other product and no change. */
function judge(watch: Watch, read: Checked, latest: Latest, inDoubt: Latest | null): Judged | Verdict {
  const { latest: stored, tracking } = watch;
  if (!stored || hasMoved(watch) || stored.variant?.code === latest.variant?.code)
    return storyOf(watch, read, latest, inDoubt);
  const story = restartOf(watch, stored, latest, read.product?.codes ?? null);
  if (story) return { story, unconfirmed: null };
  return storyOf({ ...watch, tracking: { ...tracking, sku: null, gtin: null } }, read, latest, inDoubt);
}

/** What a reading is to a watch. Every reading of a watch's page is judged here. */
export function verdictOn(shown: Watch, read: Checked, now: Date): Verdict {
  if (isOutdated(shown, read, now)) return OUTDATED;
  const latest = latestOf(read);
  if (!latest) return { kind: 'failure', status: read.status, reason: read.reason };

  const watch = withComparableSku(withoutReview(shown), latest);
  const judged = judge(watch, read, latest, shown.review && shown.latest);
  if ('kind' in judged) return judged;
  const { story, unconfirmed } = judged;
  const { footing, known = NOTHING_KNOWN } = read;

  const mismatch = mismatchFor(watch, latest, read.product?.codes ?? null);
  if (footing) {
    const weighed = { watch, latest, footing, story, known };
    // The price that is stored as sure is no guess, wherever the page now shows it.
    const isSure = story === 'same' && isReadByThisReader(watch);
    const ofPage = isSure ? [] : doubtsOfPage(weighed);
    // A shop's passing mistake is no matter for a person, so a strange price first waits for its second request.
    const isWeighed = !unconfirmed || shown.review || ofPage.length > 0;
    const doubts = isWeighed && !isSure ? [...ofPage, ...doubtsOfWatch(weighed)] : [];
    if (mismatch && isWeighed && (story !== 'another-product' || doubts.length > 0))
      doubts.unshift('other-product');
    if (doubts.length > 0)
      return { kind: 'doubtful', story, latest: { ...latest, doubts }, footing, unconfirmed, mismatch };
  }
  if (unconfirmed) return { kind: 'unconfirmed', unconfirmed };
  const kept = footing ? { form: footing.form, isDeclared: footing.isDeclared, place: footing.place } : null;
  return { kind: story, latest: { ...latest, doubts: [] }, footing: kept, isForeign: !!mismatch };
}
