import iconv from 'iconv-lite';
import { withoutQuery } from '#base/urls';
import type { Form, FormField } from '#reading/rules';

/** Stands for the keywords in a `SearchAction` or OpenSearch address. */
export const TERMS = '{searchTerms}';

export interface SearchRequest {
  url: string;
  /** URL-encoded; null for a GET. */
  body: string | null;
}

export type Pair = [name: string, value: string];

/** What a browser would send for fields that nobody has touched. */
export function untouched(fields: FormField[]): Pair[] {
  return fields.flatMap(({ name, kind, value, options }): Pair[] =>
    kind === 'one' || kind === 'many'
      ? options.filter(({ selected }) => selected).map((option) => [name, option.value])
      : [[name, value]],
  );
}

export const supportsCharset = (name: string): boolean => iconv.encodingExists(name);

function encoded(text: string, charset: string): string {
  const bytes = [...iconv.encode(text, charset)];
  return bytes
    .map((byte) =>
      /[\w.*-]/.test(String.fromCharCode(byte))
        ? String.fromCharCode(byte)
        : `%${byte.toString(16).toUpperCase().padStart(2, '0')}`,
    )
    .join('');
}

export function requestOf({ action, method, charset }: Form, pairs: Pair[], keywords = ''): SearchRequest {
  if (action.includes(TERMS))
    return { url: action.replaceAll(TERMS, encoded(keywords, charset)), body: null };
  const query = pairs
    .map((pair) => pair.map((text) => encoded(text, charset).replaceAll('%20', '+')).join('='))
    .join('&');
  const url = action.replace(/#.*/, '');
  return method === 'POST' ? { url, body: query } : { url: `${withoutQuery(url)}?${query}`, body: null };
}
