import { asList, asText, isObject, type JsonObject } from '#reading/page';
import { conditionOf } from './product.js';

/** A property's values, with references followed. */
export type Read = (node: JsonObject, property: string) => unknown[];

/** Shops write `Price`, `price` and `schema:price` alike. */
export function ownProperty(node: JsonObject, property: string): unknown {
  if (node[property] !== undefined) return node[property];
  const wanted = property.toLowerCase();
  for (const key in node) {
    // Few keys end in the same letter, which is cheap to see.
    const mayFit = (key.charCodeAt(key.length - 1) | 32) === (wanted.charCodeAt(wanted.length - 1) | 32);
    if (mayFit && lastPart(key) === wanted) return node[key];
  }
  return undefined;
}

function lastPart(name: string): string {
  return name
    .slice(Math.max(name.lastIndexOf('/'), name.lastIndexOf(':'), name.lastIndexOf('#')) + 1)
    .toLowerCase();
}

export function typesOf(node: JsonObject): string[] {
  return asList(node['@type']).flatMap((type) => (typeof type === 'string' ? lastPart(type.trim()) : []));
}

export function textOf(node: JsonObject, read: Read, ...properties: string[]): string | null {
  for (const value of properties.flatMap((property) => read(node, property))) {
    const text = asText(
      isObject(value)
        ? (value['@value'] ?? value.url ?? value.contentUrl ?? value.name ?? value['@id'])
        : value,
    );
    if (text) return text;
  }
  return null;
}

/** The name of a brand or a seller, which may be an item of its own. */
export function nameOf(node: JsonObject, read: Read, ...properties: string[]): string | null {
  const names = properties
    .flatMap((property) => read(node, property))
    .map((value) => (isObject(value) ? textOf(value, read, 'name', '@value') : asText(value)));
  return names.find(Boolean) ?? null;
}

export function identity(node: JsonObject, read: Read) {
  return {
    name: textOf(node, read, 'name'),
    sku: textOf(node, read, 'sku', 'productID')?.replace(/^sku:/i, '') ?? null,
    gtin: textOf(node, read, 'gtin', 'gtin13', 'gtin14', 'gtin12', 'gtin8', 'ean', 'isbn'),
    brand: nameOf(node, read, 'brand', 'manufacturer'),
    model: textOf(node, read, 'mpn') ?? asText(read(node, 'model')[0]),
    condition: conditionOf(textOf(node, read, 'itemCondition')),
    image: textOf(node, read, 'image'),
    url: textOf(node, read, 'url'),
  };
}
