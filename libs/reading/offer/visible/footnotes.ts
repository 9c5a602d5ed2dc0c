import { fold } from '#base/text';
import { type Layout, lengthOf, lineage, type Page, plainText, runAt, startOf, tagged } from '#reading/page';

const MARK = /^[ \u2502]{0,3}[([]?([*†‡§¹²³⁴⁵]{1,3}|\d(?![\d.,]))/;
const MAX_NOTE_CHARS = 200;

/** Returns a finder of the footnote for the mark at a place, as in "$749*" and "* After trade-in". */
export function createFootnotes(page: Page, layout: Layout): (at: number) => string {
  const { text } = layout;
  const isRaised = (at: number) =>
    lineage(runAt(layout, at).element)
      .slice(0, 2)
      .some(({ tagName }) => tagName === 'sup');
  const lastList = () =>
    tagged(page, 'ol').findLast((element) => lengthOf(layout, element) > 0);
  return (at) => {
    const found = MARK.exec(text.slice(at, at + 8));
    const mark = found?.[1];
    if (!mark || (/\d/.test(mark) && !isRaised(at + found[0].length - 1))) return '';
    const sign = mark.replaceAll('*', '\\*');
    const opening = new RegExp(`\\n[([]?${sign}(?![*\\d])[).\\]]?[ \\u2502]*(?=\\p{L})`, 'u');
    const rest = text.slice(at, at + MAX_REACH_CHARS);
    const note = opening.exec(rest);
    // A numbered list leaves its numbers to the browser.
    const item = note ? undefined : lastList()?.children[Number(mark) - 1];
    const from = note
      ? note.index + note[0].length
      : item && startOf(layout, item) > at
        ? startOf(layout, item) - at
        : rest.length;
    return fold(plainText(rest.slice(from, from + MAX_NOTE_CHARS).split('\n')[0] ?? ''));
  };
}

// It bounds the search for each amount; few pages have more text than this.
const MAX_REACH_CHARS = 50_000;
