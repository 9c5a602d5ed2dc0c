import { fold } from '#base/text';
import { ourComparablePrice } from '#features/comparison';
import type { Moment, Timeline } from '#features/products';

export const GROUPINGS = ['all', 'brand', 'category', 'competitor'] as const;
export type Grouping = (typeof GROUPINGS)[number];

/** Of each grouping, a day keeps the largest. */
export const MAX_GROUPS_A_DAY = 1000;

/** Where a group of products stood at the end of a day. Only those with a price and a competitor count. */
export interface GroupDay {
  by: Grouping;
  key: string | null;
  day: string;
  products: number;
  indexSum: number;
  /** Those than which nobody, or not this competitor, was cheaper. */
  cheapest: number;
}

type Sums = [products: number, indexSum: number, cheapest: number];

/** A product's index in each of its groups. Floats will do, as only means are shown. */
function indexesOf({ product, setting }: Timeline, { price, rivals }: Moment) {
  if (price === null || rivals.length === 0) return [];
  const ours = Number(ourComparablePrice(price, setting.currency, setting.terms));
  const byShop = new Map<string, number>();
  for (const rival of rivals)
    byShop.set(rival.shop, Math.min(+rival.price, byShop.get(rival.shop) ?? Infinity));
  const index = (ours * 100 * rivals.length) / rivals.reduce((sum, rival) => sum + +rival.price, 0);
  const whole: Sums = [1, index, Number(ours <= Math.min(...byShop.values()))];
  return [
    ['all', null, whole],
    ['brand', product.brand, whole],
    ['category', product.category, whole],
    ...[...byShop].map(([shop, theirs]) => [
      'competitor',
      shop,
      [1, (ours * 100) / theirs, Number(ours <= theirs)],
    ]),
  ] as [Grouping, string | null, Sums][];
}

/** Sums the past of products into days. It keeps only what changes from one day to the next. */
export function createStandings(days: string[]) {
  const groups = new Map(GROUPINGS.map((by) => [by, new Map<string | null, Map<number, Sums>>()]));
  const weightOf = (changes: Map<number, Sums>) =>
    [...changes].reduce((sum, [at, [products]]) => sum + products * (days.length - at), 0);

  const spellings = new Map<string, string>();
  /** The first one met of a name, in whatever case. */
  function spellingOf(name: string): string {
    if (!spellings.has(fold(name))) spellings.set(fold(name), name);
    return spellings.get(fold(name)) ?? name;
  }

  function shift(indexes: ReturnType<typeof indexesOf>, at: number, sign: 1 | -1): void {
    for (const [by, name, sums] of indexes) {
      const key = name && spellingOf(name);
      let changes = groups.get(by)?.get(key);
      if (!changes) {
        changes = new Map();
        groups.get(by)?.set(key, changes);
      }
      const known = changes.get(at) ?? [0, 0, 0];
      known[0] += sign * sums[0];
      known[1] += sign * sums[1];
      known[2] += sign * sums[2];
      changes.set(at, known);
    }
  }

  let count = 0;
  return {
    count: () => count,

    /** `moments` are those at the end of each day. */
    add(timeline: Timeline, moments: Moment[]): void {
      count += 1;
      let held: ReturnType<typeof indexesOf> = [];
      moments.forEach((moment, at) => {
        if (moment === moments[at - 1]) return;
        shift(held, at, -1);
        held = indexesOf(timeline, moment);
        shift(held, at, 1);
      });
    },

    /** One group's days at a time. */
    *groups(): Generator<GroupDay[]> {
      for (const [by, ofKey] of groups) {
        const weighed = [...ofKey].map(([key, changes]) => ({ key, changes, weight: weightOf(changes) }));
        for (const { key, changes } of weighed
          .sort((a, b) => b.weight - a.weight)
          .slice(0, MAX_GROUPS_A_DAY)) {
          let [products, indexSum, cheapest] = [0, 0, 0];
          yield days.flatMap((day, at) => {
            const [a, b, c] = changes.get(at) ?? [0, 0, 0];
            [products, indexSum, cheapest] = [products + a, indexSum + b, cheapest + c];
            return products > 0 ? { by, key, day, products, indexSum, cheapest } : [];
          });
        }
      }
    },
  };
}
