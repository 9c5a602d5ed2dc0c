import type { EventFacts } from '#features/events';
import type { PriceEvent, PricePoint, ProductHistory } from '../api/types.js';

export const OWN = 'own';
/** Of the chart's width. */
const LAST_STEP_SHARE = 0.015;

export interface Line {
  /** A watch's id, or `OWN`. */
  key: string;
  name: string;
  /** Oldest first. */
  points: PricePoint[];
  /** When its last price was last seen, if that may no longer hold. The line ends there. */
  until?: string | null | undefined;
}

export interface Series {
  lines: Line[];
  events: PriceEvent[];
  currency: string | null;
  fromMs: number;
  toMs: number;
}

/** A time at which some line changes, with the price that each then has. */
export interface Moment {
  atMs: number;
  held: Record<string, PricePoint | null>;
}

export interface Mark {
  event: PriceEvent;
  line: Line;
  atMs: number;
  price: string;
}

export type Plot = ReturnType<typeof plotOf>;

/** A line is named for its shop; two in one shop are told apart. */
export function linesOf(
  competitors: (Omit<ProductHistory['competitors'][number], 'points'> & Pick<Line, 'points'>)[],
): Line[] {
  return competitors.map((competitor) => {
    const { watchId, shop, label, points, until } = competitor;
    const ofShop = competitors.filter((other) => other.shop === shop);
    const name = ofShop.length > 1 ? `${shop} (${label || ofShop.indexOf(competitor) + 1})` : shop;
    return { key: watchId, name, points, until };
  });
}

function changesOf(line: Line, fromMs: number): { line: Line; point: PricePoint | null; atMs: number }[] {
  const changes = line.points.map((point) => ({
    line,
    point,
    atMs: Math.max(fromMs, Date.parse(point.observedAt)),
  }));
  const last = changes.at(-1);
  if (!line.until || !last) return changes;
  const atMs = Math.max(last.atMs, Date.parse(line.until));
  return [...changes, { ...last, atMs }, { line, point: null, atMs: atMs + 1 }];
}

/** Lays the lines on one time axis. A price in another currency is a gap in its line, never a height. */
export function plotOf({ lines: all, events, currency, fromMs, toMs }: Series) {
  const fits = (line: Line, point: PricePoint) =>
    point.currency === currency || (line.key === OWN && point.currency === null);
  const inPeriod = all.filter(({ until }) => !until || Date.parse(until) >= fromMs);
  const lines = inPeriod.filter((line) => line.points.some((point) => fits(line, point)));
  const changes = lines.flatMap((line) => changesOf(line, fromMs)).sort((a, b) => a.atMs - b.atMs);

  const heldByTime = new Map<number, Moment['held']>();
  let held: Moment['held'] = {};
  for (const { line, point, atMs } of changes) {
    held = { ...held, [line.key]: point && fits(line, point) ? point : null };
    heldByTime.set(atMs, held);
  }
  // A change of a moment ago still gets a step that can be seen, even if the browser's clock is behind.
  const [firstMs, lastMs] = [changes[0]?.atMs ?? 0, changes.at(-1)?.atMs ?? 0];
  const nowMs = Math.max(toMs, lastMs + 1);
  const endMs = Math.max(nowMs, lastMs + (nowMs - firstMs) * LAST_STEP_SHARE);
  const moments: Moment[] = [...heldByTime.set(endMs, held)].map(([atMs, prices]) => ({
    atMs,
    held: prices,
  }));

  const marks = events.flatMap((event): Mark[] => {
    const line = lines.find(({ key }) => key === (event.data as EventFacts).watchId);
    // A product's event can come long after the reading that it quotes, as when our own price rises.
    const atMs = Math.min(endMs, Date.parse(event.timestamp));
    const price = line && moments.findLast((moment) => moment.atMs <= atMs)?.held[line.key]?.price;
    return line && price ? [{ event, line, atMs, price }] : [];
  });
  const ends = lines.flatMap((line) => {
    const last = line.until ? changesOf(line, fromMs).at(-2) : null;
    return last?.point && fits(line, last.point) ? { line, atMs: last.atMs, price: last.point.price } : [];
  });
  const leftOut = inPeriod.filter((line) => line.points.length > 0 && !lines.includes(line));
  return { lines, leftOut, ends, moments, nowMs, currency, marks: marks.sort((a, b) => a.atMs - b.atMs) };
}
