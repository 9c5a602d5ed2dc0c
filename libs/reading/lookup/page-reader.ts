import { setTimeout as sleep } from 'node:timers/promises';
import { matchesPattern } from '#extract';
import type { Pace, PageFetcher } from '#fetch';
import type { Recipe } from '#profiles';
import { shopOf, withoutParameters } from '#urls';
import type { Answer, Reading } from '../model/reading.js';
import { createBytesFreer } from './free-bytes.js';
import { createLookup, type LookupParts, type Query } from './lookup.js';
import { type Download, downloadOf } from './response.js';
import { createScratchPool } from './scratch-pool.js';

const OTHER_ASKER_POLL_MS = 50;

export interface PageRequest extends Pick<Query, 'url' | 'observedAfter' | 'fromScratch' | 'formerGuide'> {
  recipe: Recipe;
  pace: Pace;
  /** Ends the wait for another asker's fetch, with the signal's reason. */
  signal?: AbortSignal;
}

export type ReadPage = (request: PageRequest) => Promise<Answer>;

export interface PageReaderParts
  extends Pick<LookupParts, 'pages' | 'flights' | 'validity' | 'titles' | 'now'> {
  fetchPage: PageFetcher['fetchPage'];
  onTimed(step: 'fetch' | 'pattern' | 'scratch', durationMs: number): void;
}

/** The three tiers on the real clock, network and threads. */
export function createPageReader({ fetchPage, onTimed, ...parts }: PageReaderParts) {
  const pool = createScratchPool((durationMs) => onTimed('scratch', durationMs));
  const free = createBytesFreer();
  const lookUp = createLookup({
    ...parts,
    readers: {
      readFromScratch: (bytes, ...rest) => pool.readFromScratch(bytes, ...rest).finally(() => free(bytes)),
      matchesPattern(pattern, bytes, contentType) {
        const startedMs = performance.now();
        const matches = matchesPattern(pattern, bytes, contentType);
        onTimed('pattern', performance.now() - startedMs);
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
        const result = await fetchPage(url, { ...need.recipe.request, pace, room: pool.room, validators });
        onTimed('fetch', result.durationMs);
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

  return { readPage, download, run: pool.run, close: pool.close };
}

export type PageReader = ReturnType<typeof createPageReader>;
