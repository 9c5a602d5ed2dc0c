import { normalizeAmount } from '#base/money';
import {
  bareExplanation,
  type Explanation,
  emptyOffer,
  type Footing,
  type Offer,
  type PageOptions,
  type Tuning,
} from '#reading/model';
import { checkSize, decodePage, loadPage, type Page, PageLimitError, parseUrl } from '#reading/page';
import { readDetails } from './details/details.js';
import { viewOf } from './details/view.js';
import { weigh } from './doubt/footing.js';
import { PLATFORMS } from './platforms/platforms.js';
import { decide, type Outcome } from './price/decide.js';
import { explain } from './price/explanation.js';
import { type Scene, survey } from './scene.js';

export interface Scratch {
  offer: Offer;
  explanation: Explanation;
  footing?: Footing;
  /** The page, if it gave a price. */
  priced: Page | null;
}

/** Throws a `PageLimitError` for a page past a limit. */
export function surveyPage(page: Uint8Array | string, options: PageOptions, tuning: Tuning = {}, hasSlots = true): Scene {
  checkSize(page);
  const { html, charset } = decodePage(page, options.contentType);
  return survey(
    loadPage(html, parseUrl(options.url), {
      charset,
      fetchedAt: options.fetchedAt,
      looks: PLATFORMS,
      linked: options.stylesheets,
      hasSlots,
      ...tuning,
    }),
    tuning,
  );
}

/** A page past a limit has no price. */
export function withinLimits<Read extends Scratch>(read: () => Read): Read | Scratch {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof PageLimitError)) throw error;
    return {
      offer: emptyOffer('no-price'),
      explanation: bareExplanation(error.message),
      priced: null,
    };
  }
}

export function readPage(page: Uint8Array | string, options: PageOptions): Scratch {
  return withinLimits(() => {
    const scene = surveyPage(page, options, {}, false);
    return conclude(scene, decide(scene, parseUrl(options.requestedUrl)));
  });
}

/** The whole offer, once its price is decided. */
export function conclude(scene: Scene, outcome: Outcome): Scratch {
  const { status, chosen } = outcome;
  const candidates = new Set([...scene.fragments, ...scene.claims, ...(chosen ? [chosen] : [])]);
  const ofPrice = explain([...candidates], outcome);
  if (status === 'blocked' || status === 'gone')
    return { offer: emptyOffer(status), explanation: { ...ofPrice, fields: [] }, priced: null };

  const view = viewOf(scene, status, chosen);
  const explanation = { ...ofPrice, fields: readDetails(view) };
  const { offer } = view;
  if (!chosen) return { offer, explanation, priced: null };

  const { doubts, footing } = weigh(scene, outcome, chosen);
  const price = normalizeAmount(chosen.amount, offer.currency);
  return { offer: { ...offer, price, doubts }, explanation, footing, priced: scene.page };
}
