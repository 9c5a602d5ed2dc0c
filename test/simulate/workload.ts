import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';

export const PAGES = 735;
export const READABLE_PAGES = 579;
export const REQUESTS = 50_000;
export const HAND_MADE_PAGES = Math.floor(PAGES / 10);

/** Pages are numbered by demand: page 0 is the top page. */
export interface Workload {
  /** Whether scratch finds each page's price. */
  readable: boolean[];
  /** The page asked for at each tick. */
  requests: number[];
}

/** As in the paper, each page is readable by its own draw, and demand is Zipf with exponent 1. */
export function drawWorkload(seed: number): Workload {
  const generator = mersenne(seed);
  const random = () => uniformFloat64(generator);

  let totalWeight = 0;
  const cumulativeWeights = Array.from({ length: PAGES }, (_, page) => {
    totalWeight += 1 / (page + 1);
    return totalWeight;
  });

  return {
    readable: Array.from({ length: PAGES }, () => random() < READABLE_PAGES / PAGES),
    requests: Array.from({ length: REQUESTS }, () => {
      const point = random() * totalWeight;
      return cumulativeWeights.findIndex((weight) => point <= weight);
    }),
  };
}

/** The paper's what-if: someone writes a pattern for each popular page that scratch cannot read. */
export function withHandMadePatterns({ readable, requests }: Workload): Workload {
  return { readable: readable.map((isReadable, page) => isReadable || page < HAND_MADE_PAGES), requests };
}
