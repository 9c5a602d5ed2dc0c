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
import type { PageRecord } from './validity.js';

export interface ScratchResult {
  offer: Offer;
  explanation: Explanation;
  pattern: Pattern | null;
  locating?: Locating;
  footing?: Footing;
  stylesheetUrls?: string[];
  siteName?: string | null;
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
}

export interface Errand {
  url: string;
  recipe: Recipe;
  formerGuide: Guide | undefined;
  fetchPage: FetchPage;
}

/**
 * Fetches a page once and reads it: by the pattern of `usable` if that proves the page unchanged,
 * else from scratch.
 */
export async function visit(
  { url, recipe, formerGuide, fetchPage }: Errand,
  usable: PageRecord | null,
  readers: Readers,
): Promise<Visit> {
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
  return {
    reading,
    learned,
    tier: 'scratch',
    explanation: result.explanation,
    former: result.former && readingOfResponse(response.httpStatus, result.former, observedAt),
    siteName: result.siteName,
  };
}
