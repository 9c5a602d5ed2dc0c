import { fold } from '#base/text';
import { type Element, type Layout, lastAtOrBefore, plainText, runAt } from '#reading/page';
import type { Zone } from './zone.js';

export interface Line {
  text: string;
  /** The text, folded. */
  words: string;
  position: number;
  element: Element;
}

/** The lines of a stretch of text that are no longer than `maxChars`. */
export function linesIn(layout: Layout, { start, end }: Zone, maxChars: number): Line[] {
  const lines: Line[] = [];
  let position = start;
  for (const line of layout.text.slice(start, end).split('\n')) {
    if (line && line.length <= maxChars) {
      const text = plainText(line);
      lines.push({ text, words: fold(text), position, element: runAt(layout, position).element });
    }
    position += line.length + 1;
  }
  return lines;
}

export function runsOf({ text, starts, runs }: Layout, { position }: Line): Layout['runs'] {
  const end = text.indexOf('\n', position);
  return runs.slice(
    lastAtOrBefore(starts, position),
    lastAtOrBefore(starts, end < 0 ? text.length : end) + 1,
  );
}
