/** What the words of a source mean, such as its tag names. A word that comes again is neither copied nor read again. */
export class Words<Meaning> {
  readonly #source: string;
  readonly #read: (word: string) => Meaning;
  readonly #byHash = new Map<number, { start: number; length: number; meaning: Meaning }>();

  constructor(source: string, read: (word: string) => Meaning) {
    this.#source = source;
    this.#read = read;
  }

  at(start: number, end: number): Meaning {
    const source = this.#source;
    const length = end - start;
    // Words that share a hash take turns.
    const hash =
      (length & 63) ^
      (source.charCodeAt(start) << 6) ^
      (source.charCodeAt(start + (length >> 1)) << 13) ^
      ((source.charCodeAt(end - 1) & 127) << 20);
    const known = this.#byHash.get(hash);
    if (known?.length === length) {
      let same = 0;
      while (same < length && source.charCodeAt(start + same) === source.charCodeAt(known.start + same)) same++;
      if (same === length) return known.meaning;
    }
    const meaning = this.#read(source.slice(start, end));
    this.#byHash.set(hash, { start, length, meaning });
    return meaning;
  }
}
