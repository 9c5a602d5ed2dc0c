import { normalizeAmount } from '#base/money';
import { type Explanation, emptyOffer, type Offer, type PageOptions, type Tuning } from '#reading/model';
import { checkSize, decodePage, loadPage, type Page, PageLimitError, parseUrl } from '#reading/page';
import { judgeAvailability } from './availability/availability.js';
import { zoneOf } from './availability/zone.js';
import { currencyOf } from './currency/currency.js';
import { identify } from './identity/identity.js';
import { PLATFORMS } from './platforms/platforms.js';
import { type Candidate, isFormerPrice, ratio, sameAmount } from './price/candidate.js';
import { decide, type Outcome } from './price/decide.js';
import { explain } from './price/explanation.js';
import { type Scene, survey } from './scene.js';
import type { Fragment } from './visible/fragments.js';

export interface Scratch {
  offer: Offer;
  explanation: Explanation;
  /** The page, if it gave a price. */
  priced: Page | null;
}

// In characters of visible text, tuned on the corpus.
const FORMER_PRICE_REACH_CHARS = 120;
// A former price more than twenty times the present one is in another unit.
const MAX_REDUCTION = 20;

/** Throws a `PageLimitError` for a page past a limit. */
export function surveyPage(page: Uint8Array | string, options: PageOptions, tuning: Tuning = {}): Scene {
  checkSize(page);
  const { html, charset } = decodePage(page, options.contentType);
  return survey(loadPage(html, parseUrl(options.url), { charset, looks: PLATFORMS, ...tuning }), tuning);
}

/** A page past a limit has no price. */
export function withinLimits<Read extends Scratch>(read: () => Read): Read | Scratch {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof PageLimitError)) throw error;
    return {
      offer: emptyOffer('no-price'),
      explanation: { reason: error.message, candidates: [] },
      priced: null,
    };
  }
}

export function readPage(page: Uint8Array | string, options: PageOptions): Scratch {
  return withinLimits(() => {
    const scene = surveyPage(page, options);
    return conclude(scene, decide(scene, parseUrl(options.requestedUrl)));
  });
}

/** The whole offer, once its price is decided. */
export function conclude(scene: Scene, decision: Outcome): Scratch {
  const { status, chosen } = decision;
  const candidates = new Set([...scene.fragments, ...scene.claims, ...(chosen ? [chosen] : [])]);
  const explanation = explain([...candidates], decision);
  if (status === 'blocked' || status === 'gone')
    return { offer: emptyOffer(status), explanation, priced: null };

  const shown = scene.fragments.find((fragment) => fragment === chosen);
  const zone = zoneOf(scene, shown);
  const offer = {
    ...emptyOffer(status),
    availability: judgeAvailability(scene, zone, chosen !== null),
    ...identify(scene, chosen?.amount ?? null),
  };
  if (!chosen) return { offer, explanation, priced: null };

  const currency = currencyOf(scene, chosen, shown);
  const regular = regularAmountOf(scene, chosen, shown);
  const regularPrice = regular ? normalizeAmount(regular, currency) : null;
  return {
    offer: { ...offer, price: normalizeAmount(chosen.amount, currency), currency, regularPrice },
    explanation,
    priced: scene.page,
  };
}

function regularAmountOf({ fragments, offers }: Scene, chosen: Candidate, shown: Fragment | undefined) {
  const beside = fragments.filter(
    (fragment) =>
      shown &&
      isFormerPrice(fragment) &&
      Math.abs(fragment.position - shown.position) <= FORMER_PRICE_REACH_CHARS,
  );
  const declared = offers.flatMap(({ amount, regularAmount }) =>
    amount && regularAmount && sameAmount({ amount }, chosen) ? { amount: regularAmount } : [],
  );
  return [...beside.filter(({ isStruck }) => isStruck), ...beside, ...declared].find(
    (former) => ratio(former, chosen) > 1 && ratio(former, chosen) < MAX_REDUCTION,
  )?.amount;
}
