import { asList, type Element, isObject, type JsonObject, objectsIn, type Span } from '#reading/page';
import type { DeclaredProduct } from './product.js';
import { identity, ownProperty, type Read, typesOf } from './properties.js';
import { offersOf, productOffers, type Setting } from './schema-offers.js';

/** A schema.org item in the shape of JSON-LD, whichever syntax it was written in. */
export interface SchemaDocument {
  source: string;
  span: Span;
  root: unknown;
  elements?: Map<JsonObject, Element>;
}

const PRODUCT_TYPE = /product(?:group|model)?$|^(?:vehicle|car|book)$/;
const LISTED_UNDER =
  /^(?:itemListElement|isRelatedTo|isSimilarTo|isAccessoryOrSparePartFor|isConsumableFor|addOn|hasOfferCatalog|makesOffer|includesObject|hasPart)$/i;
const NOT_THE_SUBJECT = /^(?:hasVariant|isVariantOf|itemReviewed|model)$/i;
const MAX_VARIANTS = 1000;
// References let a few objects stand for billions. Markup that takes more reading than this is ignored.
const MAX_VALUES_READ = 200_000;

export function readSchema(documents: SchemaDocument[], setting: Setting): DeclaredProduct[] {
  const visited = documents.map((document) => ({ document, visits: objectsIn(document.root, LISTED_UNDER) }));
  const byId = new Map<unknown, JsonObject>();
  for (const { node } of visited.flatMap(({ visits }) => visits)) {
    if (node['@id'] && Object.keys(node).length > Object.keys(byId.get(node['@id']) ?? {}).length) {
      byId.set(node['@id'], node);
    }
  }
  let valuesLeft = MAX_VALUES_READ;
  const read: Read = (node, property) => {
    const own = valuesLeft < 0 ? undefined : ownProperty(node, property);
    if (own === undefined) return [];
    const values = asList(own).slice(0, MAX_VARIANTS).flat();
    valuesLeft -= values.length;
    return values.map(
      (value) => (isObject(value) && Object.keys(value).length <= 2 && byId.get(value['@id'])) || value,
    );
  };

  const products = visited.flatMap(({ document: { source, span, elements }, visits }) =>
    visits.flatMap(({ node, key, parent, isAside }): DeclaredProduct[] => {
      const types = typesOf(node);
      const isLoneOffer =
        types.some((type) => type.endsWith('offer')) && !/^offers?$/i.test(key) && !parent?.parent;
      const sells = types.some((type) => PRODUCT_TYPE.test(type)) || read(node, 'offers').length > 0;
      if (NOT_THE_SUBJECT.test(key) || /^offers?$/i.test(key) || !(sells || isLoneOffer)) return [];
      const subject = (isLoneOffer && read(node, 'itemOffered').find(isObject)) || node;
      const element = elements?.get(node);
      const offers = isLoneOffer ? offersOf(node, read, setting) : productOffers(node, read, setting);
      return [
        {
          source,
          span: element?.source ?? span,
          element,
          isListed: isAside,
          ...identity(subject, read),
          offers,
        },
      ];
    }),
  );
  return valuesLeft < 0 ? [] : products;
}
