import { memoized, once } from '#base/memo';
import {
  asList,
  isObject,
  type JsonObject,
  likenessTo,
  objectsIn,
  stateDocuments,
  type Visit,
} from '#reading/page';
import { availabilityOf, type DeclaredOffer, type DeclaredProduct } from '../markup/product.js';
import { PLATFORMS } from '../platforms/platforms.js';
import { availabilityOfFlag, fromMinorUnits, textsOf } from '../platforms/values.js';
import type { Scene } from '../scene.js';
import {
  type Members,
  mayCountCents,
  membersOf,
  memberText,
  NAME_KEY,
  priceIn,
  type StatePrice,
} from './prices.js';

const ASIDE_KEY =
  /relat|recomm|similar|up_?sell|cross_?sell|accessor|recent|suggest|impression|cart|basket|shipping|deliver|warrant|addon|bundle|promotion|alternativ|also/i;
const VARIANTS_KEY = /^(?:variants|variations|skus|items|children|sizes|offers)$/;
const SUBJECT_KEY = /^(?:|data|result|item|(?:current|initial)?_?product(?:_?(?:data|details?|info))?)$/i;
// What a conversion leaves, and no buyer is charged. A float's own error lies further down.
const UNROUNDED = /\.\d{3}(?!0000|9999)\d{4}/;
// State holds many products that nothing marks as asides, so a name must fit closely.
const SAME_NAME = 0.7;
const MAX_VARIANTS = 500;
const MAX_NAMED_OBJECTS = 3000;
const MAX_PRODUCTS = 20;

/** Finds the main product in state of any shape: an object that has a price, and the page's name or address. */
export function readState({ page, title, territory, fragments }: Scene): DeclaredProduct[] {
  const headings = textsOf(
    title?.text ?? page.meta.get('og:title') ?? page.documentTitle.split(/\s[-–|]\s/)[0],
  );
  const pathParts = new Set(
    page.url?.pathname
      .split('/')
      .slice(-3)
      .map((part) => part.replace(/\.\w+$/, '')),
  );
  const likenessOf = memoized(likenessTo(headings));
  const isNameKey = memoized((key: string) => /name$|title$/i.test(key));
  const isResponse = page.elements.length === 1;
  // A normalised cache holds each variant beside its product too.
  const variantsSeen = new Set<JsonObject>();
  let named = 0;
  const products: DeclaredProduct[] = [];
  for (const { root, span } of stateDocuments(page)) {
    const visits = objectsIn(root, ASIDE_KEY);
    const cache = once(() => new Map(visits.map(({ key, node }) => [key, node])));
    const resolve = (value: unknown) =>
      (isObject(value) && cache().get(String(textsOf(value.__ref, value.type === 'id' && value.id)[0]))) ||
      value;
    for (const visit of visits) {
      if (
        visit.isAside ||
        products.length >= MAX_PRODUCTS ||
        !(isResponse || Object.keys(visit.node).some(isNameKey))
      )
        continue;
      if (++named > MAX_NAMED_OBJECTS) break;
      const members = membersOf(visit.node);
      const name = memberText(members, NAME_KEY);
      const isAddressed = members.some(
        ([key, value]) =>
          /^(?:slug|handle|urlkey|sku|(?:product)?id)$/.test(key) &&
          textsOf(value).some((id) => id.length > 3 && pathParts.has(id)),
      );
      const isNamed = !!name && likenessOf(name) >= SAME_NAME;
      if (!(name || isResponse) || !(isNamed || isAddressed || (!title && isSubject(visit, root)))) continue;
      const known = PLATFORMS.flatMap(({ offersIn }) => offersIn?.(visit.node) ?? []);
      if (known.some(({ amount }) => amount)) {
        products.push({ source: 'state', span, name, offers: known });
        continue;
      }
      const priceOf = (node: JsonObject) =>
        priceIn(node, {
          territory,
          currency: memberText(members, /^currency(?:code)?$/)?.match(/^[A-Z]{3}$/)?.[0] ?? null,
          resolve,
        });
      const offersIn = (nodes: JsonObject[]): DeclaredOffer[] => {
        const prices = nodes.map(priceOf);
        const unit = isResponse ? 'units' : unitOf(prices, fragments);
        return nodes.flatMap((node, at) => {
          const price = prices[at];
          if (!price || UNROUNDED.test(price.amount) || (!unit && mayCountCents(price, territory))) return [];
          const amount =
            unit === 'cents' && price.isUnitUnknown ? fromMinorUnits(Number(price.amount)) : price.amount;
          return { amount, currency: price.currency, ...factsOf(node, members) };
        });
      };
      const listed = members
        .filter(([key]) => VARIANTS_KEY.test(key))
        .flatMap(([, value]) => asList(isObject(value) ? (value.nodes ?? value.edges) : value))
        .slice(0, MAX_VARIANTS)
        .map((variant) => resolve(isObject(variant) && variant.node ? variant.node : variant))
        .filter(isObject);
      const variants = offersIn(listed);
      const offers = variants.length > 0 ? variants : offersIn(ownersOf(visit)).slice(0, 1);
      for (const variant of listed) variantsSeen.add(variant);
      const isVariant = (VARIANTS_KEY.test(visit.key) && products.length > 0) || variantsSeen.has(visit.node);
      if (offers.length > 0 && !isVariant)
        products.push({
          source: 'state',
          span,
          name,
          brand: memberText(members, /^(?:brand(?:name)?|vendor)$/),
          offers,
        });
    }
  }
  return products;
}

/** What whole numbers count, if the page shows one of them. */
function unitOf(prices: (StatePrice | null)[], fragments: Scene['fragments']): 'units' | 'cents' | null {
  const shown = new Set(
    fragments.flatMap(({ amount, region }) => (region ? [] : Math.round(100 * Number(amount)))),
  );
  const whole = prices.flatMap((price) => (price?.isUnitUnknown ? Number(price.amount) : []));
  if (whole.some((number) => shown.has(100 * number))) return 'units';
  return whole.some((number) => shown.has(number)) ? 'cents' : null;
}

/** A name may stand in a part of the product, as in `{ item: { description: { title } }, price }`. */
function ownersOf(visit: Visit): JsonObject[] {
  const owners = [visit.node];
  for (let at = visit; at.parent?.node[at.key] === at.node && owners.length < 3; at = at.parent)
    owners.push(at.parent.node);
  return owners;
}

/** Without a title to compare, only an object that stands alone under a key such as `product` will do. */
function isSubject({ key, node, parent }: Visit, root: unknown): boolean {
  return (
    SUBJECT_KEY.test(key) && asList(parent ? parent.node[key] : root).every((sibling) => sibling === node)
  );
}

function factsOf(node: JsonObject, product: Members): Omit<DeclaredOffer, 'amount'> {
  const members = membersOf(node);
  const flag = (key: RegExp) => members.find(([name]) => key.test(name))?.[1];
  const soldOut = flag(/^(?:is)?(?:soldout|outofstock)$/);
  const chosenId = memberText(product, /^(?:selected|default|current)(?:variant|sku)(?:id)?$/);
  const keys = members.flatMap(([key, value]) =>
    /^(?:(?:variant|sku|item)?id|sku|slug|size|colou?r|option\d|title|name|label)$/.test(key)
      ? textsOf(value)
      : [],
  );
  return {
    availability:
      availabilityOfFlag(
        flag(/^(?:is)?(?:instock|available(?:forsale)?|canbuy|buyable|purchasable|orderable)$/) ??
          (typeof soldOut === 'boolean' ? !soldOut : null),
      ) ?? availabilityOf(memberText(members, /^(?:availability|stock)(?:status)?$/)),
    sku: memberText(members, /^sku(?:code)?$/),
    gtin: memberText(members, /^(?:gtin\d*|ean|upc|barcode)$/),
    name: memberText(members, /^(?:size|label)$/) ?? memberText(members, NAME_KEY),
    keys,
    isSelected: flag(/^(?:is)?(?:selected|default)$/) === true || (!!chosenId && keys.includes(chosenId)),
  };
}
