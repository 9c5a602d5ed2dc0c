import type { z } from 'zod';
import { compareAmounts, type Money } from '#base/money';
import { type Compared, compare, offerFor, termsAt } from '#features/comparison';
import {
  isFlapping,
  type Latest,
  rivalOf,
  staleAtOf,
  type WatchInBrief,
  withoutReview,
} from '#features/watches';
import { leftOutOf, unreadOf } from './left-out.js';
import type { Setting } from './setting.js';
import type { competitorShape } from './shapes.js';

export interface Competitor
  extends Omit<z.output<typeof competitorShape>, 'adjustments'>,
    Pick<Compared, 'steps'> {
  staleAt: Date | null;
  /** What its last sure reading asks before any conversion, whether or not that counts now. */
  asked: Money | null;
  /** The same of the price that the minimum applies to. That has a `price` while it is fresh, in stock or not. */
  advertised: Pick<Compared, 'price' | 'asked' | 'steps' | 'seller'> | null;
  /** Its watch's last fresh start. */
  since: Date | null;
  /** Changes with what users have said that bears on its price, but for a rate. */
  terms: string;
  /** A second request has yet to show it so. */
  isUnconfirmed: boolean;
  /** One request has shown another price, which the next will confirm or drop. */
  isChanging: boolean;
}

export type Priced = Competitor & { price: string; comparablePrice: string; observedAt: Date };

function termsOf(
  { shop, excluded, quantity }: WatchInBrief,
  { ours, terms }: Setting,
  isOtherProduct: boolean,
): string {
  const set = termsAt(shop, terms);
  const { taxIncluded, basis, coupons, ourShipping, ourFreeOver, ourSellerNames } = terms;
  return [
    [excluded, isOtherProduct, quantity, ours.size, ours.unit, ours.vatPercent ?? terms.vatPercent],
    [
      taxIncluded,
      basis,
      coupons,
      ourShipping,
      ourFreeOver,
      ourSellerNames,
      set.shipping,
      set.freeOver,
      set.taxIncluded,
      set.allNew,
    ],
  ].join();
}

export function competitorOf(watch: WatchInBrief, setting: Setting): Competitor {
  const { watchlist, now, market, ours, map, terms } = setting;
  const { id: watchId, shop, url, label, status, paused, excluded, quantity } = watch;
  const rival = rivalOf(watch);
  const offerOf = ({ latest }: WatchInBrief) => latest && offerFor(latest, rival, ours);
  const compared = (offer: Latest | null, as?: 'advertised') =>
    offer && market && compare(offer, rival, ours, market, as);

  const latest = offerOf(watch);
  const sure = watch.review ? offerOf(withoutReview(watch)) : latest;
  const paid = compared(latest);
  const staleAt = staleAtOf(watch, watchlist);
  const unread = unreadOf(watch, watchlist, now, staleAt);
  const leftOut = leftOutOf(watch, unread, paid, setting);
  const counted = leftOut ? null : paid;
  const isFresh = !unread && !excluded;
  const surePaid = watch.review ? compared(sure) : paid;
  const isAdvertisedAsPaid = terms.basis !== 'delivered' && !terms.coupons && !sure?.sellers.length;
  const isHeldToMap = map?.currency === setting.currency && !excluded;
  const advertised = isHeldToMap ? (isAdvertisedAsPaid ? surePaid : compared(sure, 'advertised')) : null;
  return {
    watchId,
    shop,
    url,
    label,
    status,
    paused,
    excluded,
    quantity,
    price: latest?.price ?? null,
    currency: latest?.currency ?? null,
    couponPrice: latest?.couponPrice ?? null,
    comparablePrice: counted?.price ?? null,
    steps: () => counted?.steps() ?? [],
    seller: (counted ?? latest)?.seller ?? null,
    availability: (counted ?? latest)?.availability ?? null,
    observedAt: latest?.observedAt ?? null,
    countsUntil: counted && (paused || watchlist.paused) ? staleAt : null,
    leftOut,
    stockUnknown: counted?.availability === null,
    belowMap: isFresh && !!map && !!advertised?.price && compareAmounts(advertised.price, map.amount) < 0,
    flapping: isFlapping(watch.streak) || isFlapping(watch.asides.streak),
    staleAt: isFresh ? staleAt : null,
    asked: excluded ? null : (surePaid?.asked ?? null),
    advertised: advertised && !isFresh ? { ...advertised, price: null } : advertised,
    since: watch.basis?.since ?? null,
    terms: termsOf(watch, setting, surePaid?.leftOut?.code === 'other-product'),
    isUnconfirmed: watch.asides.areNew,
    isChanging: !!watch.unconfirmed,
  };
}
