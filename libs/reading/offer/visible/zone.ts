import type { Scene } from '../scene.js';
import type { Fragment } from './fragments.js';

/** The stretch of visible text that is about buying the main product. */
export interface Zone {
  start: number;
  end: number;
}

// In characters of visible text, tuned on the corpus.
const CHARS_BEFORE = 60;
const CHARS_AFTER = 250;
// A button further than this from the title and the price is in a sticky bar or a dialog.
const MAX_BUTTON_CHARS = 2500;

/** From a little before the title, price and buy button to a little after them, in whole lines. */
export function zoneOf({ page, title, button }: Scene, price: Fragment | undefined): Zone {
  const { text } = page.visible;
  const marks = [title?.start, title?.end, price?.position].filter((mark) => mark !== undefined);
  if (button && marks.every((mark) => Math.abs(mark - button.position) < MAX_BUTTON_CHARS))
    marks.push(button.position);
  if (marks.length === 0) marks.push(0);
  const end = text.indexOf('\n', Math.max(...marks) + CHARS_AFTER);
  return {
    start: text.lastIndexOf('\n', Math.min(...marks) - CHARS_BEFORE) + 1,
    end: end < 0 ? text.length : end,
  };
}
