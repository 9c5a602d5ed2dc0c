import { createHash } from 'node:crypto';
import type { z } from 'zod';
import { eventId, type OutboxItem } from '#features/events';
import { MIN_LOST_PAGES, type Repair } from '#reading/locators';
import { NO_PROFILE, type ProfileVersion, revised } from '../profile/profile.js';
import type { shopHealthShape } from './shapes.js';

const RETRY_MS = 3_600_000;
// A few pages without a price are withdrawn products rather than a broken shop.
const BROKEN_SHARE = 1 / 4;
const LOGGED_REPAIRS = 20;

type LoggedRepair = z.output<typeof shopHealthShape>['repairs'][number];

export interface Shop extends ProfileVersion {
  id: string;
  /** Rises with every write; a write applies only to the one that it read. */
  revision: number;
  /** Set from `shop.broken` until the locators find prices again. */
  broken: boolean;
  /** The last try at a repair, and the number of watches that were lost then. */
  tried: { at: Date; lost: number; version: number } | null;
  repairs: LoggedRepair[];
  sequence: number;
  outbox: OutboxItem[];
}

export function newShop(id: string): Shop {
  return { ...NO_PROFILE, id, revision: 0, broken: false, tried: null, repairs: [], sequence: 0, outbox: [] };
}

/** Whether to try a repair: at once, again when the damage has doubled or the profile changed, and every hour. */
export function needsRepair({ tried, version }: Shop, lost: number, now: Date): boolean {
  if (lost < MIN_LOST_PAGES) return false;
  return (
    !tried ||
    tried.version !== version ||
    lost >= 2 * tried.lost ||
    now.getTime() - tried.at.getTime() >= RETRY_MS
  );
}

export interface Damage {
  lost: number;
  watchlistIds: string[];
  /** One of the pages. */
  url: string;
}

function announced(
  shop: Shop,
  outcome: LoggedRepair['outcome'],
  reason: string,
  damage: Damage,
  now: Date,
): Shop {
  const { id, version } = shop;
  const sequence = shop.sequence + 1;
  const events = damage.watchlistIds.map((watchlistId) => ({
    id: eventId(
      now,
      createHash('sha256').update(`${watchlistId} ${id}`).digest('hex').slice(0, 24),
      sequence,
    ),
    type: `shop.${outcome}` as const,
    timestamp: now,
    watchlistId,
    watchId: null,
    data: {
      shop: id,
      watchlistId,
      url: new URL(damage.url).origin,
      reason,
      profileVersion: version,
      sequence,
    },
  }));
  return {
    ...shop,
    sequence,
    broken: outcome === 'broken',
    repairs: [{ at: now, outcome, reason, version }, ...shop.repairs].slice(0, LOGGED_REPAIRS),
    outbox: [...shop.outbox, { id: `${id}_${sequence}`, at: now, history: [], events }],
  };
}

/** The shop after a try at a repair, with its events in the outbox. No result: the pages could not be had. */
export function afterRepair(shop: Shop, result: Repair | null, damage: Damage, now: Date): Shop {
  const tried = (after: Shop) => ({
    ...after,
    tried: { at: now, lost: damage.lost, version: after.version },
  });
  if (result?.kind === 'repaired') {
    const mended = revised(shop, { ...shop.profile, ...result.rules }, 'repair', now) ?? shop;
    const reason = `New locators won a vote of ${result.votedOn} pages, and held on ${result.heldOn} more.`;
    return tried(announced(mended, 'repaired', reason, damage, now));
  }
  const isNews = result?.kind === 'broken' && !shop.broken && result.lostShare >= BROKEN_SHARE;
  return tried(isNews ? announced(shop, 'broken', result.reason, damage, now) : shop);
}

/** The shop once its locators find prices again. Null if nothing was amiss. */
export function recovered(shop: Shop): Shop | null {
  return shop.broken || shop.tried ? { ...shop, broken: false, tried: null } : null;
}
