import { marketplaceItemId, type Scratch } from '#reading/offer';
import type { Lesson } from './lesson.js';

/**
 * Whether a page shows no price of its own, and gives no reason for that, so that a script may add one. What a
 * user's locator has found stands, wherever it is.
 */
export function awaitsPrice({ scene, automatic }: Lesson, { offer, explanation }: Scratch): boolean {
  if (offer.status !== 'ok')
    return automatic.rule.name !== 'price-on-request' && marketplaceItemId(scene.page) === null;
  const isShown = ({ source, verdict }: Scratch['explanation']['candidates'][number]) =>
    source === 'visible' && verdict !== 'discarded';
  return explanation.reason === automatic.rule.reason && !explanation.candidates.some(isShown);
}
