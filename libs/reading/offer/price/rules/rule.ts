import type { Scene } from '../../scene.js';
import type { Candidate, Rule } from '../candidate.js';

export interface DiscardRule<Kind extends Candidate> extends Rule {
  discards(candidate: Kind, scene: Scene): boolean;
}

/** Applies rules in order. A rule sees the work of those before it, and none of its own. */
export function discard<Kind extends Candidate>(
  candidates: Kind[],
  rules: DiscardRule<Kind>[],
  scene: Scene,
) {
  for (const rule of rules) {
    const struckOut = candidates.filter((one) => one.discardedBy === null && rule.discards(one, scene));
    for (const candidate of struckOut) candidate.discardedBy = rule;
  }
}
