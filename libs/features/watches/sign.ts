import { DAY_MS } from '#base/schedule';
import type { Watch } from './watch.js';

/** What has changed in a page's entry in its shop's catalogue. */
export const SIGN_KINDS = ['price', 'stock', 'lastmod'] as const;
export type SignKind = (typeof SIGN_KINDS)[number];

/** A catalogue has hinted at a change that the page has not shown yet. */
export interface Sign {
  /** The looks that are still to make, in order. */
  looksAt: Date[];
  /** By kind, the signs since the page last changed, and the first look of the last one. */
  given: Partial<Record<SignKind, { count: number; at: Date }>>;
}

const MINUTE_MS = 60_000;
/** A page's cache may lag the catalogue. A `lastmod` mostly moves for other things than a price, and gets fewer looks. */
const LATER_LOOKS_MS: Record<SignKind, number[]> = {
  price: [MINUTE_MS, 5 * MINUTE_MS, 30 * MINUTE_MS],
  stock: [5 * MINUTE_MS],
  lastmod: [5 * MINUTE_MS],
};
const FREE_SIGNS = 2;
const FIRST_PAUSE_MS = 5 * MINUTE_MS;
const MAX_PAUSE_MS = DAY_MS / 2;

/**
 * A watch's sign after its entry has changed. An entry that keeps changing in vain gets one look, ever later.
 * Each kind is counted apart, so that variants which go in and out of stock hold up no new price.
 */
export function nextSign(
  { sign, observedAt }: Pick<Watch, 'sign' | 'observedAt'>,
  kind: SignKind,
  now: Date,
): Sign {
  const after = (ms: number) => new Date(now.getTime() + ms);
  const known = sign?.given[kind];
  const last = known && Math.abs(now.getTime() - known.at.getTime()) < DAY_MS ? known : null;
  if (sign && last && (!observedAt || observedAt < last.at)) return sign;

  const inVain = last?.count ?? 0;
  const isFree = inVain < FREE_SIGNS;
  const at = isFree ? now : after(Math.min(FIRST_PAUSE_MS * 4 ** (inVain - FREE_SIGNS), MAX_PAUSE_MS));
  const looksAt = [...(sign?.looksAt ?? []), at, ...(isFree ? LATER_LOOKS_MS[kind].map(after) : [])];
  return {
    looksAt: looksAt.sort((a, b) => a.getTime() - b.getTime()),
    given: { ...sign?.given, [kind]: { count: inVain + 1, at } },
  };
}

/** What is left of a sign after a reading. A change that has been believed bears out the signs before it, and ends them. */
export function signAfter(sign: Sign | null, observedAt: Date, isChange: boolean): Sign | null {
  if (!sign) return null;
  const hasNewer = Object.values(sign.given).some(({ count, at }) => count <= FREE_SIGNS && at > observedAt);
  if (isChange && !hasNewer) return null;
  const looksAt = sign.looksAt.filter((time) => time > observedAt);
  return looksAt.length === sign.looksAt.length ? sign : { ...sign, looksAt };
}
