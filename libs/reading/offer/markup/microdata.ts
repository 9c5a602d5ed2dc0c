import { contains, type Element, type JsonObject, type Page, shownText, writtenText } from '#reading/page';
import type { SchemaDocument } from './schema.js';

// RDFa's GoodRelations vocabulary, and schema.org's forerunner, have their own names for the same things.
const SYNONYMS = new Map([
  ['hasCurrencyValue', 'price'],
  ['hasCurrency', 'priceCurrency'],
  ['hasPriceSpecification', 'priceSpecification'],
  ['offerDetails', 'offers'],
]);

/** Microdata and RDFa, rebuilt in the shape of JSON-LD. */
export function microdataDocument(page: Page): SchemaDocument {
  const roots: JsonObject[] = [];
  const elements = new Map<JsonObject, Element>();
  const scopes: { element: Element; node: JsonObject }[] = [];
  // Themes often leave `itemprop="price"` outside any item.
  const loose: JsonObject = { '@type': 'Offer' };

  const isMarked = ['itemscope', 'itemtype', 'typeof', 'itemprop'].some((name) => page.attributeNames.has(name));

  for (const element of isMarked ? page.elements : []) {
    const { attribs } = element;
    const isScope = attribs.itemscope !== undefined || !!attribs.itemtype || !!attribs.typeof;
    const written = attribs.itemprop ?? (scopes.length > 0 ? attribs.property : undefined);
    if (!isScope && !written) continue;
    while (scopes[0] && !contains((scopes.at(-1) ?? scopes[0]).element, element)) scopes.pop();
    const owner = scopes.at(-1)?.node;
    const properties = (written ?? (owner && attribs.rel) ?? '')
      .split(/\s+/)
      .filter((name) => name && !/^(?:og|product|fb|twitter):|^__/.test(name))
      .map((name) => name.replace(/^.*[:/#]/, ''))
      .map((name) => SYNONYMS.get(name) ?? name);

    if (isScope) {
      const node: JsonObject = { '@type': (attribs.itemtype ?? attribs.typeof ?? '').split(/\s+/) };
      elements.set(node, element);
      scopes.push({ element, node });
      if (owner && properties.length > 0) for (const name of properties) add(owner, name, node);
      else roots.push(node);
      continue;
    }
    for (const name of properties) {
      const isOfferPart = /^(?:price|priceCurrency|lowPrice|availability)$/.test(name);
      const isAstray = isOfferPart && (!owner || /WebPage|ItemPage|WebSite/.test(String(owner['@type'])));
      if (isAstray && name === 'price' && !elements.has(loose)) elements.set(loose, element);
      if (isAstray || owner)
        add(isAstray ? loose : (owner as JsonObject), name, propertyValue(page, element, name));
    }
  }
  if (Array.isArray(loose.price) && new Set(loose.price).size === 1) roots.push(loose);
  return { source: 'microdata', span: { start: 0, end: 0 }, root: roots, elements };
}

function add(node: JsonObject, name: string, value: unknown) {
  const values = node[name];
  if (Array.isArray(values)) values.push(value);
  else node[name] = [value];
}

function propertyValue(page: Page, element: Element, property: string): string {
  const { content, href, src, value, resource } = element.attribs;
  const link = property === 'name' || property === 'price' ? undefined : (href ?? src ?? resource);
  return content ?? link ?? value ?? (shownText(page.visible, element) || writtenText(page, element));
}
