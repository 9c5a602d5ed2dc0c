import { decodeHTML } from 'entities';
import { normalizeAmount } from '#base/money';
import { type DeclaredProduct, jsonLdDocuments, membersOf, memberText, type Scene } from '#reading/offer';
import { asList, isObject, type JsonObject, objectsIn } from '#reading/page';
import { type Item, MAX_ITEMS, MAX_TITLE_CHARS, type Written } from './item.js';
import { resolverOf } from './links.js';
import { listInState } from './state.js';

// Tuned on the corpus's listings.
const MIN_LOOSE_PRODUCTS = 3;

function itemOf(
  resolve: ReturnType<typeof resolverOf>,
  { title, price, currency = null, url, image, gtin = null, sku = null, brand }: Written,
): Item {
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

/** The entries of an `ItemList` that only names its pages. */
function entriesOf(list: JsonObject): Written[] {
  return asList(list.itemListElement)
    .filter((entry) => isObject(entry) && entry['@type'] === 'ListItem' && !entry.item)
    .map((entry) => membersOf(entry as JsonObject))
    .map((members) => ({
      title: memberText(members, /^name$/),
      url: memberText(members, /^url$/),
      image: memberText(members, /^image$/),
    }))
    .filter(({ title, url }) => title && url);
}

function itemListsOf({ page }: Scene): JsonObject[] {
  return jsonLdDocuments(page)
    .flatMap(({ root }) => objectsIn(root, /^is(?:Related|Similar|Accessory)/))
    .filter(
      ({ node, isAside }) =>
        !isAside &&
        asList(node['@type']).some((type) => typeof type === 'string' && /ItemList|OfferCatalog/.test(type)),
    )
    .map(({ node }) => node);
}

/** The products of an `ItemList`, or of a page that declares several. */
function listInMarkup({ declared }: Scene, hasList: boolean): Written[] {
  const products = declared.filter(({ source, name }) => source === 'json-ld' && name);
  const loose = products.filter(({ isListed }) => !isListed);
  if (!hasList) return loose.length < MIN_LOOSE_PRODUCTS ? [] : loose.map(ofProduct);
  const hasMainProduct = loose.some(({ offers }) =>
    offers.some(({ amount, highAmount }) => amount && !highAmount),
  );
  return hasMainProduct ? [] : products.filter(({ isListed }) => isListed).map(ofProduct);
}

/** The list as the page's data has it. State is costly to read, so it is read only where little is shown. */
export function declaredItems(scene: Scene, needsState: boolean): Item[] {
  const lists = itemListsOf(scene);
  const marked = listInMarkup(scene, lists.length > 0);
  const stated = needsState && !marked.some(({ price }) => price) ? listInState(scene) : [];
  const all = [stated, marked].find((some) => some.length > 0) ?? lists.flatMap(entriesOf);
  const resolve = resolverOf(scene.page);
  return all.slice(0, MAX_ITEMS).map((one) => itemOf(resolve, one));
}
