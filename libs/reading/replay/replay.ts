import { DAY_MS } from '#base/schedule';
import type { DataAnswer, DataRequest } from './data.js';
import { digestOf, isDay, type Leaf, leavesOf, timeMsOf, valuesByKind } from './leaves.js';
import type { PricePlace } from './price-place.js';
import { isAside, MONEY, STOCK } from './vocabulary.js';

/** A script-only page's pattern: the requests that stand for it, and all that they answered at its rendering. */
export interface Replay {
  /** The first one carries the price. */
  requests: DataRequest[];
  price: Omit<PricePlace, 'index'>;
  /** Kinds of leaf that differ from one answer to the next, such as a count of visitors. */
  noise: string[];
  digest: string;
  /** What each of them was answered with. */
  statuses: DataAnswer['status'][];
  /** The next time that the data names, at which a script may show it otherwise. */
  untilMs: number | null;
}

const MAX_NOISE = 200;

/** No pattern lives longer. */
const HORIZON_MS = 366 * DAY_MS;

function digestWithout(leaves: Leaf[], noise: string[]): string {
  const noisy = new Set(noise);
  // A count that comes to zero may be a stock under a name that is not known.
  const isNoise = ({ kind, value }: Leaf) => noisy.has(kind) && (value !== 0 || isAside(kind));
  return digestOf(leaves.flatMap((leaf) => (isNoise(leaf) ? [] : [leaf.path, leaf.value])));
}

/** A day may count from its start, or until its end. */
const timesMsOf = ({ value }: Leaf) => [timeMsOf(value), ...(isDay(value) ? [timeMsOf(value) + DAY_MS] : [])];

/** Whether a kind of leaf could be what makes the offer another. */
function mayDecide(kind: string, values: unknown[], price: Replay['price']): boolean {
  if (kind === price.kind || !kind.startsWith('$')) return true;
  if (isAside(kind)) return false;
  const isWholeText = /^\$\[\d+\]$/.test(kind);
  const keys = kind.split('.').slice(-2).join(' ');
  return (
    isWholeText || MONEY.test(keys) || STOCK.test(keys) || values.some((one) => typeof one === 'boolean')
  );
}

/**
 * The replay of what a page was rendered from, given what the same requests answered a moment later, without
 * the page. Null if that differs in anything that may decide the offer.
 */
export function replayOf(
  [rendered, again]: [DataAnswer[], DataAnswer[]],
  price: Replay['price'],
  knownNoise: string[],
): Replay | null {
  const leaves = leavesOf(rendered);
  const [before, after] = [valuesByKind(leaves), valuesByKind(leavesOf(again))];
  const noise = new Set(knownNoise);
  for (const kind of new Set([...before.keys(), ...after.keys()])) {
    const [first = [], second = []] = [before.get(kind), after.get(kind)];
    if (digestOf(first) === digestOf(second)) continue;
    // A refusal has other keys than an answer, and must not pass for noise.
    const isMissing = !kind.includes('[*]') && first.length !== second.length;
    if ((isMissing && !isAside(kind)) || mayDecide(kind, [...first, ...second], price)) return null;
    noise.add(kind);
  }
  if (noise.size > MAX_NOISE) return null;
  // From the answers on, since a time may have passed while the page was rendered.
  const fromMs = Math.min(...rendered.map(({ atMs }) => atMs));
  const untilMs = leaves
    .filter(({ kind }) => !noise.has(kind) && !isAside(kind))
    .flatMap(timesMsOf)
    .reduce((next, ms) => (ms > fromMs && ms < fromMs + HORIZON_MS ? Math.min(next, ms) : next), Infinity);
  return {
    requests: again.map(({ request }) => request),
    statuses: again.map(({ status }) => status),
    price,
    noise: [...noise],
    digest: digestWithout(leaves, [...noise]),
    untilMs: untilMs === Infinity ? null : untilMs,
  };
}

/** Whether the replay's requests have answered as they did when the page was rendered. */
export const holds = ({ digest, noise }: Replay, answers: DataAnswer[]) =>
  digestWithout(leavesOf(answers), noise) === digest;

/** For an explanation. A query may hold a key, so it is left out. */
export function describeReplay({ requests, price }: Replay): string {
  const [carrier, ...others] = requests.map(({ url }) => new URL(url)).map((url) => url.host + url.pathname);
  const rest = others.length > 0 ? `, and for ${others.join(' and ')}` : '';
  return `The price comes from ${price.path.replace('[0]', '')} of ${carrier}. Checks ask only for that${rest}.`;
}
