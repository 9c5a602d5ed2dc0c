import type { WatchlistEvent } from '#features/events';
import { inert } from './inert.js';
import { KINDS, type Line, type Link, lineOf, linkOf, moveOf } from './line.js';
import type { Screens } from './screens.js';

const MAX_LIST_NAME_CHARS = 60;
const MAX_LINES = 200;

/** What a chat message or an email says. All of its text is inert. */
export interface Message {
  title: string;
  /** Sentences that stand above the lines. */
  notes: string[];
  /** Biggest moves first. */
  lines: Line[];
  /** Events that have no line. */
  more: number;
  /** The watchlist's screen. */
  overview: Link | null;
}

/** Any number of events, in bounded room. */
export interface Tally {
  counts: Record<string, number>;
  biggest: WatchlistEvent[];
}

export const EMPTY_TALLY: Tally = { counts: {}, biggest: [] };

export function addToTally(tally: Tally, events: WatchlistEvent[]): Tally {
  const counts = { ...tally.counts };
  for (const { type } of events) counts[type] = (counts[type] ?? 0) + 1;
  const biggest = [...tally.biggest, ...events]
    .map((event) => ({ event, move: moveOf(event) }))
    .sort((a, b) => b.move - a.move || a.event.timestamp.getTime() - b.event.timestamp.getTime())
    .slice(0, MAX_LINES)
    .map(({ event }) => event);
  return { counts, biggest };
}

export const numeral = (count: number) => count.toLocaleString('en');

/** Such as "1,204 price drops, 1 price rise"; empty if there is nothing. */
export function headingOf({ counts }: Tally): string {
  return Object.entries(KINDS)
    .flatMap(([type, { one, many }]) => {
      const count = counts[type];
      return count ? `${numeral(count)} ${count === 1 ? one : many}` : [];
    })
    .join(', ');
}

export function messageOf(
  listName: string,
  tally: Tally,
  screens: Screens | null,
  heading = headingOf(tally),
): Message {
  const total = Object.values(tally.counts).reduce((sum, count) => sum + count, 0);
  return {
    title: `${inert(listName, MAX_LIST_NAME_CHARS)}: ${heading}`,
    notes: [],
    lines: tally.biggest.map((event) => lineOf(event, screens?.of(event))),
    more: total - tally.biggest.length,
    overview: screens ? linkOf(screens.overview, 'Open the watchlist') : null,
  };
}

/** The line after the events, if it needs one. */
export const moreOf = ({ more }: Message): string[] => (more > 0 ? [`and ${numeral(more)} more`] : []);

/** The last line: a link to what the message tells of but has no line for. */
export const overviewOf = ({ overview, more, notes }: Message): Link[] =>
  overview && (more > 0 || notes.length > 0) ? [overview] : [];

export const sentenceOf = ({ name, detail }: Line) => `${name}: ${detail}`;

/** All but the title, as plain text. */
export function textOf(message: Message): string {
  const lines = message.lines.map((line) =>
    [sentenceOf(line), ...line.links.map(({ url }) => url)].join('\n'),
  );
  const overview = overviewOf(message).map(({ url }) => url);
  return [...message.notes, ...lines, ...moreOf(message), ...overview].join('\n\n');
}
