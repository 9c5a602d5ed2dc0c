import { readState } from './state/products.js';
import { findPickers, type Option } from './visible/pickers.js';
import { once } from '#base/memo';
import type { Tuning } from '#reading/model';
import { type Element, type Page, runAt } from '#reading/page';
import { type Declarations, gatherClaims } from './markup/claims.js';
import { jsonLdDocuments } from './markup/json-ld.js';
import { microdataDocument } from './markup/microdata.js';
import { readOpenGraph } from './markup/open-graph.js';
import type { DeclaredProduct } from './markup/product.js';
import { readSchema } from './markup/schema.js';
import { PLATFORMS } from './platforms/platforms.js';
import { sameAmount } from './price/candidate.js';
import { hintsOf, type Territory, territoryOf } from './territory.js';
import { type Amount, findAmounts } from './visible/amounts.js';
import { type BuyButton, findBuyButton } from './visible/buy-button.js';
import { type Fragment, makeFragments } from './visible/fragments.js';
import { findRegions, type Regions } from './visible/regions.js';
import { findTitle, type Title } from './visible/title.js';

/** All that was found on a page, before anything is judged. */
export interface Scene extends Declarations {
  page: Page;
  tuning: Tuning;
  territory: Territory;
  title: Title | null;
  regions: Regions;
  button: BuyButton | null;
  /** All that are visible. Only those nearest to the title are also fragments. */
  amounts: Amount[];
  fragments: Fragment[];
  /** Every product that the page declares, main or not. */
  declared: DeclaredProduct[];
  /** These two are costly, and so are found on first use. */
  pickers(): Option[][];
  inState(): DeclaredProduct[];
}

export function survey(page: Page, tuning: Tuning): Scene {
  const territory = { ...territoryOf(page), ...(tuning.locale && { locale: tuning.locale }) };
  const { locale } = territory;
  const declared = [
    ...readSchema([...jsonLdDocuments(page), microdataDocument(page)], {
      locale,
      isPast: (timeMs) => page.source.isPast(timeMs),
    }),
    ...PLATFORMS.flatMap(({ read }) => read?.(page) ?? []),
    ...readOpenGraph(page, locale),
  ];
  const subjects = declared.filter(({ isListed }) => !isListed);
  const names = new Set(subjects.flatMap(({ name }) => name ?? []));
  const title = findTitle(page, names.size <= 2 ? [...names] : []);
  const currency =
    tuning.currency ??
    subjects.flatMap(({ offers }) => offers[0]?.currency ?? [])[0] ??
    territory.currencies[0];
  const amounts = findAmounts(page.visible, hintsOf(locale, currency), tuning.clues);
  const regions = findRegions(
    page,
    title,
    amounts.map(({ start }) => start),
    confirmedPrice(page, title, amounts, subjects),
  );
  const scene: Scene = {
    page,
    tuning,
    territory,
    title,
    regions,
    declared,
    amounts,
    button: findBuyButton(page, title, regions),
    fragments: makeFragments(page, page.visible, amounts, title, regions),
    pickers: once(() => findPickers(scene)),
    inState: once(() => readState(scene)),
    ...gatherClaims(page, declared, title, regions),
  };
  return scene;
}

// In characters of visible text, tuned on the corpus.
const NEAR_TITLE_CHARS = 600;

/** The first amount after the title, or the one beside it, if the page's only declared product has that price. */
function confirmedPrice(
  page: Page,
  title: Title | null,
  amounts: Amount[],
  products: DeclaredProduct[],
): Element | null {
  if (!title || new Set(products.flatMap(({ name }) => name ?? [])).size > 1) return null;
  const offers = products.flatMap((product) => product.offers);
  const confirmed = amounts
    .filter(({ start }) => start >= title.end && start < title.end + NEAR_TITLE_CHARS)
    .slice(0, 2)
    .find((shown) =>
      offers.some(({ amount, highAmount }) => amount && !highAmount && sameAmount({ amount }, shown)),
    );
  return confirmed ? runAt(page.visible, confirmed.start).element : null;
}
