import { setTimeout as sleep } from 'node:timers/promises';
import { matchesPattern } from '#extract';
import type { Pace, PageFetcher } from '#fetch';
import { createBytesFreer } from './free-bytes.js';
import { createLookup, type LookupParts, type Query } from './lookup.js';
import type { Answer } from './reading.js';
import { createScratchPool } from './scratch-pool.js';

const OTHER_ASKER_POLL_MS = 50;

export interface PageRequest extends Pick<Query, 'canonicalUrl' | 'observedAfter' | 'knownPrices'> {
  pace: Pace;
  /** Ends the wait for another asker's fetch, with the signal's reason. */
  signal?: AbortSignal;
}

export type ReadPage = (request: PageRequest) => Promise<Answer>;

export interface PageReaderParts extends Pick<LookupParts, 'pages' | 'flights' | 'validity'> {
  fetchPage: PageFetcher['fetchPage'];
  onTimed(step: 'fetch' | 'pattern' | 'scratch', durationMs: number): void;
}

/** The three tiers on the real clock, network and threads. */
export function createPageReader({ fetchPage, onTimed, ...parts }: PageReaderParts) {
  const pool = createScratchPool((durationMs) => onTimed('scratch', durationMs));
  const free = createBytesFreer();
  const lookUp = createLookup({
    ...parts,
    now: () => new Date(),
    readers: {
      readFromScratch: (bytes, options) => pool.readFromScratch(bytes, options).finally(() => free(bytes)),
      matchesPattern(pattern, bytes) {
        const startedMs = performance.now();
        const matches = matchesPattern(pattern, bytes);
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
        if (!validators) await pool.room();
        const result = await fetchPage(url, { pace, validators });
        onTimed('fetch', result.durationMs);
        return result;
      },
      async awaitOther() {
        signal?.throwIfAborted();
        await sleep(OTHER_ASKER_POLL_MS);
      },
    });

  return { readPage, close: pool.close };
}
