import { compareAmounts, type Money } from '#base/money';
import { type Codes, judgePack } from '#features/comparison';
import { type Doubt, EXTRACTOR_VERSION, type Footing, type PageDoubt, settlementOf } from '#reading/model';
import type { Accepted } from '../verdict/verdict.js';
import type { Latest, Watch } from '../watch.js';

/** How many times higher or lower a price has to be. Choices: a clearance of 90% is still a price. */
const FAR = { anyForm: 20, otherForm: 3, market: 5, oursAlone: 10, judgedBefore: 2 };

/** A doubt about which place on a page holds the price, which the shop's other pages can answer. */
const OF_PLACE: string[] = ['assumed-style', 'close-rival', 'weak-evidence'] satisfies PageDoubt[];
/** So many of them must have a price in the same place that their markup confirms. */
export const WITNESSES = 2;

/** What else is known when a watch's reading is judged. */
export interface Known {
  /** Other pages of the shop whose markup confirms the price in this form. */
  witnesses: number;
  /** Our price, and that of each of the product's other competitors: null while it is yet to be read. */
  market: { ours: Money | null; rivals: (Money | null)[]; product?: Codes | undefined } | null;
}

export const NOTHING_KNOWN: Known = { witnesses: 0, market: null };

export interface Weighed {
  /** Without a review. */
  watch: Watch;
  latest: Latest;
  footing: Footing;
  story: Accepted['kind'];
  known: Known;
}

// A float only measures the distance; no amount is made from it.
const timesApart = (a: string | number, b: string | number) => Math.max(+a / +b, +b / +a);

export const isReadByThisReader = ({ readerVersion }: Watch) => readerVersion === EXTRACTOR_VERSION;

/** Whether witnesses could settle one of a reading's doubts. */
export const needsWitnesses = (doubts: string[], footing: Footing | undefined) =>
  footing?.isDeclared === false && doubts.some((doubt) => OF_PLACE.includes(doubt));

/** Whether a price is new enough to be held against the market. */
export const needsMarket = (last: Latest | null, { price, currency }: Pick<Latest, 'price' | 'currency'>) =>
  last?.currency !== currency || timesApart(last.price, price) >= FAR.judgedBefore;

/** The last sure reading, if this one is a change from it. */
const changedFrom = ({ watch: { latest: last }, latest, story }: Weighed) =>
  story === 'change' && last?.currency === latest.currency ? last : null;

const isFormer = (last: Latest, { regularPrice }: Latest) =>
  !!regularPrice && compareAmounts(regularPrice, last.price) === 0;
/** In our units, if the page and our size say. */
function packOf(latest: Latest, product: Codes | undefined): number {
  const packs = product && judgePack(latest, product, false, null);
  return packs && 'theirs' in packs ? packs.theirs / packs.ours : (latest.quantity ?? 1);
}
const hasOtherForm = ({ watch, footing }: Weighed) => watch.footing?.form !== footing.form;

const SIGNALS: Record<
  Exclude<Doubt, PageDoubt | 'unfinished' | 'other-product'>,
  (weighed: Weighed) => boolean
> = {
  'last-price-shown'(weighed) {
    const { watch, latest, footing } = weighed;
    const last = changedFrom(weighed);
    if (!last || compareAmounts(latest.price, last.price) > 0 || isFormer(last, latest)) return false;
    const isOpen = !isReadByThisReader(watch) || (hasOtherForm(weighed) && !footing.isDeclared);
    return isOpen && footing.amounts.some(({ amount }) => compareAmounts(amount, last.price) === 0);
  },

  'far-from-history'(weighed) {
    const last = changedFrom(weighed);
    if (!last) return false;
    const isMoved = hasOtherForm(weighed) && !weighed.footing.isDeclared && !isFormer(last, weighed.latest);
    return timesApart(last.price, weighed.latest.price) >= (isMoved ? FAR.otherForm : FAR.anyForm);
  },

  'other-terms'(weighed) {
    const { watch, latest } = weighed;
    const last = changedFrom(weighed);
    if (!last || !isReadByThisReader(watch)) return false;
    const isKnown = last.taxIncluded !== null && latest.taxIncluded !== null;
    return (
      (last.condition ?? 'new') !== (latest.condition ?? 'new') ||
      (last.quantity ?? 1) !== (latest.quantity ?? 1) ||
      (isKnown && last.taxIncluded !== latest.taxIncluded)
    );
  },

  'far-from-market'({ watch, latest, story, known: { market } }) {
    if (!market || watch.excluded || story === 'correction' || !needsMarket(watch.latest, latest))
      return false;
    const comparable = (one: Money | null) => (one?.currency === latest.currency ? [one.amount] : []);
    const [ours, rivals] = [comparable(market.ours), market.rivals.flatMap(comparable)];
    if (ours.length === 0 && rivals.length < 2) return false;
    const limit = rivals.length > 0 || market.rivals.includes(null) ? FAR.market : FAR.oursAlone;
    const prices = [latest.price, +latest.price / (watch.quantity ?? packOf(latest, market.product))];
    return [...ours, ...rivals].every((other) => prices.every((price) => timesApart(price, other) > limit));
  },
};

const unsettled = ({ watch, footing }: Weighed, doubts: string[]) =>
  doubts.filter((doubt) => !watch.settled.includes(settlementOf(doubt, footing.form)));

/** The page's own doubts that neither a person nor the shop's other pages have settled. */
export function doubtsOfPage(weighed: Weighed): string[] {
  const { latest, footing, known } = weighed;
  const isWitnessed = needsWitnesses(latest.doubts, footing) && known.witnesses >= WITNESSES;
  return unsettled(weighed, latest.doubts).filter((doubt) => !isWitnessed || !OF_PLACE.includes(doubt));
}

/** Those that the watch's history and its product's market raise. */
export const doubtsOfWatch = (weighed: Weighed): string[] =>
  unsettled(
    weighed,
    Object.entries(SIGNALS).flatMap(([name, holds]) => (holds(weighed) ? name : [])),
  );
