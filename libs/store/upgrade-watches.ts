import type { OutboxItem } from '#features/events';
import { recipeOf } from '#features/shops';
import { type Baseline, type Basis, earliest, marketFor, marketIdOf, type Watch } from '#features/watches';
import type { Rules } from '#reading/rules';
import type { Collections } from './collections.js';
import type { Stored } from './documents.js';
import { createMarkets } from './markets.js';
import { createShops } from './shops.js';
import { createWatchlists } from './watchlists.js';

const BATCH_SIZE = 1000;
/** No market has this id, so the old way counts as one that cannot be repeated. */
const UNREPEATABLE = 'unknown';
/** Schema 1 holds Shopify's cents from such a page as whole amounts. */
const READ_IN_CENTS = /\/products\/[^/?#]+\.js([?#]|$)/;

/** A watch of schema 1. */
interface Former extends Omit<Stored<Watch>, 'tracking' | 'outbox' | 'isFailureTold'> {
  moved: boolean;
  former: { rules: Rules | null } | null;
  profileVersion: number;
  requestKey: string;
  correctedAt: Date | null;
  releaseAt: Date | null;
  cooldowns: {
    currency: string | null;
    since: Date;
    announced: string;
    held: { previousPrice: string | null; referencePrice: string; reasons: string[] } | null;
  }[];
  tracking: { baselines: (Baseline & { beforeSoldOut: Baseline['passedOver'] })[] };
  outbox: (Omit<OutboxItem, 'misreading'> & {
    misreading?: { watchId: string; since: Date; until: Date; rightPrice: string };
  })[];
}

const REMOVED = ['moved', 'former', 'profileVersion', 'requestKey', 'correctedAt', 'releaseAt', 'cooldowns'];

function baselinesOf({ tracking, cooldowns }: Former): Baseline[] {
  return tracking.baselines.map(({ beforeSoldOut: passedOver, ...baseline }) => {
    const running = cooldowns.find(({ currency }) => currency === baseline.currency);
    if (!running) return { ...baseline, passedOver, cooldown: null };
    const { since, announced, held: drop } = running;
    const previous = drop?.previousPrice ?? announced;
    const high = drop?.reasons[0]?.startsWith('drop') ? drop.referencePrice : previous;
    return {
      ...baseline,
      passedOver,
      cooldown: { since, announced, held: drop && { previous, high, lows: [] } },
    };
  });
}

function outboxOf({ outbox, productId, latest }: Former): OutboxItem[] {
  return outbox.map(({ misreading, ...item }) => {
    if (!misreading) return item;
    const { rightPrice: price, watchId, ...spell } = misreading;
    return {
      ...item,
      misreading: {
        watchId,
        productId,
        spells: [{ ...spell, isRight: false }],
        right: { price, currency: latest?.currency ?? null },
      },
    };
  });
}

function fieldsOf(watch: Former, basis: Basis | null) {
  const { lastChange, releaseAt: recheckAt, dueAt, wakeAt } = watch;
  return {
    basis,
    unconfirmed: null,
    streak: { readings: 2, swings: 0, glimpse: null },
    recheckAt,
    ...(recheckAt && { dueAt: earliest([dueAt, recheckAt]), wakeAt: earliest([wakeAt, dueAt, recheckAt]) }),
    lastChange: lastChange && { ...lastChange, since: lastChange.at },
    'tracking.baselines': baselinesOf(watch),
    outbox: outboxOf(watch),
  };
}

/** Gives each watch the way by which its price was read, and moves its cooldowns into its baselines. */
export async function upgradeWatches(collections: Collections): Promise<void> {
  const [shops, markets] = [
    createShops(collections, () => Promise.reject(new Error('A migration changes no shop.'))),
    createMarkets(collections),
  ];
  const watchlists = createWatchlists(collections, () => new Date());

  async function marketIdFor({ shop, watchlistId, profileVersion, requestKey, canonicalUrl }: Former) {
    const [profile, watchlist] = await Promise.all([
      shops.version(shop, profileVersion),
      watchlists.get(watchlistId),
    ]);
    if (!profile || READ_IN_CENTS.test(canonicalUrl)) return UNREPEATABLE;
    for (const market of [marketFor(watchlist?.market ?? null, shop), null]) {
      if (recipeOf(profile, market).requestKey !== requestKey) continue;
      await markets.keep(watchlistId, market);
      return marketIdOf(market);
    }
    return UNREPEATABLE;
  }

  async function basisOf(watch: Former): Promise<Basis | null> {
    const { latest, moved, canonicalUrl, pageKey, profileVersion, correctedAt } = watch;
    if (!latest) return null;
    const page = moved ? { url: '', pageKey: '' } : { url: canonicalUrl, pageKey };
    const way = {
      ...page,
      profileVersion,
      marketId: await marketIdFor(watch),
      rules: (watch.former ?? watch).rules,
    };
    return { way, since: correctedAt ?? new Date(0) };
  }

  const $unset = Object.fromEntries(REMOVED.map((field) => [field, true as const]));
  for (let after = ''; ; ) {
    const filter = { _id: { $gt: after }, streak: { $exists: false } };
    const batch = await collections.watches
      .find<Former>(filter, { sort: { _id: 1 }, limit: BATCH_SIZE })
      .toArray();
    if (batch.length === 0) return;
    const updates = batch.map(async (watch) => ({
      updateOne: {
        filter: { _id: watch._id },
        update: { $set: fieldsOf(watch, await basisOf(watch)), $unset },
      },
    }));
    await collections.watches.bulkWrite(await Promise.all(updates), { ordered: false });
    after = batch.at(-1)?._id ?? after;
  }
}
