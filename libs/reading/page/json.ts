import { jsonrepair } from 'jsonrepair';

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value === null || value === undefined ? [] : [value];
}

export function asText(value: unknown): string | null {
  if (typeof value === 'number') return String(value);
  return typeof value === 'string' ? value.trim() || null : null;
}

// Repair takes time that grows faster than the text, so it is for short texts only.
const MAX_REPAIRED_CHARS = 60_000;

// An article number of this length would lose digits as a double.
const LONG_CODE = /("(?:sku|mpn|\w{0,20}id|gtin\d*)"\s{0,9}:\s{0,9})(\d{16,})(?![\d.e])/gi;

export function parseJson(text: string): unknown {
  return attempt(() => JSON.parse(/\d{16}/.test(text) ? text.replace(LONG_CODE, '$1"$2"') : text));
}

/** JSON, or something close to it such as a JavaScript literal; `undefined` for anything else. */
export function parseLooseJson(text: string): unknown {
  const strict = parseJson(text);
  if (strict !== undefined) return strict;
  const onOneLine = text.replace(/[\n\r\t]/g, ' ');
  return (
    (onOneLine === text ? undefined : parseJson(onOneLine)) ??
    (text.length <= MAX_REPAIRED_CHARS ? attempt(() => JSON.parse(jsonrepair(text))) : undefined)
  );
}

function attempt(parse: () => unknown): unknown {
  try {
    return parse();
  } catch {
    // Most of what a page's scripts hold is not JSON, and that is no fault.
    return undefined;
  }
}

/** The index after the bracket or quote that closes the one at `start`, or -1. */
export function endOfLiteral(text: string, start: number): number {
  let depth = 0;
  let quote = '';
  for (let at = start; at < text.length; at++) {
    const char = text[at];
    if (quote) {
      if (char === '\\') at++;
      else if (char === quote && depth === 0) return at + 1;
      else if (char === quote) quote = '';
    } else if (char === '"' || char === "'") quote = char;
    else if (char === '{' || char === '[') depth++;
    else if ((char === '}' || char === ']') && --depth === 0) return at + 1;
  }
  return -1;
}

/** The object or array that follows the first match of `marker` in a script. */
export function literalAfter(script: string, marker: RegExp): unknown {
  const found = marker.exec(script);
  const start = found ? found.index + found[0].length : -1;
  const end = /[[{]/.test(script[start] ?? '') ? endOfLiteral(script, start) : -1;
  return end < 0 ? undefined : parseLooseJson(script.slice(start, end));
}

export interface Visit {
  node: JsonObject;
  /** The key under which the object, or the array that holds it, stands. */
  key: string;
  parent: Visit | null;
  /** Whether a key on the way here matched the `aside` pattern. */
  isAside: boolean;
}

/** Every object under `root` once, outermost first and without recursion. */
export function objectsIn(root: unknown, aside?: RegExp): Visit[] {
  const visits: Visit[] = [];
  const seen = new Set<unknown>();
  const queue: { value: unknown; key: string; parent: Visit | null }[] = [
    { value: root, key: '', parent: null },
  ];
  for (const { value, key, parent } of queue) {
    if (typeof value !== 'object' || value === null || seen.has(value)) continue;
    seen.add(value);
    if (Array.isArray(value)) {
      for (const item of value) if (typeof item === 'object') queue.push({ value: item, key, parent });
      continue;
    }
    const node = value as JsonObject;
    const visit = { node, key, parent, isAside: !!(parent?.isAside || aside?.test(key)) };
    visits.push(visit);
    for (const name in node) {
      const member = node[name];
      if (typeof member === 'object' && member) queue.push({ value: member, key: name, parent: visit });
    }
  }
  return visits;
}
