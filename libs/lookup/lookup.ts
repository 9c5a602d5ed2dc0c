import { createHash } from 'node:crypto';
import { EXTRACTOR_VERSION, type Explanation } from '#extract';
import { PLAIN_RECIPE, type Recipe } from '#profiles';
import type { Guide } from '#teach';
import { withoutParameters } from '#urls';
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
  recipe?: Recipe;
  /** Reads the page from scratch, and also by these rules from before an edit. */
  formerGuide?: Guide | undefined;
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
  /** The index by which questions find pages. */
  titles?: {
    put(page: { url: string; title: string; siteName: string | null }): Promise<void>;
    remove(url: string): Promise<void>;
  };
}

export type LookUp = (query: Query) => Promise<Answer>;

/** Readings are kept by page and recipe: what another extractor, profile or rule read is not reused. */
export function recordKey(canonicalUrl: string, { key, ignoreParams }: Recipe = PLAIN_RECIPE): string {
  const name = `${EXTRACTOR_VERSION}${key} ${withoutParameters(canonicalUrl, ignoreParams)}`;
  return createHash('sha256').update(name).digest('base64url').slice(0, 22);
}

/** The three tiers in order: social, pattern, scratch. */
export function createLookup({ pages, flights, readers, validity, now, titles }: LookupParts): LookUp {
  async function index(
    { canonicalUrl: url, recipe }: Query,
    { reading: { status, title }, tier, siteName = null }: Visit,
  ) {
    if (status === 'gone') await titles?.remove(url);
    // What a watch's own rule reads is for that watch alone.
    else if (status === 'ok' && tier === 'scratch' && title && !recipe?.guide.own)
      await titles?.put({ url, title, siteName });
  }

  async function read(query: Query, record: PageRecord | null): Promise<Visit> {
    const { canonicalUrl, recipe = PLAIN_RECIPE, formerGuide, fetchPage } = query;
    const errand = {
      url: withoutParameters(canonicalUrl, recipe.ignoreParams),
      guide: recipe.guide,
      formerGuide,
      fetchPage,
    };
    const usable = record && !formerGuide && hasValidPattern(record, now(), validity) ? record : null;
    const first = await visit(errand, usable, readers);

    const knownPrices = [...query.knownPrices, ...(record?.lastPrice ? [record.lastPrice] : [])];
    if (first.reading.confirmed || !isSteepFall(first.reading, knownPrices)) return first;

    const second = await visit(errand, null, readers);
    const reading = settleSteepFall(first.reading, second.reading, knownPrices);
    return { ...second, reading, learned: reading.status === 'ok' ? second.learned : null };
  }

  return async function lookUp(query) {
    const key = recordKey(query.canonicalUrl, query.recipe);
    const need = { ...query, askedAt: now(), ...(query.formerGuide && { observedAfter: null }) };

    for (;;) {
      // The flight comes first: whoever ended the last one has stored its reading by then.
      const flight = await flights.begin(key);
      try {
        const record = await pages.get(key);
        if (record && canShare(record, need, validity)) return { ...record.reading, tier: 'social' };

        if (flight || need.observedAfter === null) {
          const visited = await read(query, record);
          const { reading, learned, tier, explanation, former } = visited;
          const lastPrice = priceOf(reading) ?? record?.lastPrice ?? null;
          await Promise.all([
            pages.put(key, { reading, learned, lastPrice, storedAt: now() }),
            index(query, visited),
          ]);
          if (explanation) await pages.putExplanation?.(key, explanation, reading.observedAt);
          return { ...reading, tier, ...(former && { former }) };
        }
      } finally {
        await flight?.end();
      }
      await query.awaitOther();
    }
  };
}
