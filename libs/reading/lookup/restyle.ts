import { compareAmounts } from '#base/money';
import type { ScratchResult } from './visit.js';

type Read = Pick<ScratchResult, 'offer' | 'footing'>;

/**
 * A reading with the page's style sheets counts only if it settles a doubt, for one of the amounts in
 * question: a sheet also hides much that a script then shows.
 */
export function settledByStyle<Result extends Read>(plain: Result, styled: Result): Result {
  const { price, doubts } = styled.offer;
  const isInQuestion = plain.footing?.amounts.some(
    ({ amount }) => price && compareAmounts(amount, price) === 0,
  );
  return plain.offer.doubts.length > 0 && doubts.length === 0 && isInQuestion ? styled : plain;
}
