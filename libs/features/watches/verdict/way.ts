import { isDeepStrictEqual } from 'node:util';
import type { Codes } from '#features/comparison';
import type { Answer, Reading } from '#reading/model';
import type { Rules } from '#reading/rules';
import type { Known } from '../doubt/doubts.js';
import type { Watch } from '../watch.js';

/** All that users decide of how a page is requested and read. */
export interface Way {
  /** As it is requested, before the shop's `ignoreParams`. */
  url: string;
  pageKey: string;
  profileVersion: number;
  /** Names what the watchlist's market sends to this shop; null if that is nothing. */
  marketId: string | null;
  rules: Rules | null;
}

export interface Basis {
  way: Way;
  /** The last fresh start. A correction says nothing of the history before it. */
  since: Date;
}

/** What the way of a watch's stored price makes of the page now. */
export interface OldWay {
  way: Way;
  /** Null if it was not tried: it cannot be repeated, or nothing has changed. */
  reading: Reading | null;
  /** Both readings are of the same bytes, so the shop has no part in a difference. */
  isSameCopy: boolean;
}

export interface Checked extends Answer {
  way: Way;
  /** Set if the stored price is of this page, and the way has been edited since. */
  old?: OldWay | undefined;
  known?: Known;
  /** The product for which it was taken, with its codes if they can matter. */
  product?: { id: string | null; codes: Codes | null };
  /** The watch's `checkRequestedAt` when the check chose its way. A later request may be for an edited one. */
  requestedAt?: Date | null;
}

export const isSameWay = (a: Way, b: Way) => isDeepStrictEqual(a, b);

/** Whether the stored price is that of another page than the watch has now. */
export const hasMoved = ({ basis, pageKey }: Watch) => basis !== null && basis.way.pageKey !== pageKey;
