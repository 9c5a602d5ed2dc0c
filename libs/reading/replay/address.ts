import type { DataRequest } from './data.js';

/** The parts of a page's address that a script may put in a request, each under the name of its place. */
export function partsOf(pageUrl: string): Map<string, string> {
  const { pathname, searchParams, hash } = new URL(pageUrl);
  const pieces = (name: string, text: string): [string, string][] => {
    const bare = text.replace(/\.[a-z]{3,4}$/, '');
    const codes = bare.split(/[^a-z\d]+/i).filter((piece) => /\d/.test(piece));
    return [
      [name, bare],
      [`${name}-first`, codes[0] ?? ''],
      [`${name}-last`, codes.at(-1) ?? ''],
    ];
  };
  const segments = (name: string, path: string) =>
    path.split('/').flatMap((segment, at) => (segment ? pieces(`${name}${at}`, segment) : []));
  return new Map([
    ...segments('path', pathname),
    ...segments('hash', hash.slice(1)),
    ...[...searchParams].map(([name, value]): [string, string] => [`query-${name}`, value]),
  ]);
}

// Whatever else a part holds could end the JSON string or the query that it is put in.
const isPlain = (part: string) => /^[\w.%~-]+$/.test(part);

function mapTexts({ url, headers, body }: DataRequest, change: (text: string) => string): DataRequest {
  const { origin } = new URL(url);
  const { referer, ...others } = headers;
  return {
    url: origin + change(url.slice(origin.length)),
    headers: others,
    ...(body !== undefined && { body: change(body) }),
  };
}

/** A request with `{{name}}` wherever it has a part of its page's address. */
export function templateOf(request: DataRequest, pageUrl: string): DataRequest {
  // Of places with the same part, the last is taken: a title in an address may hold numbers before the code.
  const names = new Map(
    [...partsOf(pageUrl)].flatMap(([name, part]) => (isPlain(part) ? [[part, name]] : [])),
  );
  const parts = [...names.keys()]
    .sort((a, b) => b.length - a.length)
    .map((part) => part.replaceAll('.', '\\.'));
  const anyPart = new RegExp(
    `(?<=^|[^a-z\\d]|%[\\dA-F]{2})(?:${parts.join('|') || '(?!)'})(?![a-z\\d])`,
    'gi',
  );
  return mapTexts(request, (text) =>
    text.replace(anyPart, (part) => (names.has(part) ? `{{${names.get(part)}}}` : part)),
  );
}

/** The request of another page. Null if its address lacks a part. */
export function filled(template: DataRequest, pageUrl: string): DataRequest | null {
  const parts = partsOf(pageUrl);
  let isWhole = true;
  const request = mapTexts(template, (text) =>
    text.replace(/\{\{((?:path|hash|query)[^{}]+)\}\}/g, (_, name: string) => {
      const part = parts.get(name) ?? '';
      isWhole &&= isPlain(part);
      return part;
    }),
  );
  return isWhole ? { ...request, headers: { ...request.headers, referer: pageUrl } } : null;
}
