import { HOLDERS } from '../outbox.js';

/** Only their indexes are kept. A session must not outlive a sign-out, and the others are made again. */
export const LEFT_OUT = ['sessions', 'pages', 'snapshots', 'stylesheets', 'watchJournal'];

/** Of `meta`, what describes a moment and not the data. */
export const PASSING_META = ['census', 'rollCall'];

/** What is deleted of these during a backup stays deleted: its history goes with it, or it gave access. */
export const OWNERS = ['watchlists', 'products', 'watches', 'webhooks', 'tokens', 'people'];

/** Each says that work was done, so it is read before what that work has written. */
const FIRST = [
  ...['meta', 'keyedRequests', 'watchlists', 'feeds', 'pricings', 'records', 'digests'],
  ...['assortments', 'rangeSteps', 'discoveries', 'proposals', 'sweeps', 'marks'],
  // A product follows from its watches. A watch names versions of its shop's profile and of its market.
  ...['products', 'watches', 'shops'],
];

/** Outboxes are copied to these. What has left an outbox by the time that is read is here when these are. */
const RELAYED = ['history', 'violations', 'evidence', 'deliveries', 'events'];

/** The audit log. An entry is stored before its parts are closed. */
const LOGS = ['auditParts', 'audit'];

/**
 * A standalone MongoDB has no snapshot, so the order of reading makes the copy consistent. A collection that is not
 * named here comes between `FIRST` and `RELAYED`. The `logs` come last, after the look at what has been deleted.
 */
export function readingOrder(names: string[]): { data: string[]; logs: string[] } {
  const first = [...new Set([...FIRST, ...HOLDERS])];
  const others = names.filter(
    (name) => !first.includes(name) && !RELAYED.includes(name) && !LOGS.includes(name),
  );
  return {
    data: [...first, ...others, ...RELAYED].filter((name) => names.includes(name)),
    logs: LOGS.filter((name) => names.includes(name)),
  };
}
