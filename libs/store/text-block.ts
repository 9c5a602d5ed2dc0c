export type TextRow = [id: string, text: string];

/** One character for each byte of UTF-8, so that a single Cyrillic title does not double a block's size. */
const asBytes = (text: string) => Buffer.from(text).toString('latin1');

/** A search word holds no space, so a word that is part of a later one, mostly of the URL, finds nothing more. */
const withoutRepeats = (text: string) =>
  text.replace(/[^ ]+ /g, (word, at) => (text.includes(word.slice(0, -1), at + word.length) ? '' : word));

/** Many strings as one, which spares the garbage collector a million small ones. */
function pack(strings: string[]) {
  const all = asBytes(strings.join('\n'));
  const starts = new Uint32Array(strings.length + 1);
  for (const [row, one] of strings.entries())
    starts[row + 1] = (starts[row] ?? 0) + Buffer.byteLength(one) + 1;
  return { all, starts, at: (row: number) => all.slice(starts[row], (starts[row + 1] ?? 0) - 1) };
}

/** The first of `count` places for which `isPast` holds, as it does for all later ones. */
export function firstWhere(count: number, isPast: (place: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Some thousand texts, in order of id, packed to be searched at the speed of memory. */
export function textBlockOf(rows: TextRow[]) {
  const count = rows.length;
  const ids = pack(rows.map(([id]) => id));
  const texts = pack(rows.map(([, text]) => withoutRepeats(text)));
  const isDropped = new Uint8Array(count);

  return {
    idAt: ids.at,
    lastId: ids.at(count - 1),

    drop(id: string): void {
      const row = firstWhere(count, (place) => ids.at(place) >= id);
      if (row < count && ids.at(row) === id) isDropped[row] = 1;
    },

    /** The rows that hold each of the words, in order. */
    rowsWith(words: string[]): number[] {
      const { all, starts, at } = texts;
      // The longest is likely the rarest.
      const [first = '', ...others] = words.map(asBytes).sort((a, b) => b.length - a.length);
      const found: number[] = [];
      for (let row = 0; row < count; row += 1) {
        const hit = all.indexOf(first, starts[row]);
        if (hit < 0) break;
        while ((starts[row + 1] ?? hit + 1) <= hit) row += 1;
        if (!isDropped[row] && (others.length === 0 || holdsAll(at(row), others))) found.push(row);
      }
      return found;
    },
  };
}

export const holdsAll = (text: string, words: string[]) => words.every((word) => text.includes(word));

export type TextBlock = ReturnType<typeof textBlockOf>;
