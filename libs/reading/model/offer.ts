export const AVAILABILITIES = ['InStock', 'OutOfStock', 'PreOrder', 'BackOrder'] as const;
export type Availability = (typeof AVAILABILITIES)[number];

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
}

export interface PageOptions {
  /** Where the page was found after redirects, with the fragment: it may name a variant. */
  url?: string | undefined;
  /** The HTTP `Content-Type`, for its charset. */
  contentType?: string | undefined;
  /** The URL before redirects. A product that now leads to the home page is `gone`. */
  requestedUrl?: string | undefined;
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

export interface Explanation {
  reason: string;
  candidates: ExplainedCandidate[];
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
  };
}
