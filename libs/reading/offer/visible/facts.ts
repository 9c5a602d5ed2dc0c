import { fold } from '#base/text';
import { commonAncestor, lengthOf, runAt } from '#reading/page';
import type { Scene } from '../scene.js';
import { type Line, linesIn } from './lines.js';

/** A label and its value, as in "Brand: Acme" or a row of a table. */
export interface Fact {
  /** Folded. */
  label: string;
  value: string;
  line: Line;
}

// In characters of visible text, tuned on the corpus.
const CHARS_BEFORE_TITLE = 200;
const CHARS_AFTER_TITLE = 12_000;
const MAX_LINE_CHARS = 160;
const MAX_LABEL_CHARS = 40;

/** What the page says in labelled pairs near its title and below, in order. Some may be about other products. */
export function findFacts({ page: { visible }, title }: Scene): Fact[] {
  const start = visible.text.lastIndexOf('\n', (title?.start ?? 0) - CHARS_BEFORE_TITLE) + 1;
  const lines = linesIn(visible, { start, end: start + CHARS_AFTER_TITLE }, MAX_LINE_CHARS);

  function pairedWithNext(line: Line, next: Line | undefined): Fact[] {
    if (!next || line.text.length > MAX_LABEL_CHARS || /[:：]./.test(next.text)) return [];
    const box = commonAncestor(line.element, next.element);
    const isTerm = [line.element, line.element.parent].some((near) => near?.tagName === 'dt');
    const isAlone = lengthOf(visible, box) <= line.text.length + next.text.length + 8;
    const isPair =
      isTerm || isAlone || (/[:：]$/.test(line.text) && next.position - line.position <= MAX_LABEL_CHARS + 2);
    return isPair ? [{ label: line.words, value: next.text, line }] : [];
  }

  function withinLine(line: Line): Fact[] {
    return line.text.split(/\s[|·•]\s/).flatMap((part) => {
      const [, label, value] = /^([^:：]{1,40})[:：]\s?(.+)$/.exec(part) ?? [];
      return label && value ? { label: fold(label.trim()), value, line } : [];
    });
  }

  /** `<b>Brand</b> <span>Acme</span>`. */
  function inTwoRuns(line: Line): Fact[] {
    const label = runAt(visible, line.position).text;
    const value = line.text.slice(label.length).trim();
    return value && label.length <= MAX_LABEL_CHARS ? [{ label: fold(label), value, line }] : [];
  }

  return lines
    .flatMap((line, at) =>
      /[:：]./.test(line.text)
        ? withinLine(line)
        : [...inTwoRuns(line), ...pairedWithNext(line, lines[at + 1])],
    );
}
