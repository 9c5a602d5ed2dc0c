import type { Offer } from '#reading/model';
import { type Declarations, gatherClaims } from '../markup/claims.js';
import { choicesWithSize, codesInPath } from '../markup/variant.js';
import { isMarketplace } from '../platforms/marketplaces.js';
import type { Scene } from '../scene.js';
import { readPricedOptions } from '../state/options.js';
import { readUnshownPrice } from '../state/unshown.js';
import type { Decision } from './explanation.js';
import { BY_COMPANY } from './rules/by-company.js';
import { BY_PLACE } from './rules/by-place.js';
import { BY_WORDING } from './rules/by-wording.js';
import { CHOOSING } from './rules/choosing.js';
import { NO_OFFER } from './rules/no-offer.js';
import { OF_CLAIMS } from './rules/of-claims.js';
import { discard } from './rules/rule.js';
import { type Ranked, rank } from './rules/standing.js';

export const OF_FRAGMENTS = [...BY_PLACE, ...BY_WORDING, ...BY_COMPANY];

const NOTHING_LEFT = {
  name: 'nothing-left',
  reason: "No amount on the page looks enough like the main product's price.",
};

export interface Outcome extends Decision {
  status: Offer['status'];
  /** The field that the price was chosen from; absent where a user's rule points at it. */
  ranked?: Ranked[];
}

/** Discards, then chooses. It marks the scene's candidates, and adds those of embedded state if it needs them. */
export function decide(scene: Scene, requestedUrl: URL | null): Outcome {
  const { page, title, regions, claims } = scene;
  discard(scene.fragments, OF_FRAGMENTS, scene);
  const outcome = choose(scene, requestedUrl);

  // State of unknown shape is costly to read and the least sure, so it only fills gaps.
  const lacksPrice = outcome.rule === NOTHING_LEFT || outcome.rule.finds === 'listing';
  const lacksVariant =
    (outcome.chosen || outcome.rule.finds === 'no-own-price') &&
    !claims.some(({ variant }) => variant === 'in-url') &&
    (choicesWithSize(page.url).size > 0 || (claims.length === 0 && codesInPath(page.url).size > 0));
  if (!(lacksPrice || lacksVariant) || isMarketplace(page)) return outcome;
  const state = gatherClaims(
    page,
    [...scene.inState(), ...(lacksPrice ? readUnshownPrice : readPricedOptions)(scene)],
    title,
    regions,
  );
  if (!state.claims.some(({ variant }) => lacksPrice || variant === 'in-url')) return outcome;
  admit(scene, state);
  return choose(scene, requestedUrl);
}

function admit(scene: Scene, { claims, products, offers }: Declarations) {
  scene.claims = [...scene.claims, ...claims];
  scene.products = [...scene.products, ...products];
  scene.offers = [...offers, ...scene.offers];
}

function choose(scene: Scene, requestedUrl: URL | null): Outcome {
  discard(scene.claims, OF_CLAIMS, scene);
  const ranked = rank(scene);
  const refusal = NO_OFFER.find(({ holds }) => holds(scene, ranked, requestedUrl));
  if (refusal) return { status: refusal.status, rule: refusal, chosen: null };
  for (const rule of CHOOSING) {
    const chosen = rule.chooses(scene, ranked);
    if (chosen) return { status: 'ok', rule, chosen, ranked };
  }
  return { status: 'no-price', rule: NOTHING_LEFT, chosen: null };
}
