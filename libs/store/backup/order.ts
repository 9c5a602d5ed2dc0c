import { HOLDERS } from '../outbox.js';

/** Only their indexes are kept. A session must not outlive a sign-out, and the others are made again. */
export const LEFT_OUT = ['sessions', 'pages', 'snapshots', 'stylesheets', 'watchJournal'];

/** Of `meta`, what describes a moment and not the data. */
export const PASSING_META = ['census', 'rollCall'];

/** Deleting one of these also deletes its history or its events. */
export const OWNERS = ['watchlists', 'products', 'watches', 'webhooks'];

/** Each says that work was done, so it is read before what that work has written. */
const FIRST = [
  ...['meta', 'keyedRequests', 'watchlists', 'feeds', 'pricings', 'records', 'digests'],
  ...['assortments', 'rangeSteps', 'discoveries', 'proposals', 'sweeps', 'marks'],
  // A product follows from its watches. A watch names versions of its shop's profile and of its market.
  ...['products', 'watches', 'shops'],
];

/** Outboxes are copied to these. What has left an outbox by the time that is read is here when these are. */
const RELAYED = ['history', 'violations', 'evidence', 'deliveries', 'events'];

const isLog = (name: string) => name.startsWith('audit');

/**
 * A standalone MongoDB has no snapshot, so the order of reading makes the copy consistent. A collection that is not
 * named here comes between `FIRST` and `RELAYED`. The `logs` come last, after the look at what has been deleted.
 */
export function readingOrder(names: string[]): { data: string[]; logs: string[] } {
  const first = [...new Set([...FIRST, ...HOLDERS])];
  const others = names.filter((name) => !first.includes(name) && !RELAYED.includes(name) && !isLog(name));
  return {
    data: [...first, ...others, ...RELAYED].filter((name) => names.includes(name)),
    logs: names.filter(isLog),
  };
}
