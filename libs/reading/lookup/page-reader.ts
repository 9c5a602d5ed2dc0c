import { setTimeout as sleep } from 'node:timers/promises';
import type { Metrics } from '#base/telemetry';
import { shopOf, withoutParameters } from '#base/urls';
import type { Browser } from '#reading/browser';
import type { Pace, PaceFor, PageFetcher } from '#reading/fetch';
import type { Answer, Reading } from '#reading/model';
import { matchesPattern } from '#reading/page';
import { createBytesFreer } from './free-bytes.js';
import { type Asked, createLookup, type LookupParts, recordKey } from './lookup.js';
import type { Recipe } from './recipe.js';
import { type Download, downloadOf } from './response.js';
import { settledByStyle } from './restyle.js';
import { createScratchPool } from './scratch-pool.js';
import type { LessonRecords } from './scripted/lessons.js';
import { createScriptedReader } from './scripted/reader.js';
import { isShell } from './scripted/shell.js';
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
  lessons: LessonRecords;
  browser: Browser | null;
  concurrency: number;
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

  const scripted = createScriptedReader({
    ...parts,
    fetchPage,
    metrics,
    readFromScratch: (bytes, ...rest) => readFromScratch(bytes, ...rest).finally(() => free(bytes)),
  });
  const askedOf = (url: string, recipe: Recipe, pace: Pace) => ({
    url: withoutParameters(url, recipe.ignoreParams),
    recipe,
    way: { ...recipe.request, pace, room: pool.room },
  });

  const lookUp = createLookup({
    ...parts,
    readers: {
      async readFromScratch(bytes, options, recipe, formerGuide) {
        const result = await readFromScratch(bytes, options, recipe, formerGuide);
        if (isShell(result, bytes, recipe)) return { ...result, isShell: true };
        free(bytes);
        return result;
      },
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
      scripts: scripted.readerFor({ ...askedOf(need.url, need.recipe, pace), formerGuide: need.formerGuide }),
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
    const { url, way } = askedOf(address, recipe, pace);
    return downloadOf(await fetchPage(url, way), url);
  }

  /** The same for a product's page, which is rendered if a check would render it. */
  async function downloadShown(address: string, recipe: Recipe, pace: Pace): Promise<Download | Reading> {
    const asked = askedOf(address, recipe, pace);
    const [first, record] = await Promise.all([
      fetchPage(asked.url, asked.way),
      parts.pages.get(recordKey(address, recipe)),
    ]);
    const page = downloadOf(first, asked.url);
    if (first.kind !== 'page' || !('bytes' in page) || !parts.browser || record?.script?.kind === 'idle')
      return page;
    const plain = await pool.readFromScratch(first.body, page.options, recipe.guide);
    return isShell(plain, first.body, recipe) ? scripted.download(parts.browser, asked, first) : page;
  }

  const explanationOf = async (url: string, recipe: Recipe) =>
    parts.pages.getExplanation?.(recordKey(url, recipe));

  return {
    readPage,
    download,
    downloadShown,
    fetchStylesheet,
    explanationOf,
    run: pool.run,
    close: pool.close,
  };
}

export type PageReader = ReturnType<typeof createPageReader>;
