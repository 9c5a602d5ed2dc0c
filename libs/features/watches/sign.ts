import { DAY_MS } from '#base/schedule';
import type { Watch } from './watch.js';

/** What has changed in a page's entry in its shop's catalogue. */
export const SIGN_KINDS = ['price', 'stock', 'lastmod'] as const;
export type SignKind = (typeof SIGN_KINDS)[number];

/** A catalogue has hinted at a change that the page has not shown yet. */
export interface Sign {
  /** The first look that it asked for. */
  at: Date;
  /** The looks that are still to make, in order. */
  looksAt: Date[];
  /** Signs in a row before it, after which the page was the same. */
  inVain: number;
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

/** A watch's sign after its entry has changed. An entry that keeps changing in vain gets one look, ever later. */
export function nextSign(
  { sign, observedAt }: Pick<Watch, 'sign' | 'observedAt'>,
  kind: SignKind,
  now: Date,
) {
  const after = (ms: number) => new Date(now.getTime() + ms);
  const last = sign && Math.abs(now.getTime() - sign.at.getTime()) < DAY_MS ? sign : null;
  const isWaiting = !!last && (!observedAt || observedAt < last.at);
  if (isWaiting && last.at > now) return last;

  const inVain = last ? last.inVain + Number(!isWaiting) : 0;
  if (inVain < FREE_SIGNS) return { at: now, looksAt: [0, ...LATER_LOOKS_MS[kind]].map(after), inVain };
  const at = isWaiting ? now : after(Math.min(FIRST_PAUSE_MS * 4 ** (inVain - FREE_SIGNS), MAX_PAUSE_MS));
  return { at, looksAt: [at], inVain };
}

/** What is left of a sign after a reading. A change that has been believed bears it out, and ends it. */
export function signAfter(sign: Sign | null, observedAt: Date, isChange: boolean): Sign | null {
  if (!sign || (isChange && (observedAt >= sign.at || sign.inVain >= FREE_SIGNS))) return null;
  const looksAt = sign.looksAt.filter((time) => time > observedAt);
  return looksAt.length === sign.looksAt.length ? sign : { ...sign, looksAt };
}
