import type { Decision } from './explanation.js';
import type { Offer } from './offer.js';
import { BY_COMPANY } from './rules/by-company.js';
import { BY_PLACE } from './rules/by-place.js';
import { BY_WORDING } from './rules/by-wording.js';
import { CHOOSING } from './rules/choosing.js';
import { NO_OFFER } from './rules/no-offer.js';
import { OF_CLAIMS } from './rules/of-claims.js';
import { discard } from './rules/rule.js';
import { rank } from './rules/standing.js';
import type { Scene } from './scene.js';

export const OF_FRAGMENTS = [...BY_PLACE, ...BY_WORDING, ...BY_COMPANY];

const NOTHING_LEFT = {
  name: 'nothing-left',
  reason: "No amount on the page looks enough like the main product's price.",
};

/** Discards, then chooses. Marks each discarded candidate of the scene with its rule. */
export function decide(scene: Scene, requestedUrl: URL | null): Decision & { status: Offer['status'] } {
  discard(scene.fragments, OF_FRAGMENTS, scene);
  discard(scene.claims, OF_CLAIMS, scene);
  const ranked = rank(scene);
  const refusal = NO_OFFER.find(({ holds }) => holds(scene, ranked, requestedUrl));
  if (refusal) return { status: refusal.status, rule: refusal, chosen: null };
  for (const rule of CHOOSING) {
    const chosen = rule.chooses(scene, ranked);
    if (chosen) return { status: 'ok', rule, chosen };
  }
  return { status: 'no-price', rule: NOTHING_LEFT, chosen: null };
}
