import { isCurrencyCode, parseMachineAmount, parseMoney } from '#base/money';
import {
  asList,
  asText,
  type Element,
  fold,
  isObject,
  type JsonObject,
  objectsIn,
  type Span,
} from '#reading/page';
import { hintsOf } from '../currency/territory.js';
import { USED } from '../vocabulary/conditions.js';
import { availabilityOf, type DeclaredOffer, type DeclaredProduct, type Terms } from './product.js';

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
const VARIANT_OPTIONS = ['color', 'size', 'material', 'pattern'];
const MAX_VARIANTS = 1000;
// References let a few objects stand for billions. Markup that takes more reading than this is ignored.
const MAX_VALUES_READ = 200_000;

type Read = (node: JsonObject, property: string) => unknown[];

export function readSchema(documents: SchemaDocument[], locale: string | undefined): DeclaredProduct[] {
  const visited = documents.map((document) => ({ document, visits: objectsIn(document.root, LISTED_UNDER) }));
  const byId = new Map<unknown, JsonObject>();
  for (const { node } of visited.flatMap(({ visits }) => visits)) {
    if (node['@id'] && Object.keys(node).length > Object.keys(byId.get(node['@id']) ?? {}).length) {
      byId.set(node['@id'], node);
    }
  }
  let valuesLeft = MAX_VALUES_READ;
  const read: Read = (node, property) => {
    if (valuesLeft < 0) return [];
    const values = asList(ownProperty(node, property)).slice(0, MAX_VARIANTS).flat();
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
      const offers = isLoneOffer ? offersOf(node, read, locale) : productOffers(node, read, locale);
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

/** Shops write `Price`, `price` and `schema:price` alike. */
function ownProperty(node: JsonObject, property: string): unknown {
  if (node[property] !== undefined) return node[property];
  const wanted = property.toLowerCase();
  for (const key in node) {
    if (key.length >= wanted.length && lastPart(key) === wanted) return node[key];
  }
  return undefined;
}

function lastPart(name: string): string {
  return name
    .slice(Math.max(name.lastIndexOf('/'), name.lastIndexOf(':'), name.lastIndexOf('#')) + 1)
    .toLowerCase();
}

function typesOf(node: JsonObject): string[] {
  return asList(node['@type']).flatMap((type) => (typeof type === 'string' ? lastPart(type.trim()) : []));
}

function textOf(node: JsonObject, read: Read, ...properties: string[]): string | null {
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

function identity(node: JsonObject, read: Read) {
  return {
    name: textOf(node, read, 'name'),
    sku: textOf(node, read, 'sku', 'productID')?.replace(/^sku:/i, '') ?? null,
    gtin: textOf(node, read, 'gtin', 'gtin13', 'gtin14', 'gtin12', 'gtin8', 'ean', 'isbn'),
    image: textOf(node, read, 'image'),
    url: textOf(node, read, 'url'),
  };
}

function productOffers(product: JsonObject, read: Read, locale: string | undefined): DeclaredOffer[] {
  const offersIn = (node: JsonObject) => {
    const offers = [...read(node, 'offers'), ...read(node, 'offer')].filter(isObject);
    return (offers.length > 0 ? offers : [node]).flatMap((offer) => offersOf(offer, read, locale));
  };
  const ofVariants = [...read(product, 'hasVariant'), ...read(product, 'model')]
    .filter(isObject)
    .flatMap((variant) => {
      const own = identity(variant, read);
      const options = VARIANT_OPTIONS.flatMap((option) => textOf(variant, read, option) ?? []);
      return offersIn(variant).map((offer) => ({
        ...offer,
        name: own.name ?? offer.name ?? null,
        sku: own.sku ?? offer.sku ?? null,
        gtin: own.gtin ?? offer.gtin ?? null,
        image: own.image,
        url: offer.url ?? own.url ?? asText(variant['@id']),
        keys: [...options, ...(offer.keys ?? [])],
      }));
    });
  return ofVariants.some(({ amount }) => amount) ? ofVariants : offersIn(product);
}

function offersOf(offer: JsonObject, read: Read, locale: string | undefined): DeclaredOffer[] {
  const inner = read(offer, 'offers').filter(isObject);
  const parts = inner.flatMap((part) =>
    pricesOf({ priceCurrency: offer.priceCurrency, ...part }, read, locale),
  );
  return parts.some(({ amount }) => amount) ? parts : pricesOf(offer, read, locale);
}

function pricesOf(offer: JsonObject, read: Read, locale: string | undefined): DeclaredOffer[] {
  const specifications = read(offer, 'priceSpecification').filter(isObject);
  const currencyIn = (node: JsonObject) => {
    const code = textOf(node, read, 'priceCurrency', 'currency')?.toUpperCase();
    return code && isCurrencyCode(code) ? code : null;
  };
  const currency = [offer, ...specifications].map(currencyIn).find(Boolean) ?? null;
  const amountIn = (node: JsonObject, ...properties: string[]) => {
    const written = textOf(node, read, ...properties);
    const hints = hintsOf(locale, currency);
    return written && (parseMachineAmount(written, hints) ?? parseMoney(written, hints)?.amount ?? null);
  };
  const item = read(offer, 'itemOffered').find(isObject);
  const shared = {
    ...identity({ ...item, ...offer }, read),
    availability: availabilityOf(textOf(offer, read, 'availability')),
    keys: queryValues(asText(offer['@id'])),
  };
  const offerTerms = termsOf(offer, read);
  const prices = [offer, ...specifications].flatMap((node) => {
    const exact = amountIn(node, 'price');
    const amount = exact ?? amountIn(node, 'lowPrice', 'minPrice');
    const highAmount = exact ? null : amountIn(node, 'highPrice', 'maxPrice');
    const terms = node === offer ? offerTerms : (termsOf(node, read) ?? offerTerms);
    return amount ? [{ ...shared, amount, highAmount, currency: currencyIn(node) ?? currency, terms }] : [];
  });
  const regularAmount = prices.find(({ terms }) => terms === 'list')?.amount ?? null;
  if (prices.length > 0) return prices.map((price) => ({ ...price, regularAmount }));
  return shared.availability ? [{ ...shared, amount: null, currency }] : [];
}

/** An offer's `@id` is often the variant's address. */
function queryValues(id: string | null): string[] {
  return [...new URLSearchParams(/\?([^#]*)/.exec(id ?? '')?.[1]).values()];
}

function termsOf(node: JsonObject, read: Read): Terms | null {
  const has = (property: string) => read(node, property).length > 0;
  const quantity = (property: string) => read(node, property).find(isObject);
  const kind = textOf(node, read, 'priceType', 'priceComponentType') ?? '';
  if (/used|refurb|damaged/i.test(textOf(node, read, 'itemCondition') ?? '')) return 'used';
  if (USED.starting.test(fold(textOf(node, read, 'name')?.slice(0, 40) ?? ''))) return 'used';
  if (/list|strikethrough|msrp|srp|regular|minimumadvertised/i.test(kind)) return 'list';
  if (has('validForMemberTier') || /member|loyalty/i.test(kind)) return 'member';
  if (/installment|subscription|downpayment/i.test(kind) || has('billingDuration')) return 'instalment';
  if (Number(quantity('eligibleQuantity')?.minValue) > 1) return 'bulk';
  const measure = quantity('referenceQuantity');
  if (measure?.unitCode && !/^(?:C62|EA|H87)$/.test(String(measure.unitCode))) return 'unit';
  return read(node, 'valueAddedTaxIncluded').some((value) => /^false$/i.test(String(value))) ? 'net' : null;
}
