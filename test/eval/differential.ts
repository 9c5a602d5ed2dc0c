import { isDeepStrictEqual } from 'node:util';
import { explainOffer, extractOffer, matchesPattern, readFromScratch } from '#extract';
import { CHANGES, type Change, NOISE } from './changes.js';

interface Sample {
  id: string;
  bytes: Buffer;
  labels: { url: string };
}

export interface Tally {
  tried: number;
  answered: number;
  /** Pages on which the pattern answered and scratch read something else. */
  differences: string[];
  steppedAside: string[];
}

/** Changes the first digit of the amounts that scratch puts down to other products, wherever they are shown. */
function repriceOthers(url: string): Change {
  return (html) => {
    const { candidates } = explainOffer(Buffer.from(html, 'latin1'), { url }).explanation;
    const own = new Set(
      candidates.filter(({ rule }) => rule !== 'other-product').map(({ amount }) => amount),
    );
    const others = new Set(candidates.filter(({ amount }) => !own.has(amount)).map(({ amount }) => amount));
    return html.replace(
      /(?<=>[^<>]{0,12})(?<![\d.,])(\d+)[.,](\d\d)(?=[^<>\d]{0,12}<)/g,
      (written, whole, cents) => (others.has(`${whole}.${cents}`) ? `1${written}` : written),
    );
  };
}

/** Learns a pattern from each page, changes the page, and compares the pattern's answer with scratch's. */
export function compareTiers(samples: Sample[]) {
  const tallies = new Map<string, Tally>();
  function trial(
    name: string,
    id: string,
    url: string,
    learnedFrom: ReturnType<typeof readFromScratch>,
    bytes: Buffer,
  ) {
    const tally = tallies.get(name) ?? { tried: 0, answered: 0, differences: [], steppedAside: [] };
    tallies.set(name, tally);
    tally.tried++;
    if (!learnedFrom.pattern || !matchesPattern(JSON.parse(JSON.stringify(learnedFrom.pattern)), bytes)) {
      tally.steppedAside.push(id);
      return;
    }
    tally.answered++;
    if (!isDeepStrictEqual(extractOffer(bytes, { url }), learnedFrom.offer)) tally.differences.push(id);
  }

  for (const {
    id,
    bytes,
    labels: { url },
  } of samples) {
    const original = readFromScratch(bytes, { url });
    const { price } = original.offer;
    if (price === null) continue;
    const html = bytes.toString('latin1');
    const apply = (change: Change, to = html) => change(to, { ...original.offer, price });
    const noise = { ...NOISE, 'repriced recommendations': repriceOthers(url) };
    trial('noise: none', id, url, original, bytes);
    for (const [name, change] of Object.entries(noise)) {
      const changed = apply(change);
      if (changed !== html) trial(`noise: ${name}`, id, url, original, Buffer.from(changed, 'latin1'));
    }
    const noisy = Object.values(noise).reduce((page, change) => apply(change, page), html);
    trial('noise: all at once', id, url, original, Buffer.from(noisy, 'latin1'));
    for (const [name, change] of Object.entries(CHANGES)) {
      const changed = Buffer.from(apply(change), 'latin1');
      if (changed.equals(bytes)) continue;
      trial(name, id, url, original, changed);
      if (/^(?:sale starts,|sold out)/.test(name))
        trial(`undone: ${name}`, id, url, readFromScratch(changed, { url }), bytes);
    }
  }
  return tallies;
}

export function reportPatterns(samples: Sample[]) {
  console.log(`\n${'pattern tier, after'.padEnd(42)}pages  answered  differs from scratch`);
  for (const [name, { tried, answered, differences }] of compareTiers(samples)) {
    const share = `${Math.round((100 * answered) / tried)}%`;
    console.log(
      `${name.padEnd(42)}${String(tried).padStart(5)}${share.padStart(10)}  ${[differences.length, ...differences].join(' ')}`,
    );
  }
}
