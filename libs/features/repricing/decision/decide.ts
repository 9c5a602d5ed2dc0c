import Big from 'big.js';
import { compareAmounts, normalizeAmount } from '#base/money';
import { isTooFine, type Rule } from '../rules.js';
import { itemPriceOf, marketInWords, wantedOf } from './aim.js';
import { endingIn } from './ending.js';
import type { Grounds, Rival, Unseen } from './grounds.js';
import { type Limit, limitOf, money } from './limits.js';

export const HOLDS = ['unsure', 'no-cost', 'conflict', 'spiral'] as const;

/** A choice: an ending that moves a price by more than this share is meant for dearer goods. */
const MAX_ROUNDING = 0.2;

export interface Decision {
  /** Null if the price is to stay. With a `hold`, only a spiral has one. */
  price: string | null;
  limitedBy: Limit['kind'] | null;
  /** Why the rule cannot act, and a person should look. */
  hold: (typeof HOLDS)[number] | null;
  /** The cheapest that it follows, or the one that holds it. */
  rival: Rival | null;
  /** One sentence. It is written only if someone reads it, which a replay does not. */
  because(): string;
}

/** The competitor out of sight for whose absence alone the price would move this way. */
function missedOf(
  rule: Rule,
  { rivals, unseen, currency, ...grounds }: Grounds,
  price: Big,
): Unseen | undefined {
  const isRise = price.gt(grounds.price);
  return unseen.find((one) => {
    if (one.price === null) return isRise;
    const wanted = wantedOf(rule, [one.price, ...rivals.map((rival) => rival.price)], currency);
    const aim = itemPriceOf(wanted, { ...grounds, rivals, unseen, currency });
    if (rule.follow === 'cheapest') return isRise && aim.lt(price);
    return isRise ? aim.lte(grounds.price) : aim.gte(grounds.price);
  });
}

/** The price nearest to an aim that the limits and the ending allow, with the limit that held it. Null if there is none. */
function fitted(aim: Big, floor: Limit | null, ceiling: Limit | null, ending: ReturnType<typeof endingIn>) {
  const isCapped = !!ceiling?.amount.lt(aim);
  const down = ending.down(ceiling && isCapped ? ceiling.amount : aim);
  if (down.gt(0) && !floor?.amount.gt(down)) return { price: down, limit: isCapped ? ceiling : null };
  const limit = floor && (down.gt(0) || floor.amount.gt(aim)) ? floor : null;
  const price = ending.up(limit?.amount ?? aim);
  return ceiling?.amount.lt(price) ? null : { price, limit };
}

/** What a rule makes of a product's price, and why. */
export function decide(rule: Rule, grounds: Grounds): Decision {
  const [now, shown] = [Big(grounds.price), (amount: Big) => money(amount, grounds)];
  const [cheapest, ...others] = grounds.rivals.toSorted((a, b) => compareAmounts(a.price, b.price));
  const stay = (hold: Decision['hold'], because: () => string, rival = cheapest ?? null): Decision => ({
    ...{ price: null, limitedBy: null },
    ...{ hold, rival, because },
  });
  const inSight = ({ shop, reason }: Unseen) => `${shop} does not count (${reason.replace(/\.$/, '')})`;

  if (!cheapest) {
    const [missed] = grounds.unseen;
    if (missed) return stay('unsure', () => `${inSight(missed)}, so there is nobody to follow.`);
    return stay(null, () => 'No competitor that the rule follows has it on offer.');
  }
  const rivals: [Rival, ...Rival[]] = [cheapest, ...others];
  const followed = rule.follow === 'mean' ? rivals : [cheapest];
  const waitFor = (rival: Rival) => stay('unsure', () => `${rival.shop} ${rival.doubt}.`, rival);
  const doubted = followed.find(({ doubt }) => doubt);
  if (doubted) return waitFor(doubted);
  if (isTooFine(rule.ending ?? '', grounds.currency))
    return stay('conflict', () => `No price in ${grounds.currency} can end in ${rule.ending}.`);

  const ending = endingIn(rule.ending);
  const prices = followed.map(({ price }) => price);
  const aim = itemPriceOf(wantedOf(rule, prices, grounds.currency), grounds, ending.down);
  const market = () => marketInWords(rule, rivals, grounds);
  if (aim.lte(0)) return stay('conflict', () => `${market()}, of which the offset leaves no price.`);
  const aiming = () => `${market()}, so the rule aims at ${shown(aim)}`;

  const [floor, ceiling] = [limitOf(rule, grounds, 'floor'), limitOf(rule, grounds, 'ceiling')];
  const bound = (limit: Limit) =>
    limit.isBlind
      ? limit.name
      : `${limit.name} ${limit === floor ? 'needs at least' : 'allows at most'} ${shown(limit.amount)}`;
  const isAllowed = !floor?.amount.gt(now) && !ceiling?.amount.lt(now);
  if (isAllowed && aim.eq(now)) return stay(null, () => `${aiming()}, which is our price.`);
  const fit = fitted(aim, floor, ceiling, ending);
  if (!fit) {
    const limits = () => [floor, ceiling].flatMap((limit) => (limit ? bound(limit) : [])).join(', and ');
    const isCrossed = floor && ceiling?.amount.lt(floor.amount);
    return stay('conflict', () =>
      isCrossed
        ? `The limits conflict: ${limits()}.`
        : `No price ending in ${rule.ending} fits: ${limits()}.`,
    );
  }

  const { price, limit } = fit;
  const ends = () => (price.eq(limit?.amount ?? aim) ? '' : `; the ending makes it ${shown(price)}`);
  const reasoning = () => `${aiming()}${limit ? `, but ${bound(limit)}` : ''}`;
  // An ending alone is no reason to move against the aim.
  if (price.eq(now) || (isAllowed && price.cmp(now) !== aim.cmp(now))) {
    if (limit?.isBlind) return stay('no-cost', () => `${aiming()}, but the price stays, as ${limit.name}.`);
    const isStuck = limit?.kind === 'step' && grounds.stepsFrom.length === 0 && !limit.amount.eq(now);
    if (isStuck && !ending.down(aim).eq(ending.down(now)))
      return stay('conflict', () => `${reasoning()}, which reaches no other price ending in ${rule.ending}.`);
    return { ...stay(null, () => `${reasoning()}, so the price stays.`), limitedBy: limit?.kind ?? null };
  }

  const unended = floor?.amount.gt(aim) ? floor.amount : ceiling?.amount.lt(aim) ? ceiling.amount : aim;
  if (price.minus(unended).abs().gt(unended.times(MAX_ROUNDING)))
    return stay('conflict', () => `${reasoning()}, and the ending would take it as far as ${shown(price)}.`);

  // A price that only mends a broken limit rests on no competitor.
  const isMending = !!limit && limit.kind !== 'step' && price.cmp(now) === (limit === floor ? 1 : -1);
  const missed = !isMending && missedOf(rule, grounds, price);
  if (missed) return stay('unsure', () => `${aiming()}, but ${inSight(missed)}, and might change that.`);
  const wavering = !isMending && price.gt(now) && rivals.find(({ doubt }) => doubt);
  if (wavering) return waitFor(wavering);

  const found = { price: normalizeAmount(price.toFixed(), grounds.currency), limitedBy: limit?.kind ?? null };
  const way = price.lt(now) ? 'cut' : 'rise';
  const follower = !isMending && followed.find(({ watchId }) => grounds.followers[way]?.includes(watchId));
  if (!follower) return { ...found, hold: null, rival: cheapest, because: () => `${reasoning()}${ends()}.` };
  const because = () =>
    `Each of our last ${way}s was followed, the latest by ${follower.shop}, so another, to ${shown(price)}, waits for a person.`;
  return { ...found, hold: 'spiral', rival: follower, because };
}
