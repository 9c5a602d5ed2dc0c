import type { Recipe } from '#profiles';
import { requestUrl } from '#urls';
import type { ApiParts } from '../../../apps/api/parts.js';
import { unavailable } from '../../../apps/api/problem.js';

const PATIENCE_MS = 30_000;

/** The reads of one request whose caller is waiting. Together they wait 30 seconds for their turns. */
export function createOneOff({ store, queues, reader }: Pick<ApiParts, 'store' | 'queues' | 'reader'>) {
  const startedMs = Date.now();
  const askedMs = store.now().getTime();
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const pace = ({ urgent = true } = {}) =>
    queues.paceFor({ urgent, patienceMs: PATIENCE_MS, deadlineMs: startedMs + PATIENCE_MS });
  return {
    pace,
    read: (url: string, recipe: Recipe, maxAgeSeconds = Infinity) =>
      reader
        .readPage({
          recipe,
          url: requestUrl(url),
          observedAfter: maxAgeSeconds === 0 ? null : new Date(Math.max(0, askedMs - maxAgeSeconds * 1000)),
          pace: pace(),
          signal,
        })
        .catch((error) => {
          throw error === signal.reason
            ? unavailable('Another request for this page is still under way.')
            : error;
        }),
  };
}
