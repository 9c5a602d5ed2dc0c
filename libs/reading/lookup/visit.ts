import type { FirstPage } from '#reading/browser';
import type { FetchResult, Validators } from '#reading/fetch';
import {
  type Explanation,
  type Footing,
  failedReading,
  type Locating,
  type Offer,
  type PageOptions,
  type Reading,
  type Tier,
} from '#reading/model';
import type { Pattern } from '#reading/page';
import type { Guide } from '#reading/rules';
import type { Recipe } from './recipe.js';
import { isWholePage, pageOptionsOf, readingOfResponse } from './response.js';
import type { ScriptNote } from './scripted/note.js';
import type { PageRecord } from './validity.js';

export interface ScratchResult {
  offer: Offer;
  explanation: Explanation;
  pattern: Pattern | null;
  locating?: Locating;
  footing?: Footing;
  stylesheetUrls?: string[];
  siteName?: string | null;
  /** It shows no price, and scripts could add one. */
  awaitsPrice?: boolean;
  /** It is to be rendered, so its bytes are still there. */
  isShell?: boolean;
  former?: Omit<ScratchResult, 'former' | 'pattern'> | undefined;
}

export interface Readers {
  readFromScratch(
    bytes: Buffer,
    options: PageOptions,
    recipe: Recipe,
    former?: Guide,
  ): Promise<ScratchResult>;
  matchesPattern(pattern: Pattern, bytes: Buffer, contentType: string | null): boolean;
}

export type FetchPage = (url: string, validators: Validators | undefined) => Promise<FetchResult>;

export interface Visit extends Pick<PageRecord, 'reading' | 'learned'> {
  tier: Exclude<Tier, 'social'> | null;
  explanation?: Explanation;
  siteName?: string | null | undefined;
  former?: Reading | undefined;
  /** Null if the page needs no script, and undefined if the visit says nothing about that. */
  script?: ScriptNote | null;
}

/** Reads a page whose price a script shows. */
export interface ScriptReader {
  /** `reading` again, if it may be given and the page's data prove unchanged. */
  replay(note: ScriptNote, reading: Reading | null): Promise<Visit | null>;
  read(
    shell: { plain: Visit; first: FirstPage; note: ScriptNote | null } & Required<
      Pick<Errand, 'isFresh' | 'hasShownPrice'>
    >,
  ): Promise<Visit>;
}

export interface Errand {
  url: string;
  recipe: Recipe;
  formerGuide: Guide | undefined;
  fetchPage: FetchPage;
  scripts?: ScriptReader | undefined;
  note?: ScriptNote | undefined;
  /** Takes no shortcut. */
  isFresh?: boolean;
  /** The page has had a price before, without its scripts. */
  hasShownPrice?: boolean;
}

/**
 * Fetches a page once and reads it: by the pattern of `usable` if that proves the page unchanged,
 * else from scratch.
 */
export async function visit(
  { url, recipe, formerGuide, fetchPage, scripts, note, isFresh = false, hasShownPrice = false }: Errand,
  usable: PageRecord | null,
  readers: Readers,
): Promise<Visit> {
  const replayed = note && (await scripts?.replay(note, usable?.reading ?? null));
  if (replayed) return replayed;

  const response = await fetchPage(url, usable?.learned?.validators);
  const observedAt = response.startedAt;
  const failure = (reading: Reading): Visit => ({ reading, learned: null, tier: null });
  if (response.kind === 'failed') return failure(failedReading(response.status, response.reason, observedAt));

  if (usable?.learned) {
    const { reading, learned } = usable;
    const unchanged =
      response.kind === 'not-modified' ||
      // The final URL can name the variant and the country, so a new one is a new page.
      (isWholePage(response.httpStatus) &&
        response.url === learned.url &&
        readers.matchesPattern(learned.pattern, response.body, response.contentType ?? null));
    if (unchanged) {
      const validators = response.kind === 'page' ? response.validators : learned.validators;
      return {
        reading: { ...reading, observedAt },
        learned: { ...learned, validators, uses: learned.uses + 1 },
        tier: 'pattern',
      };
    }
  }
  if (response.kind === 'not-modified') {
    return failure(
      failedReading('unreachable', 'The shop answered HTTP 304 to a plain request.', observedAt),
    );
  }

  const result = await readers.readFromScratch(
    response.body,
    pageOptionsOf(response, url),
    recipe,
    formerGuide,
  );
  const reading = readingOfResponse(response.httpStatus, result, observedAt);
  if (!isWholePage(response.httpStatus)) return failure(reading);

  const { pattern } = result;
  const learned =
    reading.status === 'ok' && pattern
      ? { pattern, madeAt: observedAt, uses: 0, url: response.url, validators: response.validators }
      : null;
  const plain: Visit = {
    reading,
    learned,
    script: null,
    tier: 'scratch',
    explanation: result.explanation,
    former: result.former && readingOfResponse(response.httpStatus, result.former, observedAt),
    siteName: result.siteName,
  };
  return result.isShell && scripts
    ? scripts.read({ plain, first: response, note: note ?? null, isFresh, hasShownPrice })
    : plain;
}
