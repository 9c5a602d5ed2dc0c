import Big from 'big.js';
import { decimalsOf, formatMoney, roundedQuotient } from '#base/money';
import { grossCostOf } from '#features/products';
import type { Rule } from '../rules.js';
import type { Grounds } from './grounds.js';

export const LIMIT_KINDS = ['margin', 'map', 'step', 'ceiling'] as const;

/** The least or the most that a new price may be. */
export interface Limit {
  kind: (typeof LIMIT_KINDS)[number];
  amount: Big;
  /** Such as "a margin of 15%". */
  name: string;
  /** It stands in for one that is not known, and so holds the price where it is. */
  isBlind?: true;
}

export const money = (amount: Big | string, { currency }: Pick<Grounds, 'currency'>) =>
  formatMoney(typeof amount === 'string' ? amount : amount.toFixed(), currency, 'en');

type Side = 'floor' | 'ceiling';
type Limiter = (rule: Rule, grounds: Grounds, side: Side) => Limit | false;

/** A limit is rounded towards what it allows. */
const inward = (dividend: Big, divisor: Big.BigSource, { currency }: Grounds, side: Side) =>
  Big(
    roundedQuotient(
      dividend,
      Big(divisor),
      decimalsOf(currency),
      side === 'floor' ? Big.roundUp : Big.roundDown,
    ),
  );

const blind = (kind: Limit['kind'], name: string, { price }: Grounds): Limit => ({
  kind,
  amount: Big(price),
  name,
  isBlind: true,
});

const margin: Limiter = (rule, grounds, side) => {
  const { cost, vatPercent, isCostForeign } = grounds;
  const percent = side === 'floor' ? rule.minMarginPercent : rule.maxMarginPercent;
  const kind = side === 'floor' ? 'margin' : 'ceiling';
  if (percent === undefined && (side === 'ceiling' || rule.allowBelowCost)) return false;
  if (isCostForeign) return blind(kind, 'its cost is in another currency than its price', grounds);
  if (cost === null)
    return (
      percent !== undefined &&
      blind(kind, `it has no cost, so its margin of ${percent}% cannot be kept`, grounds)
    );
  const name = percent === undefined ? 'the cost' : `a margin of ${percent}%`;
  return {
    kind,
    amount: inward(grossCostOf(cost, vatPercent), Big(100).minus(percent ?? 0), grounds, side),
    name: vatPercent === null ? `${name} (no VAT rate is set)` : name,
  };
};

/** Whether a sentence names one of the limits above, from whose amount a cost could be worked out. */
export const tellsOfCost = (sentence: string) => /\b(a margin of|(the|its|no) cost)\b/.test(sentence);

const map: Limiter = (_, grounds, side) => {
  if (!grounds.map) return false;
  if (grounds.map.currency !== grounds.currency)
    return blind('map', 'its minimum advertised price is in another currency', grounds);
  const amount = inward(Big(grounds.map.amount), 1, grounds, side);
  return { kind: 'map', amount, name: 'the minimum advertised price' };
};

const maxPrice: Limiter = (rule, grounds, side) =>
  !!rule.maxPrice && {
    kind: 'ceiling',
    amount: inward(Big(rule.maxPrice), 1, grounds, side),
    name: 'the ceiling',
  };

/** From the price of now, and from each that a day's earlier changes began at. It never forces a change. */
const step: Limiter = ({ maxStepPercent: percent }, grounds, side) => {
  if (percent === undefined) return false;
  const [price, sign] = [Big(grounds.price), side === 'floor' ? -1 : 1];
  const from = grounds.stepsFrom.reduce((last, one) => (last.cmp(one) === sign ? Big(one) : last), price);
  const amount = inward(from.times(Big(100).plus(sign * percent)), 100, grounds, side);
  return {
    kind: 'step',
    amount: price.cmp(amount) === sign ? price : amount,
    name: `a step of ${percent}% a day`,
  };
};

/** Of two at one amount, the earlier is named. */
const LIMITERS: Record<Side, Limiter[]> = { floor: [margin, map, step], ceiling: [maxPrice, margin, step] };

/** Those on one side that are known, and do not depend on our present price. */
export const lastingLimitsOf = (rule: Rule, grounds: Grounds, side: Side): Limit[] =>
  LIMITERS[side]
    .flatMap((limiter) => limiter(rule, grounds, side) || [])
    .filter(({ kind, isBlind }) => kind !== 'step' && !isBlind);

/** The tightest limit on one side. */
export function limitOf(rule: Rule, grounds: Grounds, side: Side): Limit | null {
  let tightest: Limit | null = null;
  for (const limiter of LIMITERS[side]) {
    const limit = limiter(rule, grounds, side);
    if (limit && (!tightest || limit.amount.cmp(tightest.amount) === (side === 'floor' ? 1 : -1)))
      tightest = limit;
  }
  return tightest;
}
