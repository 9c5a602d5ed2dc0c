import Big from 'big.js';
import type { z } from 'zod';
import { compareAmounts, normalizeAmount, roundedQuotient } from '#base/money';
import { ourComparablePrice } from '#features/comparison';
import type { WatchInBrief } from '#features/watches';
import { type Competitor, competitorOf, type Priced } from './competitor.js';
import { type Standing, UNCOMPARED } from './product.js';
import { quoteOf } from './quotes.js';
import { type Priceable, type Scene, type Setting, settingOf } from './setting.js';
import type { productShape } from './shapes.js';

export type Position = Omit<z.output<typeof productShape>['position'], 'competitors' | 'cheapest'> & {
  competitors: Competitor[];
  cheapest: Priced | null;
  map: Setting['map'];
};

function mapLeftOutOf({ currency, map }: Setting): string | null {
  if (map?.currency === null)
    return "The minimum advertised price has no currency. Set the watchlist's currency.";
  return map && map.currency !== currency
    ? `The minimum advertised price is in ${map.currency}. Enter it again, in ${currency}.`
    : null;
}

type Fraction = [Big, Big];
const gapPercentOf = (price: string, rival: Priced): Fraction => [
  Big(price).minus(rival.comparablePrice).times(100),
  Big(price),
];
const indexOf = (price: string, rivals: Priced[]): Fraction => [
  Big(price).times(100 * rivals.length),
  rivals.reduce((sum, rival) => sum.plus(rival.comparablePrice), Big(0)),
];
const rounded = (fraction: Fraction) => Number(roundedQuotient(...fraction, 2));
const unrounded = ([dividend, divisor]: Fraction) => dividend.toNumber() / divisor.toNumber();
const counts = (competitor: Competitor): competitor is Priced => competitor.leftOut === null;

/** It rests on no id, so the order in which competitors were entered does not show. */
const byAddress = (a: Competitor, b: Competitor) => Number(a.url > b.url) - Number(a.url < b.url);

/** Where a product stands among its watches, of which our own page is not a competitor. */
export function positionOf(product: Priceable, watches: WatchInBrief[], scene: Scene): Position {
  const setting = settingOf(product, watches, scene);
  const { ourCurrency: currency, terms, map } = setting;
  const price = product.price && ourComparablePrice(product.price, currency, terms);
  const all = watches
    .filter(({ own }) => !own)
    .map((watch) => competitorOf(watch, setting))
    .sort(byAddress);
  const counted = all.filter(counts).sort((a, b) => compareAmounts(a.comparablePrice, b.comparablePrice));
  const [cheapest = null] = counted;
  const market = {
    currency,
    comparablePrice: price,
    competitors: [...counted, ...all.filter(({ leftOut }) => leftOut)],
    map,
    mapLeftOut: mapLeftOutOf(setting),
    compared: counted.length,
    cheapest,
    asOf: cheapest && new Date(Math.min(...counted.map(({ observedAt }) => observedAt.getTime()))),
  };
  if (!cheapest || price === null)
    return { ...market, undercut: false, gap: null, gapPercent: null, rank: null, index: null };

  const gap = Big(price).minus(cheapest.comparablePrice);
  return {
    ...market,
    undercut: gap.gt(0),
    gap: normalizeAmount(gap.toFixed(), currency),
    gapPercent: rounded(gapPercentOf(price, cheapest)),
    rank: 1 + counted.filter(({ comparablePrice }) => compareAmounts(comparablePrice, price) < 0).length,
    index: rounded(indexOf(price, counted)),
  };
}

const FOR_WANT_OF_TERMS = ['net-price', 'gross-price', 'unknown-shipping', 'other-pack', 'implausible'];

export function standingOf(position: Position): Standing {
  const { competitors, cheapest, undercut, comparablePrice: price, currency } = position;
  const market = {
    ...UNCOMPARED,
    competitor: cheapest?.shop ?? null,
    cheapest: cheapest?.comparablePrice ?? null,
    cheapestId: cheapest?.watchId ?? null,
    asked: cheapest?.asked?.amount ?? null,
    quotes: competitors.flatMap((one) => quoteOf(one, currency) ?? []),
    mapViolations: competitors.filter(({ belowMap }) => belowMap).length,
    lacksRate: competitors.some(({ leftOut }) => leftOut?.code === 'no-rate'),
    lacksTerms: competitors.some(({ leftOut }) => FOR_WANT_OF_TERMS.includes(leftOut?.code ?? '')),
  };
  if (!cheapest || price === null) return market;
  const counted = competitors.filter(counts);
  const ofEachShop = counted.filter((rival) => counted.find(({ shop }) => shop === rival.shop) === rival);
  const against = ofEachShop.map((rival) => ({
    shop: rival.shop,
    index: (+price / +rival.comparablePrice) * 100,
  }));
  const undercutBy = ofEachShop
    .map((rival) => ({ shop: rival.shop, gapPercent: unrounded(gapPercentOf(price, rival)) }))
    .filter(({ gapPercent }) => gapPercent > 0);
  const [gapPercent, index] = [unrounded(gapPercentOf(price, cheapest)), unrounded(indexOf(price, counted))];
  return { ...market, isUndercut: undercut, gapPercent, index, undercutBy, against };
}
