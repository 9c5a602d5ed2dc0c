import { type Element, openingTag, type Span } from './element.js';
import { endOfLiteral, isObject, type JsonObject, parseLooseJson } from './json.js';
import type { Page } from './page.js';

/** Data that a page embeds for its own scripts. */
export interface StateDocument {
  root: unknown;
  span: Span;
}

const MENTIONS_PRICE = /price/i;
const LITERAL_START = /(?:[=(,:]|return)\s{0,20}(?=\{\s{0,200}["'\w]|\[\s{0,200}\{)/g;
const PARSED_STRING_START = /JSON\.parse\(\s{0,20}(?=["'])/g;
const FLIGHT_MARKER = /^.{0,24}__next_f\.push\(\[1/s;
const FLIGHT_CHUNK = /__next_f\.push\(\[1,\s*(".*")\]\)/s;
const ROW_START = /\w{0,10}:(?:T([\da-f]{1,7}),)?/y;
// These bound the work on a page that is mostly program code.
const MAX_LITERALS_IN_A_SCRIPT = 30;
const MAX_DOCUMENTS = 60;

/** JSON scripts, literals in other scripts, JSON in attributes, and the payloads of Next.js and Nuxt. */
export function stateDocuments(page: Page): StateDocument[] {
  const documents: StateDocument[] = [...flightRows(page)];
  const isUnread = ({ attribs, parent }: Element) => !(attribs.type?.includes('ld+json') && parent);
  for (const { element, text } of page.source.scriptsWith(MENTIONS_PRICE, isUnread)) {
    const { type = '', id } = element.attribs;
    if (documents.length >= MAX_DOCUMENTS || text.includes('__next_f')) continue;
    const roots = type.includes('json')
      ? [parseLooseJson(text.replace(/^\s*<!--|-->$/g, ''))]
      : [...literalsIn(text, PARSED_STRING_START), ...literalsIn(inlineArguments(text), LITERAL_START)];
    const isFlattened = id === '__NUXT_DATA__' || 'data-nuxt-data' in element.attribs;
    for (const root of roots)
      documents.push({ root: isFlattened ? unflatten(root) : root, span: element.source });
  }
  for (const { element, text } of page.priceData) {
    if (documents.length < MAX_DOCUMENTS)
      documents.push({ root: parseLooseJson(text), span: openingTag(element) });
  }
  return documents;
}

function literalsIn(script: string, opening: RegExp): unknown[] {
  const literals: unknown[] = [];
  const starts = new RegExp(opening);
  for (let tries = 0; tries < MAX_LITERALS_IN_A_SCRIPT && starts.test(script); tries++) {
    const start = starts.lastIndex;
    const end = endOfLiteral(script, start);
    if (end < 0) break;
    const written = script.slice(start, end);
    const value = MENTIONS_PRICE.test(written) ? parseLooseJson(written) : undefined;
    literals.push(typeof value === 'string' ? parseLooseJson(value) : value);
    starts.lastIndex = end;
  }
  return literals.filter(Boolean);
}

/** Next.js streams rows such as `5:["$","div",…]` in string chunks that may end anywhere. */
function flightRows(page: Page): StateDocument[] {
  const scripts = page.source.scriptsWith(FLIGHT_MARKER);
  const stream = scripts.map(({ text }) => parseLooseJson(FLIGHT_CHUNK.exec(text)?.[1] ?? '""')).join('');
  const span = { start: scripts[0]?.element.source.start ?? 0, end: scripts.at(-1)?.element.source.end ?? 0 };
  return rowsOf(stream)
    .filter((row) => /^[[{]/.test(row) && MENTIONS_PRICE.test(row))
    .slice(0, MAX_DOCUMENTS)
    .map((row) => ({ root: parseLooseJson(row), span }));
}

/** A row ends with its line, but one of text, as in `5:T1a,…`, after that many bytes. */
function rowsOf(stream: string): string[] {
  const rows: string[] = [];
  for (let at = 0; at < stream.length; ) {
    ROW_START.lastIndex = at;
    const [opening = '', hexBytes] = ROW_START.exec(stream) ?? [];
    const start = at + opening.length;
    const bytes = Number.parseInt(hexBytes ?? '0', 16);
    const lineEnd = hexBytes ? start : stream.indexOf('\n', start);
    const row = hexBytes
      ? Buffer.from(stream.slice(start, start + bytes)).toString('utf8', 0, bytes)
      : stream.slice(start, lineEnd < 0 ? undefined : lineEnd);
    rows.push(row);
    at = start + row.length + (hexBytes ? 0 : 1);
  }
  return rows;
}

/** Nuxt 3 writes one flat array, in which every member of an object or a list is an index. */
function unflatten(flat: unknown): unknown {
  if (!Array.isArray(flat)) return flat;
  const isWrapper = (value: unknown): value is [string, number] =>
    Array.isArray(value) && typeof value[0] === 'string';
  const built = flat.map((value) => (Array.isArray(value) ? [] : isObject(value) ? {} : value));
  const at = (index: unknown) => {
    const value = flat[Number(index)];
    return built[Number(isWrapper(value) ? value[1] : index)];
  };
  flat.forEach((value, index) => {
    if (typeof value !== 'object' || value === null) return;
    for (const [key, member] of Object.entries(value)) {
      if (key !== '__proto__') (built[index] as JsonObject)[key] = at(member);
    }
  });
  return built[0];
}

const NUXT_CALL = /__NUXT__\s?=\s?\(function\(([\w$,]*)\)\{/;
const STRING_OR_NAME = /"[^"\\]*(?:\\.[^"\\]*)*"|[A-Za-z_$][\w$]*:?/g;

/** Nuxt 2 passes repeated values as a function's arguments. This writes them back and quotes the keys; nothing is run. */
function inlineArguments(script: string): string {
  const call = NUXT_CALL.exec(script.slice(0, 20_000));
  const bodyEnd = call ? endOfLiteral(script, call.index + call[0].length - 1) : -1;
  if (!call || bodyEnd < 0) return script;
  const list = script.slice(script.indexOf('(', bodyEnd) + 1, script.lastIndexOf(')')).trim();
  const asJson = (code: string, lookUp: (name: string) => unknown) =>
    code.replace(/void 0|Array\(\d+\)/g, 'null').replace(STRING_OR_NAME, (token) => {
      if (token.startsWith('"') || /^(?:true|false|null|return)$/.test(token)) return token;
      return token.endsWith(':') ? `"${token.slice(0, -1)}":` : JSON.stringify(lookUp(token) ?? null);
    });
  const values = parseLooseJson(`[${asJson(list.replace(/\)$/, ''), () => null)}]`);
  const byName = new Map(
    call[1]?.split(',').map((name, at) => {
      const value = Array.isArray(values) ? values[at] : null;
      return [name, JSON.stringify(value ?? null).length <= MAX_ARGUMENT_CHARS ? value : null];
    }),
  );
  return asJson(script.slice(call.index + call[0].length, bodyEnd - 1), (name) => byName.get(name));
}

// Names and prices are short; writing back longer values could multiply the script's size.
const MAX_ARGUMENT_CHARS = 150;
