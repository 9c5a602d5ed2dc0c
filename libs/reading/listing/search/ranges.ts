import { parseMoney } from '#base/money';
import { fold } from '#base/text';
import type { Option } from '#reading/rules';
import { AT_LEAST, UP_TO } from '../vocabulary.js';

export interface Range {
  low: number;
  high: number;
}

/** The numbers in a text, however they are grouped. `50k` is 50,000. */
export function numbersIn(text: string): number[] {
  return [...text.matchAll(/(\d(?:[\d.,']|\s(?=\d{3}\b))*)(k\b)?/gi)].map(
    ([, digits = '', thousands]) =>
      Number(parseMoney(digits.replace(/[.,']$/, ''))?.amount ?? 0) * (thousands ? 1000 : 1),
  );
}

/** What an option such as "$10 – $20", "under 50" or "2019" stands for. */
export function rangeOf({ label, value }: Option): Range | null {
  const text = label || value;
  const [first, second] = numbersIn(text);
  if (first === undefined) return null;
  if (second !== undefined) return { low: Math.min(first, second), high: Math.max(first, second) };
  const words = fold(text);
  if (/[<≤]/.test(text) || UP_TO.within.test(words)) return { low: -Infinity, high: first };
  return /[+>≥]/.test(text) || AT_LEAST.within.test(words)
    ? { low: first, high: Infinity }
    : { low: first, high: first };
}

/**
 * The fewest of the ranges that together hold all of `wanted`, and of equally few the narrowest. Null if they
 * leave a gap. "0–49" and "50–99" leave none.
 */
export function cover<T extends Range>(ranges: T[], wanted: Range): T[] | null {
  const chosen: T[] = [];
  // Nothing costs, weighs or counts less than zero.
  let reached = Math.max(wanted.low, 0);
  do {
    const gap = chosen.length > 0 || reached === 0 ? 1 : 0;
    const reach = ({ high }: Range) => Math.min(high, wanted.high);
    const width = ({ low, high }: Range) => Math.min(high, Number.MAX_SAFE_INTEGER) - Math.max(low, 0);
    const [next] = ranges
      .filter(
        ({ low, high }) =>
          low <= reached + gap && (high > reached || (high === wanted.high && chosen.length === 0)),
      )
      .sort((first, second) =>
        reach(first) === reach(second) ? width(first) - width(second) : reach(second) - reach(first),
      );
    if (!next) return null;
    chosen.push(next);
    reached = next.high;
  } while (reached < wanted.high);
  return chosen;
}
