import { decodeHTML } from 'entities';
import {
  asList,
  type DeclaredProduct,
  isObject,
  type JsonObject,
  jsonLdDocuments,
  membersOf,
  memberText,
  objectsIn,
  priceIn,
  type Scene,
  stateDocuments,
} from '#extract';
import { normalizeAmount } from '#money';
import { type Item, MAX_ITEMS, MAX_TITLE_CHARS } from './item.js';
import { resolverOf } from './links.js';

const ASIDE_KEY =
  /relat|recomm|similar|up_?sell|cross_?sell|recent|suggest|cart|basket|menu|navigation|carousel|slider|banner|sponsor|^ads$|facet|filter|variant|trending|featured/i;
const NAME_KEY = /^(?:product|item|display|goods)?(?:name|title)$/;
const URL_KEY = /^(?:product|pdp|detail|canonical|seo|item)?(?:url|uri|link|href|path)$/;
const IMAGE_KEY = /^(?:main|featured|product|primary)?(?:image|img|thumbnail)(?:url|src)?$/;
// In these currencies a whole number of four digits or more is as likely to count cents.
const CENT_COUNTED = /^(?:USD|EUR|GBP|CAD|AUD|NZD|CHF|SGD)$/;

type Written = { [Field in keyof Omit<Item, 'parts'>]: string | null | undefined } & {
  brand?: string | null;
};

function itemOf(
  scene: Scene,
  { title, price, currency = null, url, image, gtin = null, sku = null, brand }: Written,
): Item {
  const resolve = resolverOf(scene.page);
  return {
    title: title ? decodeHTML(title).slice(0, MAX_TITLE_CHARS) : null,
    price: price && Number(price) > 0 ? normalizeAmount(price, currency) : null,
    currency,
    url: resolve(url)?.href ?? null,
    image: resolve(image)?.href ?? null,
    gtin,
    sku,
    parts: brand ? [{ name: 'brand', text: brand }] : [],
  };
}

function ofProduct({ name, url, image, gtin, sku, offers }: DeclaredProduct): Written {
  const offer =
    offers.find(({ amount, terms }) => amount && !terms) ?? offers.find(({ terms }) => terms === 'used');
  return {
    title: name,
    url: url ?? offers[0]?.url,
    image,
    gtin,
    sku,
    price: offer?.amount,
    currency: offer?.currency,
  };
}

/** The products of an `ItemList`, or of a page that declares several. */
function fromMarkup({ page, declared }: Scene): Written[] {
  const products = declared.filter(({ source, name }) => source === 'json-ld' && name);
  const inLists = jsonLdDocuments(page)
    .flatMap(({ root }) => objectsIn(root, /^is(?:Related|Similar|Accessory)/))
    .some(({ node, isAside }) => !isAside && /ItemList|OfferCatalog/.test(String(node['@type'])));
  const listed = products.filter(({ isListed }) => !!isListed === inLists);
  const hasMainProduct =
    inLists &&
    products.some(
      ({ isListed, offers }) => !isListed && offers.some(({ amount, highAmount }) => amount && !highAmount),
    );
  return hasMainProduct || (!inLists && listed.length < 3) ? [] : listed.map(ofProduct);
}

/** The longest array, in state of any shape, whose members have a name and a price. */
function fromState({ page, market }: Scene): Written[] {
  function written(member: JsonObject): Written | [] {
    const node = [member.node, member.product, member.item, member._source].find(isObject) ?? member;
    const members = membersOf(node);
    const title = memberText(members, NAME_KEY);
    const price = title && priceIn(node, { market, currency: null, resolve: (value) => value });
    if (!price) return [];
    const currency = price.currency ?? market.currencies[0];
    const isDoubtful =
      price.isUnitUnknown && Number(price.amount) >= 1000 && CENT_COUNTED.test(currency ?? 'USD');
    const handle = memberText(members, /^handle$/);
    return {
      title,
      price: isDoubtful ? null : price.amount,
      currency,
      url: memberText(members, URL_KEY) ?? (handle && `/products/${handle}`),
      image: memberText(members, IMAGE_KEY),
      gtin: memberText(members, /^(?:gtin\d*|ean|upc|barcode)$/),
      sku: memberText(members, /^(?:sku|mpn)$/),
      brand: memberText(members, /^(?:brand(?:name)?|vendor|manufacturer)$/),
    };
  }
  const arrays = stateDocuments(page).flatMap(({ root }) => [
    asList(root),
    ...objectsIn(root, ASIDE_KEY)
      .filter(({ isAside }) => !isAside)
      .flatMap(({ node }) =>
        Object.entries(node).flatMap(([key, value]) =>
          Array.isArray(value) && !ASIDE_KEY.test(key) ? [value] : [],
        ),
      ),
  ]);
  return arrays
    .map((array) => array.slice(0, MAX_ITEMS).filter(isObject).flatMap(written))
    .filter((items) => items.some(({ url }) => url))
    .reduce((longest, items) => (items.length > longest.length ? items : longest), []);
}

/** The list as the page's data has it. State is costly to read, and is only `needed` where nothing is shown. */
export function declaredItems(scene: Scene, needsState: boolean): Item[] {
  const marked = fromMarkup(scene);
  const all = marked.length === 0 && needsState ? fromState(scene) : marked;
  return all.slice(0, MAX_ITEMS).map((one) => itemOf(scene, one));
}
