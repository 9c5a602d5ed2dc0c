import { firstWhere, holdsAll, type TextBlock } from './text-block.js';

export interface Matches {
  total: number;
  /** The first so many beyond the cursor, in order of id. */
  ids(limit: number, cursor?: string, descending?: boolean): string[];
}

/** The texts of one list: its blocks, in order of id, and what has changed since they were packed. */
export function textCopyOf(blocks: TextBlock[]) {
  const changed = new Map<string, string>();

  return {
    changes: () => changed.size,

    /** Without a text, the watch is gone. */
    set(id: string, text: string | undefined): void {
      blocks[firstWhere(blocks.length, (place) => (blocks[place]?.lastId ?? '') >= id)]?.drop(id);
      if (text === undefined) changed.delete(id);
      else changed.set(id, text);
    },

    find(words: string[]): Matches {
      const packed = blocks.map((block) => ({ block, rows: block.rowsWith(words) }));
      const loose: string[] = [];
      for (const [id, text] of changed) if (holdsAll(text, words)) loose.push(id);

      return {
        total: packed.reduce((sum, { rows }) => sum + rows.length, loose.length),

        ids(limit, cursor, descending = false) {
          const isBeyond = (id: string) => !cursor || (descending ? id < cursor : id > cursor);
          const ids: string[] = [];
          for (const { block, rows } of descending ? packed.toReversed() : packed) {
            const idAt = (place: number) => block.idAt(rows.at(descending ? -1 - place : place) ?? 0);
            let place = firstWhere(rows.length, (one) => isBeyond(idAt(one)));
            for (; place < rows.length && ids.length < limit; place += 1) ids.push(idAt(place));
          }
          const sorted = ids.concat(loose.filter(isBeyond)).sort();
          return (descending ? sorted.reverse() : sorted).slice(0, limit);
        },
      };
    },
  };
}

export type TextCopy = ReturnType<typeof textCopyOf>;
