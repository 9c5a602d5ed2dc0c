export const AVAILABILITIES = ['InStock', 'OutOfStock', 'PreOrder', 'BackOrder'] as const;
export type Availability = (typeof AVAILABILITIES)[number];

export const CONDITIONS = ['new', 'used', 'refurbished'] as const;
export type Condition = (typeof CONDITIONS)[number];

export interface Variant {
  name: string | null;
  sku: string | null;
  gtin: string | null;
  /** Only where the page gives the variant a model number. */
  model?: string | undefined;
  price: string | null;
  availability: Availability | null;
}

/** One seller's offer on a marketplace. */
export interface SellerOffer {
  name: string | null;
  price: string;
  shipping: string | null;
  condition: Condition | null;
  availability: Availability | null;
}

/** What a page says about its main product. Unknown values are `null`. */
export interface Offer {
  status: 'ok' | 'no-price' | 'gone' | 'blocked';
  /** A decimal string: what an ordinary buyer pays now for one new unit. */
  price: string | null;
  /** ISO 4217. */
  currency: string | null;
  /** The higher price that the page shows as the former or recommended one. */
  regularPrice: string | null;
  availability: Availability | null;
  title: string | null;
  sku: string | null;
  gtin: string | null;
  image: string | null;
  /** Why the price is a guess, by name. Empty when the reading is sure. */
  doubts: string[];
  condition: Condition | null;
  taxIncluded: boolean | null;
  /** Units in the pack. */
  quantity: number | null;
  /** What it costs to have this one item delivered. */
  shipping: string | null;
  /** The price with a code or voucher that the page offers to everyone. */
  couponPrice: string | null;
  brand: string | null;
  /** The maker's model or part number. */
  model: string | null;
  seller: string | null;
  variants: Variant[];
  sellers: SellerOffer[];
}

/** The fields that are read once the price is decided. */
export type DetailName = Exclude<keyof Offer, 'status' | 'price' | 'doubts'>;

export interface PageOptions {
  /** Where the page was found after redirects, with the fragment: it may name a variant. */
  url?: string | undefined;
  /** The HTTP `Content-Type`, for its charset. */
  contentType?: string | undefined;
  /** The URL before redirects. A product that now leads to the home page is `gone`. */
  requestedUrl?: string | undefined;
  /** When the page was fetched, for prices that its markup dates. The default is now. */
  fetchedAt?: Date | undefined;
  /** The text of the style sheets that the page links to, which may hide or cross out an amount. */
  stylesheets?: string[] | undefined;
}

export interface ExplainedCandidate {
  amount: string;
  currency: string | null;
  /** `visible`, `json-ld`, `microdata`, `meta`, `state`, or a platform's name. */
  source: string;
  /** The words around the amount. */
  text: string;
  verdict: 'chosen' | 'agrees' | 'discarded' | 'outranked';
  rule: string;
  reason: string;
}

export interface ExplainedValue extends Pick<ExplainedCandidate, 'text' | 'verdict' | 'rule' | 'reason'> {
  field: DetailName;
  value: string;
}

export interface Explanation {
  reason: string;
  /** Those for the price. */
  candidates: ExplainedCandidate[];
  /** The candidates for every other field. */
  fields: ExplainedValue[];
}

export const bareExplanation = (reason: string): Explanation => ({ reason, candidates: [], fields: [] });

export type Contender = Pick<ExplainedCandidate, 'amount' | 'currency' | 'source' | 'text'>;

/** How a price stands on its page. */
export interface Footing {
  /** The same for as long as the price and its closest rival stand in the same kinds of place. */
  form: string;
  /** The page's markup or data gives the price too. */
  isDeclared: boolean;
  /** The same for two readings of one page that take the price from one place, whatever it is by then. */
  place?: string | undefined;
  /** The price first, then the amounts that could be it instead. */
  amounts: Contender[];
}

export function emptyOffer(status: Offer['status']): Offer {
  return {
    status,
    price: null,
    currency: null,
    regularPrice: null,
    availability: null,
    title: null,
    sku: null,
    gtin: null,
    image: null,
    doubts: [],
    condition: null,
    taxIncluded: null,
    quantity: null,
    shipping: null,
    couponPrice: null,
    brand: null,
    model: null,
    seller: null,
    variants: [],
    sellers: [],
  };
}
