import { eventId, sortableTime } from '../../events/ids.js';
import type { Draft, EVENT_TYPES, HistoryRow, Misreading, Watch, Watchlist } from '../watch.js';

type EventType = (typeof EVENT_TYPES)[number];

export interface News {
  type: EventType;
  details: object;
  since: Date;
}

export interface Step {
  watch: Watch;
  news: News[];
}

const ALWAYS_SENT: EventType[] = ['price.dropped', 'watch.product_changed'];
// What our own page charges and stocks is no news to us.
const ABOUT_COMPETITORS: EventType[] = ['price.dropped', 'price.increased', 'stock.changed'];

/** What every event of a watch says, unless its details say otherwise. */
function subjectOf({ id: watchId, watchlistId, url, label, latest, observedAt }: Watch) {
  return {
    watchId,
    watchlistId,
    url,
    label,
    title: latest?.title ?? null,
    price: latest?.price ?? null,
    currency: latest?.currency ?? null,
    availability: latest?.availability ?? null,
    observedAt: observedAt?.toISOString() ?? null,
  };
}

/** The watch with the history, and the news that its list wants, in its outbox. */
export function announce(
  watch: Watch,
  watchlist: Watchlist,
  { news, history, misreading }: { news: News[]; history: HistoryRow[]; misreading?: Misreading | undefined },
  now: Date,
): Watch {
  const { id: watchId, watchlistId } = watch;
  const wanted = [...ALWAYS_SENT, ...watchlist.events];
  const events = news
    .filter(({ type }) => wanted.includes(type) && !(watch.own && ABOUT_COMPETITORS.includes(type)))
    .map(({ type, details, since }, index): Draft => {
      const sequence = watch.sequence + index + 1;
      const data = { ...subjectOf(watch), ...details, sequence };
      return { id: eventId(now, watchId, sequence), type, timestamp: now, watchlistId, watchId, data, since };
    });
  if (events.length + history.length === 0 && !misreading) return watch;
  const id = history[0]?.id ?? `${watchId}_${sortableTime(now)}-${watch.sequence}`;
  return {
    ...watch,
    sequence: watch.sequence + events.length,
    outbox: [...watch.outbox, { id, at: now, history, events, ...(misreading && { misreading }) }],
  };
}
