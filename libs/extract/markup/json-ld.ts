import type { Page } from '../page/page.js';
import { parseLooseJson } from './json.js';
import type { SchemaDocument } from './schema.js';

export function jsonLdDocuments(page: Page): SchemaDocument[] {
  return page.scripts
    .filter(
      ({ element, text }) => /ld\+json/i.test(element.attribs.type ?? '') && /offer|product/i.test(text),
    )
    .map(({ element, text }) => ({
      source: 'json-ld',
      span: element.source,
      root: parseLooseJson(unwrap(text)),
    }));
}

/** Drops CDATA and comment wrappers, and undoes the escaping of a template that took the JSON for HTML. */
function unwrap(script: string): string {
  const text = script.replace(/<!\[CDATA\[|\]\]>/g, '');
  const json = text.slice(text.search(/[[{]/), Math.max(text.lastIndexOf('}'), text.lastIndexOf(']')) + 1);
  return json.includes('"') ? json : json.replace(/&quot;|&#0?34;/g, '"');
}
