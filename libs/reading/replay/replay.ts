import type { DataAnswer, DataRequest } from './data.js';
import { digestOf, type Leaf, leavesOf, valuesByKind } from './leaves.js';
import type { PricePlace } from './price-place.js';
import { ASIDE, MONEY, STOCK, TERM } from './vocabulary.js';

/** A script-only page's pattern: the requests that stand for it, and all that they answered at its rendering. */
export interface Replay {
  /** The first one carries the price. */
  requests: DataRequest[];
  price: Omit<PricePlace, 'index'>;
  /** Kinds of leaf that differ from one answer to the next, such as a count of visitors. */
  noise: string[];
  digest: string;
  /** The next time that the data names, at which a script may show it otherwise. */
  untilMs: number | null;
}

const MAX_NOISE = 200;

function digestWithout(leaves: Leaf[], noise: string[]): string {
  const noisy = new Set(noise);
  return digestOf(leaves.flatMap(({ path, kind, value }) => (noisy.has(kind) ? [] : [path, value])));
}

function timeMsOf({ kind, value }: Leaf): number {
  if (!TERM.test(kind.slice(kind.lastIndexOf('.')))) return Number.NaN;
  const text = String(value);
  if (/^(?:\d{10}|\d{13})$/.test(text)) return Number(text.padEnd(13, '0'));
  return /^\d{4}-\d\d-\d\d/.test(text) ? Date.parse(text) : Number.NaN;
}

/** Whether a kind of leaf could be what makes the offer another. */
function mayDecide(kind: string, values: unknown[], price: Replay['price']): boolean {
  if (kind === price.kind || !kind.startsWith('$')) return true;
  if (ASIDE.test(kind)) return false;
  const isWholeText = /^\$\[\d+\]$/.test(kind);
  const key = kind.slice(kind.lastIndexOf('.'));
  return isWholeText || MONEY.test(key) || STOCK.test(key) || values.some((one) => typeof one === 'boolean');
}

/**
 * The replay of what a page was rendered from, given what the same requests answered a moment later, without
 * the page. Null if that differs in anything that may decide the offer.
 */
export function replayOf(
  [rendered, again]: [DataAnswer[], DataAnswer[]],
  price: Replay['price'],
  knownNoise: string[],
  now: Date,
): Replay | null {
  const leaves = leavesOf(rendered);
  const [before, after] = [valuesByKind(leaves), valuesByKind(leavesOf(again))];
  const noise = new Set(knownNoise);
  for (const kind of new Set([...before.keys(), ...after.keys()])) {
    const [first = [], second = []] = [before.get(kind), after.get(kind)];
    if (digestOf(first) === digestOf(second)) continue;
    // A refusal has other keys than an answer, and must not pass for noise.
    const isMissing = !kind.includes('[*]') && first.length !== second.length;
    if ((isMissing && !ASIDE.test(kind)) || mayDecide(kind, [...first, ...second], price)) return null;
    noise.add(kind);
  }
  if (noise.size > MAX_NOISE) return null;
  const times = leaves.filter(({ kind }) => !noise.has(kind)).map(timeMsOf);
  const untilMs = times.reduce((next, ms) => (ms > now.getTime() ? Math.min(next, ms) : next), Infinity);
  return {
    requests: again.map(({ request }) => request),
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
