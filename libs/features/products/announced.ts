import { compareAmounts, type Money } from '#base/money';
import type { Watch } from '#features/watches';
import type { Competitor, Priced } from './position.js';
import type { Mark } from './product.js';

/** What a competitor's reading shows: it is under a limit of ours, it is not, or there is no reading to go by. */
export type Sighting =
  { competitor: Priced; is: 'under' } | { competitor: Competitor; is: 'clear' | 'unknown' };

const isLower = (price: string, than: string) => compareAmounts(price, than) < 0;

/** The marks that still say something of the present. */
function runningOf(marks: Mark[], sightings: Sighting[], limit: Money) {
  return marks.flatMap((mark) => {
    const sighting = sightings.find(({ competitor }) => competitor.watchId === mark.watchId);
    const isRelevant =
      (limit.currency ?? mark.currency) === mark.currency && isLower(mark.seen, limit.amount);
    // Flapping shows only after a few turns, when the spell that was announced seems to have ended.
    const isBack =
      sighting?.is === 'under' &&
      sighting.competitor.flapping &&
      compareAmounts(sighting.competitor.price, mark.seen) === 0;
    return isRelevant && (mark.spell !== 'ended' || isBack) ? { mark, sighting } : [];
  });
}

/**
 * Follows competitors, cheapest first, against one limit: our price, or the minimum advertised one. Going under
 * it is news, and so is each new low while that lasts. Only a reading ends a spell, never the lack of one.
 */
export function follow(before: Mark[], sightings: Sighting[], limit: Money | null) {
  if (!limit) return { news: null, marks: [] };
  const running = runningOf(before, sightings, limit);
  const markOf = (id: string) => running.find(({ mark }) => mark.watchId === id)?.mark;
  // One that is out of sight keeps its own mark, but must not hide what another competitor does.
  const [lowest] = running
    .filter(
      ({ sighting }) =>
        sighting?.is === 'under' || !(sighting?.is === 'unknown' || sighting?.competitor.flapping),
    )
    .map(({ mark }) => mark.low)
    .sort((a, b) => compareAmounts(a.price, b.price));

  function isNews({ watchId, price, flapping }: Priced): boolean {
    const mark = markOf(watchId);
    if (mark && flapping) return false;
    if (!lowest || isLower(price, lowest.price)) return true;
    return mark?.spell === 'flapping' && compareAmounts(price, lowest.price) !== 0;
  }
  const cheapest = sightings.find((sighting) => sighting.is === 'under')?.competitor;
  const news = cheapest && isNews(cheapest) ? cheapest : null;
  const low = news ? { watchId: news.watchId, price: news.price } : lowest;

  const marks = sightings.flatMap((sighting): Mark | [] => {
    const { watchId, currency, flapping, since } = sighting.competitor;
    const mark = markOf(watchId);
    if (sighting.is === 'under' && low) {
      const seen = sighting.competitor.price;
      const told = news?.watchId === watchId ? seen : (mark?.told ?? null);
      return { watchId, since, currency, seen, told, low, spell: flapping ? 'flapping' : 'running' };
    }
    if (!mark) return before.find((one) => one.watchId === watchId && one.spell === 'ended') ?? [];
    return sighting.is === 'unknown'
      ? { ...mark, since }
      : { ...mark, since, spell: flapping ? 'flapping' : 'ended' };
  });
  return { news, marks };
}

/** The marks without what rests on a price from before a watch's fresh start: that was misread, or another product's. */
export function stillTrue(marks: Mark[], watches: Watch[]): Mark[] {
  const isVoid = ({ watchId, since, seen }: Mark) =>
    watches.some(
      ({ id, basis, latest }) =>
        id === watchId &&
        basis?.since.getTime() !== since?.getTime() &&
        (!latest || compareAmounts(latest.price, seen) !== 0),
    );
  const voided = new Set(marks.filter(isVoid).map(({ watchId }) => watchId));
  return marks.flatMap((mark) => {
    if (voided.has(mark.watchId)) return [];
    if (!voided.has(mark.low.watchId)) return mark;
    // Another competitor, which the misread price covered, goes back to what was told of itself.
    return mark.told ? { ...mark, low: { watchId: mark.watchId, price: mark.told } } : [];
  });
}
