import { compareAmounts, type Money } from '#base/money';
import type { Competitor } from './competitor.js';
import type { Level, Mark } from './product.js';

/** What a competitor's reading shows: it is under a limit of ours or not, has no offer, or gives nothing to go by. */
export type Sighting = { competitor: Competitor } & (
  | { is: 'under' | 'over'; level: Level; asked: Money }
  | { is: 'away' | 'unknown'; level?: undefined; asked: Money | null }
);
type Seen = Extract<Sighting, { level: Level }>;

const isLower = (price: string, than: string) => compareAmounts(price, than) < 0;

/** In their own currency if they share one, so that no exchange rate decides. */
const order = (a: Level, b: Level) =>
  a.asked.currency === b.asked.currency
    ? compareAmounts(a.asked.amount, b.asked.amount)
    : compareAmounts(a.price, b.price);

const asksAsSeen = ({ asked }: Sighting, { seen }: Mark) =>
  asked?.currency === seen.asked.currency && compareAmounts(asked.amount, seen.asked.amount) === 0;

const isConverted = ({ seen, currency }: Mark) => seen.asked.currency !== currency;

/** The marks without what rests on a price that was misread, another product's, or compared on other terms. */
function stillTrue(marks: Mark[], sightings: Sighting[]): Mark[] {
  const isVoid = (mark: Mark) =>
    sightings.some((sighting) => {
      const { watchId, since, terms } = sighting.competitor;
      const isRestarted = since?.getTime() !== mark.since?.getTime() || terms !== mark.terms;
      return watchId === mark.watchId && isRestarted && !asksAsSeen(sighting, mark);
    });
  const voided = new Set(marks.filter(isVoid).map(({ watchId }) => watchId));
  return marks.flatMap((mark) => {
    if (voided.has(mark.watchId)) return [];
    if (!voided.has(mark.low.watchId)) return mark;
    // Another competitor, which the void price covered, goes back to what was told of itself.
    return mark.told ? { ...mark, low: { watchId: mark.watchId, ...mark.told } } : [];
  });
}

/** The marks that still say something of the present. */
function runningOf(marks: Mark[], sightings: Sighting[], limit: Money) {
  return marks.flatMap((mark) => {
    const sighting = sightings.find(({ competitor }) => competitor.watchId === mark.watchId);
    const isRelevant =
      (limit.currency ?? mark.currency) === mark.currency && isLower(mark.seen.price, limit.amount);
    // Flapping shows only after a few turns, when the spell that was announced seems to have ended.
    const isBack = sighting?.is === 'under' && sighting.competitor.flapping && asksAsSeen(sighting, mark);
    return isRelevant && (mark.spell !== 'ended' || isBack) ? { mark, sighting } : [];
  });
}

/** A rate that lifts a competitor over the limit ends no spell, or the rate's next move would begin it again. */
function withoutRates(sightings: Sighting[], marks: Mark[]): Sighting[] {
  return sightings.map((sighting) => {
    const { competitor, is, asked } = sighting;
    const mark = marks.find(({ watchId }) => watchId === competitor.watchId);
    const isLifted = is === 'over' && mark && isConverted(mark) && asksAsSeen(sighting, mark);
    return isLifted ? { competitor, is: 'unknown', asked } : sighting;
  });
}

/**
 * Follows competitors, cheapest first, against one limit: our price, or the minimum advertised one. Going under
 * it is news, and so is each new low while that lasts. Only a reading ends a spell, never the lack of one.
 */
export function follow(stored: Mark[], read: Sighting[], limit: Money | null) {
  if (!limit) return { news: null, marks: [] };
  const before = stillTrue(stored, read);
  const sightings = withoutRates(read, before);
  const running = runningOf(before, sightings, limit);
  const markOf = (id: string) => running.find(({ mark }) => mark.watchId === id)?.mark;
  // One that is out of sight keeps its own mark, but must not hide what another competitor does.
  const [lowest] = running
    .filter(
      ({ sighting }) =>
        sighting?.is === 'under' || !(sighting?.is === 'unknown' || sighting?.competitor.flapping),
    )
    .map(({ mark }) => mark.low)
    .sort(order);

  function isNews({ competitor: { watchId, flapping }, level }: Seen): boolean {
    const mark = markOf(watchId);
    if (mark && flapping) return false;
    if (mark?.spell === 'running' && isConverted(mark) && order(level, mark.seen) >= 0) return false;
    if (!lowest || order(level, lowest) < 0) return true;
    return mark?.spell === 'flapping' && order(level, lowest) !== 0;
  }
  const cheapest = sightings.find((sighting): sighting is Seen => sighting.is === 'under');
  const news = cheapest && isNews(cheapest) ? cheapest : null;
  const low = news ? { watchId: news.competitor.watchId, ...news.level } : lowest;

  const marks = sightings.flatMap((sighting): Mark | [] => {
    const { watchId, flapping, since, terms } = sighting.competitor;
    const mark = markOf(watchId);
    if (sighting.is === 'under' && low) {
      const seen = sighting.level;
      const told = news === sighting ? seen : (mark?.told ?? null);
      const spell = flapping ? 'flapping' : 'running';
      return { watchId, since, terms, currency: limit.currency, seen, told, low, spell };
    }
    if (!mark) return before.find((one) => one.watchId === watchId && one.spell === 'ended') ?? [];
    return sighting.is === 'unknown'
      ? { ...mark, since, terms }
      : { ...mark, since, terms, spell: flapping ? 'flapping' : 'ended' };
  });
  return { news: news?.competitor ?? null, marks };
}
