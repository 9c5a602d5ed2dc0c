/** So much of a block tells which bytes are rare in it. */
const SAMPLE_BYTES = 20_000;
/** V8 finds a string of up to this length by `memchr` of its first byte, which is fastest if that is rare. */
const PROBE_BYTES = 6;

/** One character for each byte of UTF-8, so that a single Cyrillic title does not double a block's size. */
const asBytes = (text: string) => Buffer.from(text).toString('latin1');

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

/** As `all.indexOf`, but led by each word's rarest byte. */
function finderIn(all: string) {
  const seen = new Uint32Array(256);
  for (const byte of Buffer.from(all.slice(0, SAMPLE_BYTES), 'latin1')) seen[byte] = (seen[byte] ?? 0) + 1;

  return (word: string) => {
    // Not the last, which alone would be found too often.
    const counts = [...word.slice(0, -1)].map((byte) => seen[byte.charCodeAt(0)] ?? 0);
    const lead = Math.max(0, counts.indexOf(Math.min(...counts)));
    const probe = word.slice(lead, lead + PROBE_BYTES);
    return (from = 0) => {
      let hit = all.indexOf(probe, from + lead);
      while (hit >= 0 && !all.startsWith(word, hit - lead)) hit = all.indexOf(probe, hit + 1);
      return hit < 0 ? hit : hit - lead;
    };
  };
}

/** Some thousand texts, in order of id, packed to be searched at the speed of memory. */
export function textBlockOf(rows: { ids: string[]; texts: string[] }) {
  const count = rows.ids.length;
  const [ids, texts] = [pack(rows.ids), pack(rows.texts)];
  const finderOf = finderIn(texts.all);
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
      const { starts, at } = texts;
      // The longest is likely the rarest.
      const [first = '', ...others] = words.map(asBytes).sort((a, b) => b.length - a.length);
      const next = finderOf(first);
      const found: number[] = [];
      for (let row = 0; row < count; row += 1) {
        const hit = next(starts[row]);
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
