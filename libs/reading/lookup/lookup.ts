import { createHash } from 'node:crypto';
import { isFromFuture } from '#base/schedule';
import { withoutParameters } from '#base/urls';
import { type Answer, EXTRACTOR_VERSION, type Explanation, isSamePrice } from '#reading/model';
import type { Guide } from '#reading/rules';
import { PLAIN_RECIPE, type Recipe } from './recipe.js';
import { canShare, hasValidPattern, type Need, type PageRecord, type Validity } from './validity.js';
import { type FetchPage, type Readers, type ScriptReader, type Visit, visit } from './visit.js';

export interface PageRecords {
  get(key: string): Promise<PageRecord | null>;
  /** Keeps the record unless one with a later reading is there, and not from the future. */
  put(key: string, record: PageRecord): Promise<void>;
  /** Keeps why the page's last reading from scratch came out as it did. */
  putExplanation?(key: string, explanation: Explanation, observedAt: Date): Promise<void>;
  getExplanation?(key: string): Promise<(Explanation & { observedAt: Date }) | null>;
}

/** Lets one asker at a time, in any process, fetch a page. */
export interface Flights {
  /** Null if another asker is fetching the page. */
  begin(key: string): Promise<{ end(): Promise<void> } | null>;
}

export interface Asked extends Omit<Need, 'askedAt'> {
  /** As it is to be requested. Two spellings of one page share nothing: a shop may price them apart. */
  url: string;
  recipe?: Recipe;
  /** Takes neither a shared reading nor a pattern. */
  fromScratch?: boolean;
  /** Reads the page from scratch, and also by these rules from before an edit. */
  formerGuide?: Guide | undefined;
  fetchPage: FetchPage;
  scripts?: ScriptReader;
  /** Called while another asker fetches the page. It pauses a little, or throws to give up. */
  awaitOther(): Promise<void>;
}

/** The index by which questions find pages. */
export interface TitleIndex {
  put(page: { url: string; title: string; siteName: string | null }): Promise<void>;
  remove(url: string): Promise<void>;
}

export interface LookupParts {
  pages: PageRecords;
  flights: Flights;
  readers: Readers;
  validity: Validity;
  now(): Date;
  titles?: TitleIndex;
}

export type LookUp = (query: Asked) => Promise<Answer>;

/** Readings are kept by page and recipe: what another extractor, profile or rule read is not reused. */
export function recordKey(url: string, { key, ignoreParams }: Recipe = PLAIN_RECIPE): string {
  const name = `${EXTRACTOR_VERSION}${key} ${withoutParameters(url, ignoreParams)}`;
  return createHash('sha256').update(name).digest('base64url').slice(0, 22);
}

/** The three tiers in order: social, pattern, scratch. */
export function createLookup({ pages, flights, readers, validity, now, titles }: LookupParts): LookUp {
  async function index(
    { url, recipe }: Asked,
    { reading: { status, title }, explanation, siteName = null }: Visit,
  ) {
    if (status === 'gone') await titles?.remove(url);
    // What an asker's own rule reads is for that asker alone.
    else if (status === 'ok' && explanation && title && !recipe?.guide.own)
      await titles?.put({ url, title, siteName });
  }

  return async function lookUp(query) {
    const { recipe = PLAIN_RECIPE, formerGuide, fetchPage, scripts } = query;
    const key = recordKey(query.url, recipe);
    const fromScratch = query.fromScratch || !!formerGuide;
    const need = { askedAt: now(), observedAfter: fromScratch ? null : query.observedAfter };
    const errand = {
      url: withoutParameters(query.url, recipe.ignoreParams),
      recipe,
      formerGuide,
      fetchPage,
      scripts,
      isFresh: fromScratch,
    };

    for (;;) {
      // The flight comes first: whoever ended the last one has stored its reading by then.
      const flight = await flights.begin(key);
      try {
        const stored = await pages.get(key);
        const record = stored && !isFromFuture(stored.storedAt, now()) ? stored : null;
        if (record && canShare(record, need, validity)) return { ...record.reading, tier: 'social' };

        if (flight || need.observedAfter === null) {
          const usable = record && !fromScratch && hasValidPattern(record, now(), validity) ? record : null;
          const visited = await visit(
            { ...errand, note: record?.script, hasShownPrice: !!record?.lastPrice },
            usable,
            readers,
          );
          const { reading, learned, tier, explanation, former, script = record?.script } = visited;
          const { status, price, currency } = reading;
          const before = record?.lastPrice ?? null;
          const lastPrice = status === 'ok' ? { price, currency } : before;
          const isChanged = before !== null && !isSamePrice(before, reading);
          await Promise.all([
            pages.put(key, {
              reading,
              learned,
              ...(script && { script }),
              lastPrice,
              isChanged,
              storedAt: now(),
            }),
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
