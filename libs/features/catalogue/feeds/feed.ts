import type { z } from 'zod';
import { nextDueAt, type Recurring } from '#base/schedule';
import { type Draft, eventId, type OutboxItem } from '#features/events';
import { MASK, publicUrl } from '#features/notify';
import { retryAtOf } from '#features/watches';
import type { feedRunShape, feedShape } from './shapes.js';

export type FeedRun = z.output<typeof feedRunShape>;

export interface Feed extends Omit<z.output<typeof feedShape>, 'isRunning'>, Recurring {
  version: number;
  /** Stands for what the last run was held for. */
  hold: string | null;
  /** The `hold` that a person has approved. A run that would be held for anything else is held again. */
  approved: string | null;
  /** Of the last file that was taken. */
  lastFile: { endsWhole: boolean | null; priced: number } | null;
  /** Runs in a row that have failed. */
  failures: number;
  sequence: number;
  outbox: OutboxItem[];
}

export const UNRUN = {
  lastRun: null,
  revision: 0,
  version: 0,
  hold: null,
  approved: null,
  lastFile: null,
  failures: 0,
  sequence: 0,
  outbox: [],
} satisfies Partial<Feed>;

/** Where a feed is, without what may be a secret. */
export const siteOf = (feed: Feed) => new URL(publicUrl(feed)).origin.replace('***.', '');

/** A text about a run without the feed's secrets, which a server may quote in its answer. */
export function withoutSecrets(text: string, feed: Feed): string {
  const url = new URL(feed.url);
  const secrets = [
    url.password,
    ...url.searchParams.values(),
    ...feed.headers.map(({ value }) => value.replace(/^\w+ /, '')),
    ...url.pathname.split('/').filter((part) => /\d/.test(part)),
  ];
  // A quotation may end within one.
  const starts = secrets.filter(({ length }) => length > 3).map((one) => one.slice(0, 6));
  return text
    .replaceAll(url.host, new URL(siteOf(feed)).host)
    .replace(/"[^"]*"/g, (quote) =>
      quote.replace(/[^\s"]+/g, (word) => (starts.some((one) => word.includes(one)) ? '***' : word)),
    );
}

/** A reason may quote a cost from the file. A cell can hold quotes itself, so all between the outermost counts. */
export const withoutFigures = (reason: string) =>
  reason.replace(/".*"/s, (quotes) => quotes.replace(/\d+(?:[.,]\d+)*/g, MASK));

export interface Outcome {
  run: FeedRun;
  hold?: string;
  file?: Feed['lastFile'];
}

/** The feed after a run. A failure or a hold is told, unless it repeats the last one and nobody asked for the run. */
export function afterRun(feed: Feed, started: Feed, { run, hold, file }: Outcome, now: Date): Feed {
  const { id: feedId, watchlistId, lastRun } = feed;
  const failures = run.status === 'failed' ? feed.failures + 1 : 0;
  const isAskedAgain = feed.requestedAt?.getTime() !== started.requestedAt?.getTime();
  const after = {
    ...feed,
    lastRun: run,
    failures,
    hold: hold ?? null,
    approved: isAskedAgain || failures > 0 ? feed.approved : null,
    lastFile: file ?? feed.lastFile,
    requestedAt: isAskedAgain ? feed.requestedAt : null,
  };
  after.dueAt = nextDueAt(after, now, retryAtOf(failures, now));

  const isRepeat =
    lastRun?.status === run.status && (hold ? hold === feed.hold : lastRun.reason === run.reason);
  if (run.status === 'ok' || (isRepeat && !started.requestedAt)) return after;
  const sequence = feed.sequence + 1;
  const reason = withoutFigures(run.reason ?? '');
  const event: Draft = {
    id: eventId(now, feedId, sequence),
    type: `feed.${run.status}`,
    timestamp: now,
    watchlistId,
    watchId: null,
    data: { feedId, watchlistId, runId: run.id, url: siteOf(feed), reason, sequence },
  };
  return {
    ...after,
    sequence,
    outbox: [...feed.outbox, { id: event.id, at: now, history: [], events: [event] }],
  };
}
