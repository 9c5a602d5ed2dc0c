import { shopOf } from '#base/urls';
import type { FetchOptions, FetchResult, PageFetcher } from '#reading/fetch';
import type { Status } from '#reading/model';
import { bearsOnOffer } from '#reading/replay';
import type { Asked, Kind } from './wanted.js';

export type Network = Pick<PageFetcher, 'fetchPage' | 'openSocket'>;
/** How a page and all that it asks for are requested. */
export type Way = Omit<FetchOptions, 'script' | 'form' | 'validators'>;
export type FirstPage = Extract<FetchResult, { kind: 'page' }>;

export interface Served {
  status: number;
  headers: NonNullable<FirstPage['headers']>;
  body: Buffer;
}
export interface Failure {
  status: Status;
  reason: string;
}

/** A request of the browser, and what has come of it. */
export interface Entry {
  asked: Asked;
  kind: Kind;
  askedAtMs: number;
  outcome: Served | Failure | null;
  /** By the calendar. */
  answeredAtMs?: number;
}

/** A page's whole network. */
export interface Traffic {
  entries: Entry[];
  serve(asked: Asked, kind: Kind): Promise<Served | Failure>;
  openSocket(url: string, protocols: string[], cookie: string): ReturnType<Network['openSocket']>;
  /** Whether a request is waiting for its shop's turn, which no deadline counts. */
  isQueued(): boolean;
  /** What the shop's pace has thrown, which ends the rendering. */
  fault(): unknown;
  /** Sends and answers nothing more. */
  end(): void;
}

/** A file that may be kept for less could hold prices. */
const LASTING_SECONDS = 86_400;

/** A time or a random number in a query keeps caches from answering, for as long as it is new. */
export const CACHE_BUSTER =
  /(?<=[?&](?:_|t|r|ts|cb|time|timestamp|rand|random|nocache)=)(?:1\d{9}(?:\d{3})?|0\.\d{8,})(?=&|$)/i;

export const isServed = (outcome: Entry['outcome']): outcome is Served => !!outcome && 'body' in outcome;
export const unserved = (reason: string): Failure => ({ status: 'unreachable', reason });
export const keyOf = ({ method, url, body }: Asked) => `${method} ${url.replace(CACHE_BUSTER, '')} ${body}`;

export function isLasting({ status, headers }: Served): boolean {
  const control = String(headers['cache-control']);
  const seconds = Number(/(?<!s-)max-age=(\d+)/.exec(control)?.[1]);
  return (
    status === 200 && !/no-|private/.test(control) && seconds >= LASTING_SECONDS && !headers['set-cookie']
  );
}

/** Whether a page's offer may be another without this request. */
export function isNeeded({ kind, asked }: Pick<Entry, 'kind' | 'asked'>, pageUrl: string): boolean {
  if (kind === 'data') return bearsOnOffer(asked.first ?? asked, pageUrl);
  return kind === 'page' || shopOf(asked.url) === shopOf(pageUrl);
}
