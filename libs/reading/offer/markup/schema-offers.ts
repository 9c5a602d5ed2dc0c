import { isCurrencyCode, parseMachineAmount, parseMoney } from '#base/money';
import { fold } from '#base/text';
import { asText, isObject, type JsonObject } from '#reading/page';
import { hintsOf } from '../territory.js';
import { USED } from '../vocabulary/wear.js';
import { availabilityOf, conditionOf, type DeclaredOffer, type Terms } from './product.js';
import { identity, nameOf, type Read, textOf, typesOf } from './properties.js';

/** What a price in markup is read against. */
export interface Setting {
  locale: string | undefined;
  isPast(timeMs: number): boolean;
}

const VARIANT_OPTIONS = ['color', 'size', 'material', 'pattern'];
const PIECES = /^(?:C62|EA|H87)$/;
const PERIODS = /^(?:MON|ANN|WEE|DAY|HUR|month|year|week|day)/i;
const DAY_MS = 86_400_000;

export function productOffers(product: JsonObject, read: Read, setting: Setting): DeclaredOffer[] {
  const offersIn = (node: JsonObject) => {
    const offers = [...read(node, 'offers'), ...read(node, 'offer')].filter(isObject);
    return (offers.length > 0 ? offers : [node]).flatMap((offer) => offersOf(offer, read, setting));
  };
  const ofVariants = [...read(product, 'hasVariant'), ...read(product, 'model')]
    .filter(isObject)
    .flatMap((variant) => {
      const own = identity(variant, read);
      const options = VARIANT_OPTIONS.flatMap((option) => textOf(variant, read, option) ?? []);
      return offersIn(variant).map((offer) => ({
        ...offer,
        name: own.name ?? offer.name ?? (options.join(' / ') || null),
        sku: own.sku ?? offer.sku ?? null,
        gtin: own.gtin ?? offer.gtin ?? null,
        model: own.model ?? offer.model ?? null,
        image: own.image,
        url: offer.url ?? own.url ?? asText(variant['@id']),
        keys: [...options, ...(offer.keys ?? [])],
      }));
    });
  return ofVariants.some(({ amount }) => amount) ? ofVariants : offersIn(product);
}

export function offersOf(offer: JsonObject, read: Read, setting: Setting): DeclaredOffer[] {
  const inner = read(offer, 'offers').filter(isObject);
  const parts = inner.flatMap((part) =>
    pricesOf({ priceCurrency: offer.priceCurrency, ...part }, read, setting),
  );
  return parts.some(({ amount }) => amount) ? parts : pricesOf(offer, read, setting);
}

const isOfType = (node: JsonObject, type: RegExp) => typesOf(node).some((one) => type.test(one));

function pricesOf(offer: JsonObject, read: Read, setting: Setting): DeclaredOffer[] {
  const specified = read(offer, 'priceSpecification').filter(isObject);
  const specifications = specified.filter((one) => !isOfType(one, /chargespecification$/));
  const currencyIn = (node: JsonObject) => {
    const code = textOf(node, read, 'priceCurrency', 'currency')?.toUpperCase();
    return code && isCurrencyCode(code) ? code : null;
  };
  const currency = [offer, ...specifications].map(currencyIn).find(Boolean) ?? null;
  const amountIn = (node: JsonObject, ...properties: string[]) => {
    const hints = hintsOf(setting.locale, currency);
    const [value] = properties.flatMap((property) => read(node, property));
    const number = isObject(value) ? value['@value'] : value;
    // A JSON number has no locale.
    if (typeof number === 'number') return parseMachineAmount(number, hints);
    const written = textOf(node, read, ...properties);
    return written && (parseMachineAmount(written, hints) ?? parseMoney(written, hints)?.amount ?? null);
  };
  const rates = read(offer, 'shippingDetails')
    .filter(isObject)
    .flatMap((details) => read(details, 'shippingRate').filter(isObject));
  const item = read(offer, 'itemOffered').find(isObject);
  const shared = {
    ...identity({ ...item, ...offer }, read),
    availability: availabilityOf(textOf(offer, read, 'availability')),
    seller: nameOf(offer, read, 'seller', 'offeredBy'),
    quantity: piecesIn(offer, read, 'includesObject', 'amountOfThisGood'),
    shipping: [...rates, ...specified.filter((one) => isOfType(one, /^deliverycharge/))]
      .filter((charge) => (currencyIn(charge) ?? currency) === currency)
      .flatMap((charge) => amountIn(charge, 'value', 'price') ?? []),
    keys: queryValues(asText(offer['@id'])),
  };
  const taxed = (node: JsonObject) =>
    /^(?:true|false)$/i.exec(String(read(node, 'valueAddedTaxIncluded')[0]))?.[0];
  const offerTerms = termsOf(offer, read, setting);
  const prices = [offer, ...specifications].flatMap((node) => {
    const exact = amountIn(node, 'price');
    const amount = exact ?? amountIn(node, 'lowPrice', 'minPrice');
    const highAmount = exact ? null : amountIn(node, 'highPrice', 'maxPrice');
    const terms = node === offer ? offerTerms : (termsOf(node, read, setting) ?? offerTerms);
    const same = specifications.filter((one) => (amountIn(one, 'price') ?? amount) === amount);
    const tax = [node, offer, ...same].map(taxed).find(Boolean);
    const taxIncluded = tax ? /true/i.test(tax) : null;
    return amount
      ? [{ ...shared, amount, highAmount, currency: currencyIn(node) ?? currency, terms, taxIncluded }]
      : [];
  });
  const regularAmount = prices.find(({ terms }) => terms === 'list')?.amount ?? null;
  if (prices.length > 0) return prices.map((price) => ({ ...price, regularAmount }));
  return shared.availability ? [{ ...shared, amount: null, currency }] : [];
}

function piecesIn(node: JsonObject, read: Read, property: string, count: string): number | null {
  const [part, other] = read(node, property).filter(isObject);
  const isPieces = part && !other && PIECES.test(textOf(part, read, 'unitCode') ?? 'C62');
  return (isPieces && Number(textOf(part, read, count))) || null;
}

/** An offer's `@id` is often the variant's address. */
function queryValues(id: string | null): string[] {
  return [...new URLSearchParams(/\?([^#]*)/.exec(id ?? '')?.[1]).values()];
}

/** Most dates have no time zone, so each bound is given a day. */
function isOutOfDate(node: JsonObject, read: Read, { isPast }: Setting): boolean {
  const timeOf = (property: string) =>
    Date.parse(/^\d{4}-\d\d-\d\d/.exec(textOf(node, read, property) ?? '')?.[0] ?? '');
  const [fromMs, throughMs] = [timeOf('validFrom'), timeOf('validThrough')];
  return (fromMs > 0 && !isPast(fromMs - DAY_MS)) || (throughMs > 0 && isPast(throughMs + 2 * DAY_MS));
}

function termsOf(node: JsonObject, read: Read, setting: Setting): Terms | null {
  const has = (property: string) => read(node, property).length > 0;
  const quantity = (property: string) => read(node, property).find(isObject);
  const kind = textOf(node, read, 'priceType', 'priceComponentType') ?? '';
  const measure = quantity('referenceQuantity');
  const isPeriodic = [node, measure].some(
    (one) => one && PERIODS.test(textOf(one, read, 'unitCode', 'unitText') ?? ''),
  );
  const isLease =
    /lease|rent/i.test(textOf(node, read, 'businessFunction') ?? '') || isOfType(node, /forlease$/);
  if (isLease || isPeriodic || /installment|subscription|downpayment/i.test(kind) || has('billingDuration'))
    return 'instalment';
  if (/list|strikethrough|msrp|srp|regular|minimumadvertised/i.test(kind)) return 'list';
  if (has('validForMemberTier') || /member|loyalty/i.test(kind)) return 'member';
  if (
    /business|reseller/i.test(read(node, 'eligibleCustomerType').join()) &&
    read(node, 'eligibleCustomerType').length === 1
  )
    return 'net';
  if (isOutOfDate(node, read, setting)) return 'out-of-date';
  if ((conditionOf(textOf(node, read, 'itemCondition')) ?? 'new') !== 'new') return 'used';
  if (USED.starting.test(fold(textOf(node, read, 'name')?.slice(0, 40) ?? ''))) return 'used';
  if (Number(quantity('eligibleQuantity')?.minValue) > 1) return 'bulk';
  if (measure?.unitCode && !PIECES.test(String(measure.unitCode))) return 'unit';
  const lastDayMs = Date.parse(textOf(node, read, 'priceValidUntil') ?? '');
  if (lastDayMs > 0 && setting.isPast(lastDayMs + 2 * DAY_MS)) return 'stale';
  return read(node, 'valueAddedTaxIncluded').some((value) => /^false$/i.test(String(value))) ? 'net' : null;
}
