import type { Availability, Condition } from '#reading/model';
import type { Element, Span } from '#reading/page';

/**
 * What sets a declared price apart from the one an ordinary buyer pays. `stale` is past its `priceValidUntil`,
 * which many shops never renew.
 */
export type Terms =
  'list' | 'member' | 'used' | 'unit' | 'bulk' | 'instalment' | 'net' | 'out-of-date' | 'stale';

export interface DeclaredOffer {
  amount: string | null;
  /** The top of a range, if `amount` is only its bottom. */
  highAmount?: string | null;
  regularAmount?: string | null;
  currency?: string | null;
  terms?: Terms | null;
  availability?: Availability | null;
  name?: string | null;
  sku?: string | null;
  gtin?: string | null;
  image?: string | null;
  url?: string | null;
  model?: string | null;
  condition?: Condition | null;
  taxIncluded?: boolean | null;
  quantity?: number | null;
  /** Each charge that it gives for delivery. */
  shipping?: string[];
  seller?: string | null;
  /** Ids and option values by which a URL or a form can name this variant. */
  keys?: string[];
  /** The source itself says that this variant is the selected one. */
  isSelected?: boolean;
}

/** A product as structured data or embedded state describes it. */
export interface DeclaredProduct {
  source: string;
  span: Span;
  offers: DeclaredOffer[];
  name?: string | null;
  sku?: string | null;
  gtin?: string | null;
  image?: string | null;
  url?: string | null;
  brand?: string | null;
  model?: string | null;
  condition?: Condition | null;
  /** It stands in a list or among another product's relations. */
  isListed?: boolean;
  /** The element that carries it, for microdata and RDFa. */
  element?: Element | undefined;
}

const AVAILABILITIES: [RegExp, Availability][] = [
  [/outofstock|soldout|discontinued|^oos$|notavailable|unavailable|notinstock|nostock/, 'OutOfStock'],
  [/preorder|presale/, 'PreOrder'],
  [/backorder|madetoorder|availablefororder/, 'BackOrder'],
  [/instock|limitedavailability|onlineonly|instoreonly|lowstock|^available$/, 'InStock'],
];

export function availabilityOf(written: string | null | undefined): Availability | null {
  const word = written?.toLowerCase().replace(/[^a-z]/g, '') ?? '';
  return AVAILABILITIES.find(([pattern]) => pattern.test(word))?.[1] ?? null;
}

export function conditionOf(written: string | null | undefined): Condition | null {
  if (/refurb/i.test(written ?? '')) return 'refurbished';
  if (/used|damaged/i.test(written ?? '')) return 'used';
  return /new/i.test(written ?? '') ? 'new' : null;
}
