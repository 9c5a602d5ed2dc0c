import {
  mayCountCents,
  membersOf,
  memberText,
  NAME_KEY,
  priceIn,
  type Scene,
  type Territory,
} from '#reading/offer';
import { asList, isObject, type JsonObject, objectsIn, stateDocuments } from '#reading/page';
import { MAX_ITEMS, type Written } from './item.js';

const ASIDE_KEY =
  /relat|recomm|similar|up_?sell|cross_?sell|recent|suggest|cart|basket|menu|navigation|carousel|slider|banner|sponsor|^ads$|facet|filter|variant|trending|featured|shipping|delivery/i;
const WRAPPER_KEY = /^(?:node|products?|item|source|attributes|data)$/;
const TEXTS_KEY = /^(?:copy|content|info|details|description)$/;
const URL_KEY = /^(?:product|pdp|detail|canonical|seo|item|store)?(?:page)?(?:url|uri|link|href|path)$/;
const SLUG_KEY = /^(?:slug|urlkey|urlslug)$/;
const IMAGE_KEY = /^(?:main|featured|product|primary)?(?:images?|img|thumbnail)(?:url|src)?$/;

/** The objects under such keys; of a list, the first. */
const objectsAt = (node: JsonObject, key: RegExp) =>
  membersOf(node)
    .flatMap(([name, value]) => (key.test(name) ? asList(value).slice(0, 1) : []))
    .filter(isObject);

/** A text under such a key, or under `innerKey` in an object there. */
function textAt(node: JsonObject, key: RegExp, innerKey: RegExp, outerKey = key): string | null {
  const inner = objectsAt(node, outerKey).map((one) => memberText(membersOf(one), innerKey));
  return memberText(membersOf(node), key) ?? inner.find(Boolean) ?? null;
}

function productIn(node: JsonObject, territory: Territory): (Written & { hasPage: boolean }) | null {
  const title = textAt(node, NAME_KEY, NAME_KEY, TEXTS_KEY);
  const price = title && priceIn(node, { territory, currency: null, resolve: (value) => value });
  if (!price) return null;
  const members = membersOf(node);
  const handle = memberText(members, /^handle$/);
  const url = textAt(node, URL_KEY, URL_KEY) ?? (handle && `/products/${handle}`);
  return {
    title,
    price: mayCountCents(price, territory) ? null : price.amount,
    currency: price.currency ?? territory.currencies[0],
    url,
    // A slug tells a product from a rate or an option, but not where its page is.
    hasPage: !!(url ?? memberText(members, SLUG_KEY)),
    image: textAt(node, IMAGE_KEY, /^(?:url|src)$/),
    gtin: memberText(members, /^(?:gtin\d*|ean|upc|barcode)$/),
    sku: memberText(members, /^(?:sku|mpn)$/),
    brand: textAt(node, /^(?:brand(?:name)?|vendor|manufacturer)$/, /^name$/),
  };
}

/** The arrays in an object, and its own members if they are keyed by id. */
function listsIn(node: JsonObject): unknown[][] {
  const entries = Object.entries(node).filter(([key]) => !ASIDE_KEY.test(key));
  const keyed = entries.filter(([key]) => /\d/.test(key)).map(([, value]) => value);
  return [keyed, ...entries.map(([, value]) => value).filter(Array.isArray)];
}

/** The longest list, in state of any shape, whose members have a name and a price. */
export function listInState({ page, territory }: Scene): Written[] {
  const written = (member: JsonObject) =>
    [...objectsAt(member, WRAPPER_KEY), member]
      .flatMap((node) => productIn(node, territory) ?? [])
      .slice(0, 1);
  return stateDocuments(page)
    .flatMap(({ root }) => [
      asList(root),
      ...objectsIn(root, ASIDE_KEY).flatMap(({ node, isAside }) => (isAside ? [] : listsIn(node))),
    ])
    .map((list) => list.slice(0, MAX_ITEMS).filter(isObject).flatMap(written))
    .filter((items) => items.some(({ hasPage }) => hasPage))
    .reduce((longest, items) => (items.length > longest.length ? items : longest), []);
}
