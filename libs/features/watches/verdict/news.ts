import {
  type DataOf,
  type Draft,
  type EventType,
  eventId,
  type HistoryRow,
  isWanted,
  type Misreading,
  sortableTime,
} from '#features/events';
import type { Watch } from '../watch.js';
import type { Watchlist } from '../watchlist.js';

type Subject = ReturnType<typeof subjectOf>;

/** An event of a watch, with what its type says beyond the watch itself. */
export type News = {
  [Type in EventType]: {
    type: Type;
    details: Omit<DataOf<Type>, keyof Subject | 'sequence'> & Partial<Subject>;
    since: Date;
  };
}[Extract<EventType, `${'price' | 'stock' | 'watch'}.${string}`>];

export interface Step {
  watch: Watch;
  news: News[];
}

// What our own page charges and stocks is no news to us.
const ABOUT_COMPETITORS: EventType[] = ['price.dropped', 'price.increased', 'stock.changed'];

/** What every event of a watch says, unless its details say otherwise. */
function subjectOf({ id: watchId, watchlistId, url, label, latest, review, observedAt }: Watch) {
  const sure = review ? null : latest;
  return {
    watchId,
    watchlistId,
    url,
    label,
    title: latest?.title ?? null,
    ...(latest?.variant && { variant: latest.variant.name }),
    price: sure?.price ?? null,
    currency: sure?.currency ?? null,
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
  const events = news
    .filter(
      ({ type }) => isWanted(type, watchlist.events) && !(watch.own && ABOUT_COMPETITORS.includes(type)),
    )
    .map(({ type, details, since }, index) => {
      const sequence = watch.sequence + index + 1;
      const data = { ...subjectOf(watch), ...details, sequence };
      return {
        id: eventId(now, watchId, sequence),
        type,
        timestamp: now,
        watchlistId,
        watchId,
        data,
        since,
      } as Draft;
    });
  if (events.length + history.length === 0 && !misreading) return watch;
  const id = history[0]?.id ?? `${watchId}_${sortableTime(now)}-${watch.sequence}`;
  return {
    ...watch,
    sequence: watch.sequence + events.length,
    outbox: [...watch.outbox, { id, at: now, history, events, ...(misreading && { misreading }) }],
  };
}
