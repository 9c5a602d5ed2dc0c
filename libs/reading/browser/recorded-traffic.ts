import { withoutQuery } from '#base/urls';
import { type Entry, keyOf, type Traffic, unserved } from './traffic.js';
import type { Asked } from './wanted.js';

/** Answers a page from what it was answered before, and asks no shop. */
export function recordedTraffic(recorded: Entry[]): Traffic {
  const entries: Entry[] = [];
  const pathOf = ({ method, url }: Asked) => `${method} ${withoutQuery(url)}`;
  const unused = new Set(recorded);
  return {
    entries,
    async serve(asked, kind) {
      // A query may hold a random number.
      const found =
        [...unused, ...recorded].find((one) => keyOf(one.asked) === keyOf(asked)) ??
        [...unused].find((one) => pathOf(one.asked) === pathOf(asked));
      const outcome = found?.outcome ?? unserved('It was not asked for before.');
      if (found && unused.delete(found)) entries.push({ asked, kind, askedAtMs: performance.now(), outcome });
      return outcome;
    },
    openSocket: async () => null,
    isQueued: () => false,
    fault: () => undefined,
    end: () => undefined,
  };
}
