import type { EventType } from '#features/events';
import { eventName } from '../format/words.js';
import { type Line, OWN } from './plot.js';

/** The stylesheet has this many `series-N` colours. */
export const COLOURS = 7;

const OTHER = { type: null, name: 'Other event', path: 'M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0Z' };
const shape = (type: EventType, path: string) => ({ type, name: eventName(type), path });

/** An event's kind shows in its shape, and its shop in its colour. */
export const MARKS = [
  shape('price.dropped', 'M-6-4H6L0 6Z'),
  shape('price.increased', 'M-6 4H6L0-6Z'),
  shape('product.undercut', 'M0-6 6 0 0 6-6 0Z'),
  shape('product.map_violated', 'M-4.5-4.5h9v9h-9Z'),
  OTHER,
];

export const markOf = (type: string) => MARKS.find((mark) => mark.type === type) ?? OTHER;

export const colourOf = (line: Line, lines: Line[]) =>
  line.key === OWN
    ? 'series-own'
    : `series-${lines.filter(({ key }) => key !== OWN).indexOf(line) % COLOURS}`;
