import { table } from '../terminal.js';

const ROWS_FOR_PEOPLE = 100;

export interface OutputOptions {
  json?: boolean;
  limit?: number;
}

export type Table<Item> = Record<string, (item: Item) => string | number | null | undefined>;

/** Escapes the characters that JSON allows but a terminal obeys. */
export const terminalSafe = (json: string) =>
  json.replace(
    /[\x7f-\x9f\p{Bidi_Control}\u2028\u2029]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export const printJson = (value: unknown) => console.log(terminalSafe(JSON.stringify(value)));

export const shortTime = (iso: string | null | undefined) => iso?.slice(0, 16).replace('T', ' ');

export const clipped = (text: string | null | undefined, maxChars = 40) =>
  text && text.length > maxChars ? `${text.slice(0, maxChars - 1)}…` : text;

export const counted = (count: number, noun: string, plural = `${noun}s`) =>
  `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;

/** A table for people, or a line of JSON for each item. */
export async function printItems<Item>(
  items: AsyncIterable<Item> | Item[],
  columns: Table<Item>,
  { json, limit = json ? Infinity : ROWS_FOR_PEOPLE }: OutputOptions,
  ifNone: string,
): Promise<void> {
  const rows = [];
  let count = 0;
  for await (const item of items) {
    count += 1;
    if (count > limit) break;
    if (json) printJson(item);
    else rows.push(Object.values(columns).map((get) => `${get(item) ?? ''}`));
  }
  if (json) return;
  if (count === 0) console.error(ifNone);
  else console.log(table([Object.keys(columns), ...rows]));
  if (count > limit) console.error(`These are the first ${limit}; --limit shows more.`);
}
