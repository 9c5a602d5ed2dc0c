import { type Page, parseJson, parseLooseJson } from '#reading/page';
import type { SchemaDocument } from './schema.js';

const MARKER = /offer|product|"ItemList"/i;

export function jsonLdDocuments(page: Page): SchemaDocument[] {
  return page.source
    .scriptsWith(MARKER, ({ attribs }) => /ld\+json/i.test(attribs.type ?? ''))
    .map(({ element, text }) => ({
      source: 'json-ld',
      span: element.source,
      root: parseJsonLd(unwrap(text)),
    }));
}

/** Drops CDATA and comment wrappers, and undoes the escaping of a template that took the JSON for HTML. */
function unwrap(script: string): string {
  const text = script.replace(/<!\[CDATA\[|\]\]>/g, '');
  const json = text.slice(text.search(/[[{]/), Math.max(text.lastIndexOf('}'), text.lastIndexOf(']')) + 1);
  return json.includes('"') ? json : json.replace(/&quot;|&#0?34;/g, '"');
}

// Free text, up to the next key. Templates write it without escaping its quotes.
const PROSE = /"(?:description|reviewBody)"\s*:\s*".{0,5000}?"(?=\s*(?:,\s*"[@\w]+"\s*:|,?\s*\}))/gs;
const MAX_MENDED_CHARS = 200_000;

function parseJsonLd(json: string): unknown {
  const strict = parseJson(json);
  if (strict !== undefined || json.length > MAX_MENDED_CHARS) return strict;
  return parseLooseJson(`[${json.replace(PROSE, '"description":""').replace(/\}\s*;?\s*\{/g, '},{')}]`);
}
