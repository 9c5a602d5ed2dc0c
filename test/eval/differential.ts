import { isDeepStrictEqual } from 'node:util';
import { readGuided } from '#reading/locators';
import { matchesPattern } from '#reading/page';
import { type Guide, NO_RULES, UNGUIDED } from '#reading/rules';
import { spellingOf } from '../../libs/reading/locators/finding.js';
import { learn } from '../../libs/reading/locators/learn.js';
import { openLesson } from '../../libs/reading/locators/lesson.js';
import { readFromScratch } from '../support/scratch.js';
import { CHANGES, type Change, NOISE, REQUEST_NOISE } from './changes.js';
import { createDice, RANDOM_EDITS } from './random-edits.js';

interface Sample {
  id: string;
  bytes: Buffer;
  labels: { url: string };
}

export interface Tally {
  tried: number;
  answered: number;
  /** CPU spent on matching. */
  cpuMs: number;
  /** Pages on which the pattern answered and scratch read something else. */
  differences: string[];
  steppedAside: string[];
}

export interface Trials {
  /** Of each kind of random edit, on each page. */
  rounds: number;
  seed: number;
  /** Reads each page by locators that were taught its price, and by nothing else. */
  isTaught?: boolean;
}

function guideOf({ bytes, labels: { url } }: Sample, price: string): Guide | null {
  const example = { field: 'price', value: spellingOf('price', price) } as const;
  const shop = learn(openLesson(bytes, { url }, UNGUIDED), example, NO_RULES);
  return typeof shop === 'string' ? null : { ...UNGUIDED, shop, automatic: false };
}

/** Learns a pattern from each page, changes the page, and compares the pattern's answer with scratch's. */
export function compareTiers(samples: Sample[], { rounds, seed, isTaught }: Trials) {
  const tallies = new Map<string, Tally>();
  const dice = createDice(seed);

  for (const sample of samples) {
    const { id, bytes, labels } = sample;
    const options = { url: labels.url };
    const { price, title } = readFromScratch(bytes, options).offer;
    const guide = price && (isTaught ? guideOf(sample, price) : UNGUIDED);
    if (!guide) continue;
    const read = (page: Buffer) => readGuided(page, options, guide);
    const original = read(bytes);

    function trial(name: string, page: Buffer, { pattern, offer, locating } = original) {
      const tally = tallies.get(name) ?? {
        tried: 0,
        answered: 0,
        cpuMs: 0,
        differences: [],
        steppedAside: [],
      };
      tallies.set(name, tally);
      tally.tried++;
      const stored = JSON.parse(JSON.stringify(pattern));
      const before = process.cpuUsage();
      const matches = stored && matchesPattern(stored, page);
      const { user, system } = process.cpuUsage(before);
      tally.cpuMs += (user + system) / 1000;
      if (!matches) return void tally.steppedAside.push(id);
      tally.answered++;
      const fresh = read(page);
      if (!isDeepStrictEqual([fresh.offer, fresh.locating], [offer, locating])) tally.differences.push(id);
    }

    const html = bytes.toString('latin1');
    const apply = (change: Change, to = html) => change(to, { ...original.offer, price });
    const tryChanged = (name: string, changed: string) =>
      changed === html || trial(name, Buffer.from(changed, 'latin1'));

    trial('request: unchanged', bytes);
    for (const [name, change] of Object.entries(REQUEST_NOISE)) tryChanged(`request: ${name}`, apply(change));
    const noisy = Object.values(REQUEST_NOISE).reduce((page, change) => apply(change, page), html);
    tryChanged('request: all at once', noisy);
    for (const [name, change] of Object.entries(NOISE)) tryChanged(`noise: ${name}`, apply(change));
    for (const [name, change] of Object.entries(CHANGES)) {
      const changed = apply(change);
      tryChanged(name, changed);
      if (changed !== html && /^(?:sale starts,|sold out)/.test(name))
        trial(`undone: ${name}`, bytes, read(Buffer.from(changed, 'latin1')));
    }
    const facts = { price, title: Buffer.from(title ?? '').toString('latin1') };
    for (const [name, edit] of Object.entries(RANDOM_EDITS)) {
      for (let round = 0; round < rounds; round++)
        tryChanged(`random: ${name}`, edit(round % 2 ? noisy : html, dice, facts));
    }
  }
  return tallies;
}

/** Prints the tallies, and returns how often a pattern differed from scratch. */
export function reportPatterns(samples: Sample[], trials: Trials): number {
  const tallies = [...compareTiers(samples, trials)];
  const heading = `${trials.isTaught ? 'taught ' : ''}pattern, after`;
  console.log(`\n${heading.padEnd(42)}edits  answered  CPU, ms  differs from scratch`);
  for (const [name, { tried, answered, cpuMs, differences }] of tallies) {
    const figures = [
      `${Math.round((100 * answered) / tried)}%`.padStart(10),
      (cpuMs / tried).toFixed(2).padStart(9),
    ];
    console.log(
      `${name.padEnd(42)}${String(tried).padStart(5)}${figures.join('')}  ${[differences.length, ...differences].join(' ')}`,
    );
  }
  const sum = (count: (tally: Tally) => number) =>
    tallies.reduce((total, [, tally]) => total + count(tally), 0);
  const differing = sum(({ differences }) => differences.length);
  console.log(
    `${sum(({ tried }) => tried)} edits, ${sum(({ answered }) => answered)} answered, ${differing} differ`,
  );
  return differing;
}
