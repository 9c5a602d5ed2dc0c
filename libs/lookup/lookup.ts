import { createHash } from 'node:crypto';
import { EXTRACTOR_VERSION, type Explanation } from '#extract';
import { type Answer, type PageRecord, priceOf } from './reading.js';
import { isSteepFall, settleSteepFall } from './steep-fall.js';
import { canShare, hasValidPattern, type Need, type Validity } from './validity.js';
import { type FetchPage, type Readers, type Visit, visit } from './visit.js';

export interface PageRecords {
  get(key: string): Promise<PageRecord | null>;
  /** Keeps the record unless one with a later reading is there. */
  put(key: string, record: PageRecord): Promise<void>;
  /** Keeps why the page's last reading from scratch came out as it did. */
  putExplanation?(key: string, explanation: Explanation, observedAt: Date): Promise<void>;
}

/** Lets one asker at a time, in any process, fetch a page. */
export interface Flights {
  /** Null if another asker is fetching the page. */
  begin(key: string): Promise<{ end(): Promise<void> } | null>;
}

export interface Query extends Omit<Need, 'askedAt'> {
  canonicalUrl: string;
  fetchPage: FetchPage;
  /** Called while another asker fetches the page. It pauses a little, or throws to give up. */
  awaitOther(): Promise<void>;
}

export interface LookupParts {
  pages: PageRecords;
  flights: Flights;
  readers: Readers;
  validity: Validity;
  now(): Date;
}

export type LookUp = (query: Query) => Promise<Answer>;

/** Readings are kept by page and recipe: what another extractor read is not reused. */
export function recordKey(canonicalUrl: string): string {
  return createHash('sha256').update(`${EXTRACTOR_VERSION} ${canonicalUrl}`).digest('base64url').slice(0, 22);
}

/** The three tiers in order: social, pattern, scratch. */
export function createLookup({ pages, flights, readers, validity, now }: LookupParts): LookUp {
  async function read(query: Query, record: PageRecord | null): Promise<Visit> {
    const { canonicalUrl, fetchPage } = query;
    const usable = record && hasValidPattern(record, now(), validity) ? record : null;
    const first = await visit(canonicalUrl, usable, fetchPage, readers);

    const knownPrices = [...query.knownPrices, ...(record?.lastPrice ? [record.lastPrice] : [])];
    if (first.reading.confirmed || !isSteepFall(first.reading, knownPrices)) return first;

    const second = await visit(canonicalUrl, null, fetchPage, readers);
    const reading = settleSteepFall(first.reading, second.reading, knownPrices);
    return { ...second, reading, learned: reading.status === 'ok' ? second.learned : null };
  }

  return async function lookUp(query) {
    const key = recordKey(query.canonicalUrl);
    const need = { ...query, askedAt: now() };

    for (;;) {
      // The flight comes first: whoever ended the last one has stored its reading by then.
      const flight = await flights.begin(key);
      try {
        const record = await pages.get(key);
        if (record && canShare(record, need, validity)) return { ...record.reading, tier: 'social' };

        if (flight || query.observedAfter === null) {
          const { reading, learned, tier, explanation } = await read(query, record);
          const lastPrice = priceOf(reading) ?? record?.lastPrice ?? null;
          await pages.put(key, { reading, learned, lastPrice, storedAt: now() });
          if (explanation) await pages.putExplanation?.(key, explanation, reading.observedAt);
          return { ...reading, tier };
        }
      } finally {
        await flight?.end();
      }
      await query.awaitOther();
    }
  };
}
