import { setTimeout as sleep } from 'node:timers/promises';
import type { Metrics } from '#base/telemetry';
import { shopOf, withoutParameters } from '#base/urls';
import type { Pace, PaceFor, PageFetcher } from '#reading/fetch';
import type { Answer, Reading } from '#reading/model';
import { matchesPattern } from '#reading/page';
import { createBytesFreer } from './free-bytes.js';
import { type Asked, createLookup, type LookupParts, recordKey } from './lookup.js';
import type { Recipe } from './recipe.js';
import { type Download, downloadOf } from './response.js';
import { settledByStyle } from './restyle.js';
import { createScratchPool } from './scratch-pool.js';
import { createStylesheets, type StylesheetRecords } from './stylesheets.js';
import type { Readers } from './visit.js';

const OTHER_ASKER_POLL_MS = 50;

export interface PageRequest extends Pick<Asked, 'url' | 'observedAfter' | 'fromScratch' | 'formerGuide'> {
  recipe: Recipe;
  pace: Pace;
  /** Ends the wait for another asker's fetch, with the signal's reason. */
  signal?: AbortSignal;
}

export type ReadPage = (request: PageRequest) => Promise<Answer>;

export interface PageReaderParts
  extends Pick<LookupParts, 'pages' | 'flights' | 'validity' | 'titles' | 'now'> {
  fetchPage: PageFetcher['fetchPage'];
  stylesheets: StylesheetRecords;
  paceFor: PaceFor;
  metrics: Metrics;
}

/** The three tiers on the real clock, network and threads. */
export function createPageReader({ fetchPage, metrics, ...parts }: PageReaderParts) {
  const fetchSeconds = metrics.histogram(
    'fetch_duration_seconds',
    'Time to fetch a page, without the wait for its turn.',
    [0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20],
  );
  const readSeconds = metrics.histogram(
    'extraction_duration_seconds',
    'Time to read a fetched page.',
    [0.0001, 0.0005, 0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5],
    ['tier'],
  );
  const pool = createScratchPool((durationMs) => readSeconds.observe({ tier: 'scratch' }, durationMs / 1000));
  const free = createBytesFreer();
  const { fetchStylesheet, linkedRules } = createStylesheets({ ...parts, download, run: pool.run });

  /** A page in doubt is read again, with the style sheets that it links to. */
  const readFromScratch: Readers['readFromScratch'] = async (bytes, options, recipe, formerGuide) => {
    const plain = await pool.readFromScratch(bytes, options, recipe.guide, formerGuide);
    const urls = [plain, plain.former].find((one) => one?.stylesheetUrls?.length)?.stylesheetUrls;
    if (!urls || !options.url) return plain;
    const stylesheets = await linkedRules(urls, { shop: shopOf(options.url), recipe });
    // Without a pattern, the next check tries again.
    if (!stylesheets) return { ...plain, pattern: null };
    if (stylesheets.length === 0) return plain;
    const styled = await pool.readFromScratch(bytes, { ...options, stylesheets }, recipe.guide, formerGuide);
    const former = plain.former && settledByStyle(plain.former, styled.former ?? plain.former);
    return { ...settledByStyle(plain, styled), former };
  };

  const lookUp = createLookup({
    ...parts,
    readers: {
      readFromScratch: (bytes, ...rest) => readFromScratch(bytes, ...rest).finally(() => free(bytes)),
      matchesPattern(pattern, bytes, contentType) {
        const startedMs = performance.now();
        const matches = matchesPattern(pattern, bytes, contentType);
        readSeconds.observe({ tier: 'pattern' }, (performance.now() - startedMs) / 1000);
        if (matches) free(bytes);
        return matches;
      },
    },
  });

  const readPage: ReadPage = ({ pace, signal, ...need }) =>
    lookUp({
      ...need,
      async fetchPage(url, validators) {
        // Validators come only with a pattern. Without one, the page is sure to need a thread.
        if (!validators) await pool.threadInSight(shopOf(new URL(url)));
        const room = validators ? pool.room : pool.scratchRoom;
        const result = await fetchPage(url, { ...need.recipe.request, pace, room, validators });
        fetchSeconds.observe(result.durationMs / 1000);
        return result;
      },
      async awaitOther() {
        signal?.throwIfAborted();
        await sleep(OTHER_ASKER_POLL_MS);
      },
    });

  /** A page's bytes, outside the tiers, or the failure that came instead. */
  async function download(address: string, recipe: Recipe, pace: Pace): Promise<Download | Reading> {
    const url = withoutParameters(address, recipe.ignoreParams);
    return downloadOf(await fetchPage(url, { ...recipe.request, pace, room: pool.room }), url);
  }

  const explanationOf = async (url: string, recipe: Recipe) =>
    parts.pages.getExplanation?.(recordKey(url, recipe));

  return { readPage, download, fetchStylesheet, explanationOf, run: pool.run, close: pool.close };
}

export type PageReader = ReturnType<typeof createPageReader>;
