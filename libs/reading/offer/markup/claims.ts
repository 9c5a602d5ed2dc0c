import { ALIKE, contains, isOwnUrl, likeness, type Page } from '#reading/page';
import type { Candidate } from '../price/candidate.js';
import type { Regions } from '../visible/regions.js';
import type { Title } from '../visible/title.js';
import type { DeclaredOffer, DeclaredProduct } from './product.js';
import { variantsInUrl, variantsSelected } from './variant.js';

/** A price that the page declares for machines. */
export interface Claim extends Candidate {
  product: DeclaredProduct;
  offer: DeclaredOffer;
  isOfMainProduct: boolean;
  /** How this offer stands to the variant that the URL names or the page selects. */
  variant: 'in-url' | 'selected' | 'other' | null;
}

export interface Declarations {
  claims: Claim[];
  /** The descriptions of the page's main product, most trusted first. */
  products: DeclaredProduct[];
  /** Their offers, priced or not, without those of other variants. */
  offers: DeclaredOffer[];
}

// More than any shop has variants; a page with more is a list.
const MAX_PRODUCTS = 300;
const MAX_OFFERS = 2000;
// Variants written as separate products differ in a word or two of their names.
const NEARLY_AS_FITTING = 0.1;

export function gatherClaims(
  page: Page,
  all: DeclaredProduct[],
  title: Title | null,
  regions: Regions,
): Declarations {
  const declarations: Declarations = { claims: [], products: [], offers: [] };
  for (const source of new Set(all.map((product) => product.source))) {
    const products = all.filter((product) => product.source === source).slice(0, MAX_PRODUCTS);
    const main = mainProducts(page, products, title, regions);
    const offers = main.flatMap((product) => product.offers).slice(0, MAX_OFFERS);
    const inUrl = variantsInUrl(page, offers);
    const chosen = new Set(inUrl.length > 0 ? inUrl : variantsSelected(page, offers, main[0]?.sku ?? null));
    const isWanted = (offer: DeclaredOffer) => chosen.size === 0 || chosen.has(offer);
    declarations.products.push(...main.filter(({ offers }) => offers.length === 0 || offers.some(isWanted)));
    declarations.offers.push(...offers.filter(isWanted));

    const pairs = products.flatMap((product) => product.offers.map((offer) => ({ product, offer })));
    for (const { product, offer } of pairs.slice(0, MAX_OFFERS)) {
      if (!offer.amount) continue;
      const pick = inUrl.length > 0 ? 'in-url' : 'selected';
      declarations.claims.push({
        amount: offer.amount,
        currency: offer.currency ?? null,
        source,
        text: offer.name ?? product.name ?? '',
        span: product.span,
        discardedBy: null,
        product,
        offer,
        isOfMainProduct: main.includes(product),
        variant: chosen.size === 0 ? null : chosen.has(offer) ? pick : 'other',
      });
    }
  }
  return declarations;
}

/** Of one source's products, those that describe the page's subject. */
function mainProducts(page: Page, products: DeclaredProduct[], title: Title | null, regions: Regions) {
  const heading = title?.text ?? page.meta.get('og:title') ?? page.documentTitle;
  const rated = products.flatMap((product) => {
    const { element, name, isListed } = product;
    const url = product.url ?? product.offers[0]?.url;
    const holdsTitle = !!element && !!title && contains(element, title.element);
    const alike = name && heading ? likeness(name, heading) : null;
    const isOwn = url && page.url ? isOwnUrl(page, url) : null;
    if (element && !holdsTitle && regions.of(element) === 'other-products') return [];
    if (isListed && !(isOwn && (alike ?? 0) >= ALIKE)) return [];
    if (!holdsTitle && isOwn === false && alike !== null && alike < ALIKE) return [];
    const isRecognised = holdsTitle || isOwn === true || (alike ?? 0) >= ALIKE;
    return [{ product, isRecognised, fit: Number(holdsTitle) + Number(isOwn ?? 0.5) / 2 + (alike ?? ALIKE) }];
  });
  const names = new Set(rated.flatMap(({ product }) => product.name ?? []));
  const eligible = rated.filter(
    ({ product, isRecognised }) => isRecognised || !product.name || names.size === 1,
  );
  const priced = eligible.filter(({ product }) => product.offers.length > 0);
  const best = Math.max(...priced.map(({ fit }) => fit));
  return eligible
    .filter(({ fit, product }) => fit >= best - NEARLY_AS_FITTING || product.offers.length === 0)
    .sort((first, second) => second.fit - first.fit)
    .map(({ product }) => product);
}
