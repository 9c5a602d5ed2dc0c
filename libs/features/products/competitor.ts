import type { z } from 'zod';
import { compareAmounts, type Money } from '#base/money';
import { type Compared, compare, offerFor, otherProductOf } from '#features/comparison';
import {
  hashOf,
  isFlapping,
  type Latest,
  rivalOf,
  staleAtOf,
  type Watch,
  withoutReview,
} from '#features/watches';
import { leftOutOf, unreadOf } from './left-out.js';
import type { Setting } from './setting.js';
import type { competitorShape } from './shapes.js';

export interface Competitor extends z.output<typeof competitorShape> {
  staleAt: Date | null;
  /** What its last sure reading asks before any conversion, whether or not that counts now. */
  asked: Money | null;
  /** The same of the price that the minimum applies to. That has a `price` while it is fresh, in stock or not. */
  advertised: Pick<Compared, 'price' | 'asked' | 'adjustments' | 'seller'> | null;
  /** Its watch's last fresh start. */
  since: Date | null;
  /** Changes with what users have said that bears on its price, but for a rate. */
  terms: string;
  /** A second request has yet to show it so. */
  isUnconfirmed: boolean;
}

export type Priced = Competitor & { price: string; comparablePrice: string; observedAt: Date };

function termsOf(
  watch: Watch,
  { ours, terms: { rates, shops, ...terms } }: Setting,
  isOtherProduct: boolean,
): string {
  const ofShop = shops?.find(({ shop }) => shop === watch.shop);
  const said = [
    watch.excluded,
    isOtherProduct,
    watch.quantity,
    ours.size,
    ours.unit,
    ours.vatPercent,
    terms,
    ofShop,
  ];
  return hashOf(said);
}

export function competitorOf(watch: Watch, setting: Setting): Competitor {
  const { watchlist, now, market, ours, map } = setting;
  const { id: watchId, shop, url, label, status, paused, excluded, quantity } = watch;
  const rival = rivalOf(watch);
  const offerOf = ({ latest }: Watch) => latest && offerFor(latest, rival, ours);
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
  const advertised = map?.currency === setting.currency && !excluded ? compared(sure, 'advertised') : null;
  return {
    ...{ watchId, shop, url, label, status, paused, excluded, quantity },
    price: latest?.price ?? null,
    currency: latest?.currency ?? null,
    couponPrice: latest?.couponPrice ?? null,
    comparablePrice: counted?.price ?? null,
    adjustments: counted?.adjustments ?? [],
    seller: (counted ?? latest)?.seller ?? null,
    availability: (counted ?? latest)?.availability ?? null,
    observedAt: latest?.observedAt ?? null,
    countsUntil: counted && (paused || watchlist.paused) ? staleAt : null,
    leftOut,
    stockUnknown: counted?.availability === null,
    belowMap: isFresh && !!map && !!advertised?.price && compareAmounts(advertised.price, map.amount) < 0,
    flapping: isFlapping(watch.streak),
    staleAt: isFresh ? staleAt : null,
    asked: excluded ? null : ((watch.review ? compared(sure) : paid)?.asked ?? null),
    advertised: advertised && { ...advertised, price: isFresh ? advertised.price : null },
    since: watch.basis?.since ?? null,
    terms: termsOf(watch, setting, !!sure && !!otherProductOf(sure, rival, ours)),
    isUnconfirmed: watch.hasNewFacts,
  };
}
