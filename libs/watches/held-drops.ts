import { endCooldowns, type PricedDrop, releaseAtOf } from '#alerts';
import { announce, type News } from './news.js';
import type { Watch, Watchlist } from './watch.js';

/** A held drop tells of the reading that made it, so it also says what the page charges by now. */
export function delayedNews(drops: PricedDrop[], { tracking }: Watch): News[] {
  return drops.map((drop) => {
    const current = tracking.baselines.find(({ currency }) => currency === drop.currency);
    const details = { ...drop, delayed: true, currentPrice: current?.previous ?? null };
    return { type: 'price.dropped', details };
  });
}

/** The watch with the drops announced whose cooldown has ended. It needs no check. Null if none is due. */
export function releaseHeldDrops(watch: Watch, watchlist: Watchlist, now: Date): Watch | null {
  if (!watch.releaseAt || watch.releaseAt > now) return null;
  const alert = watch.alert ?? watchlist.alert;
  const { cooldowns, drops } = endCooldowns(watch.cooldowns, alert, now);
  const released = { ...watch, cooldowns, releaseAt: releaseAtOf(cooldowns, alert) };
  return announce(released, watchlist, { news: delayedNews(drops, watch), history: [] }, now);
}
