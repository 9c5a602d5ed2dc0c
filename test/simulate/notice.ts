import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';
import { parseSchedule } from '#base/schedule';
import { addressOf, longestWaitSeconds, nextInLine, nextSign } from '#features/watches';
import { periodMsOf, shareFor } from '../../libs/features/signs/sweep.js';
import { planOf } from '../../libs/features/watches/plan.js';
import { churnAt, LAST_RANK, RANK } from '../../libs/features/watches/rank.js';
import { signAfter } from '../../libs/features/watches/sign.js';
import { RECHECK_MS } from '../../libs/features/watches/verdict/confirmation.js';

const DAY_S = 86_400;
const CHANGES_A_DAY = 0.2;
/** Each page starts with the weight that its changes in these days have given it. */
const PAST_DAYS = 30;
const CONTENDERS = 0.2;
const PER_REQUEST = 250;
/** The share of its entries that a lying catalogue changes at each sweep: too few for it to be set aside as noisy. */
const LIES = 0.1;

export type Policy = 'even' | 'order' | 'signs' | 'lies';

export interface Scene {
  pages: number;
  every: string;
  /** The standard deviation of the logarithm of the pages' change rates. */
  spread: number;
  /** Changes are measured only after the first, in which the line settles. */
  days: [settling: number, measured: number];
}

const dateOf = (second: number) => new Date(1000 * second);

const noteChange = (watch, at: Date) =>
  Object.assign(watch, { churn: churnAt(watch, at) + 1, lastChange: { at } });

function meanOf(drops: { tookS: number }[]) {
  const meanS = drops.reduce((sum, { tookS }) => sum + tookS, 0) / drops.length;
  const squares = drops.reduce((sum, { tookS }) => sum + (tookS - meanS) ** 2, 0);
  return { meanS, errorS: Math.sqrt(squares) / drops.length };
}

/** One rank's waiting pages, by due time. A page that has been planned again since is passed over. */
function createLane() {
  const line = [];
  let first = 0;
  return {
    add(place) {
      let [from, to] = [first, line.length];
      while (from < to) {
        const middle = (from + to) >> 1;
        if (line[middle].dueAtMs <= place.dueAtMs) from = middle + 1;
        else to = middle;
      }
      line.splice(from, 0, place);
    },
    head() {
      while (first < line.length && line[first].page.place !== line[first]) first += 1;
      if (first > 10_000) first -= line.splice(0, first).length;
      return line[first];
    },
  };
}

/** The same for every policy: each page's stake, and the seconds at which its price changes. */
function drawPages({ pages, spread }: Scene, endS: number, random: () => number) {
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const shares = Array.from({ length: pages }, () => Math.exp(spread * normal()));
  const scale = (CHANGES_A_DAY * pages) / shares.reduce((a, b) => a + b) / DAY_S;
  return shares.map((share, at) => {
    const changes = [];
    const gapS = () => -Math.log(1 - random()) / (share * scale);
    for (let atS = gapS(); atS < endS; atS += gapS()) changes.push({ atS, isDrop: random() < 0.5 });
    const watch = {
      ...{ pageKey: addressOf(`https://shop.example/${at}`).pageKey, status: 'ok', productId: 'p' },
      ...{ isContender: random() < CONTENDERS, churn: 0, lastChange: null, sign: null, recheckAt: null },
      ...{ unconfirmed: null, createdAt: dateOf(0), checkedAt: null, observedAt: null },
    };
    for (let atS = gapS() - PAST_DAYS * DAY_S; atS < 0; atS += gapS()) noteChange(watch, dateOf(atS));
    return { watch, changes, read: 0, listed: 0, place: null, plan: 0 };
  });
}

/** One shop at one request a second. The plans, the order, the signs and the sweeps' period are the product's own. */
export function runNotice(policy: Policy, scene: Scene, seed: number) {
  const generator = mersenne(seed);
  const random = () => uniformFloat64(generator);
  const [fromS, untilS] = [scene.days[0] * DAY_S, (scene.days[0] + scene.days[1]) * DAY_S];
  const pages = drawPages(scene, untilS, random);
  const list = { ...parseSchedule({ every: scene.every }, 0, dateOf(0)), paused: false };

  const load = { pages: pages.length, rate: 1, demand: (1000 * pages.length) / list.gapMs };
  const requests = policy === 'signs' || policy === 'lies' ? Math.ceil(pages.length / PER_REQUEST) : 0;
  const catalogue = { pages: pages.length, requests, bytes: 0, trouble: 0 };
  const periodS = Math.round(periodMsOf([catalogue], load, list.gapMs) / 1000);
  const spacingS = 1 / shareFor(pages.length, load);
  const statedS = longestWaitSeconds(pages.length, 1 - requests / periodS);

  const lanes = Array.from({ length: LAST_RANK + 1 }, createLane);
  const coming = new Map();
  function plan(page, nowS: number) {
    const { dueAt, rank, hurry } = planOf(page.watch, list);
    [page.place, page.plan] = [null, page.plan + 1];
    for (const step of hurry ? [{ at: dueAt, rank }, hurry] : [{ at: dueAt, rank }]) {
      const atS = Math.max(nowS + 1, Math.ceil(step.at / 1000));
      // Even polling knows only confirmations and the longest wait.
      const inLine = policy === 'even' && step.rank > RANK.pressing ? LAST_RANK : step.rank;
      const place = { page, plan: page.plan, rank: inLine, dueAtMs: +dueAt };
      if (!coming.get(atS)?.push(place)) coming.set(atS, [place]);
    }
  }

  function sweep(request: number, nowS: number) {
    for (const page of pages.slice(request * PER_REQUEST, (request + 1) * PER_REQUEST)) {
      const before = page.listed;
      while (page.changes[page.listed]?.atS <= nowS) page.listed += 1;
      const isSign = policy === 'lies' ? random() < LIES : page.listed > Math.max(before, page.read);
      const sign = isSign && nextSign(page.watch, 'price', dateOf(nowS));
      if (!sign || sign === page.watch.sign) continue;
      page.watch.sign = sign;
      plan(page, nowS);
    }
  }

  const drops = [];
  let longestS = 0;
  function check({ page, dueAtMs }, nowS: number) {
    const [{ watch, changes }, now, before] = [page, dateOf(nowS), page.read];
    longestS = Math.max(longestS, nowS - dueAtMs / 1000);
    for (; changes[page.read]?.atS <= nowS; page.read += 1) {
      const { atS, isDrop } = changes[page.read];
      if (isDrop && atS >= fromS) drops.push({ tookS: nowS - atS, isContender: watch.isContender });
    }
    const isNew = page.read > before;
    const isConfirmed = !isNew && !!watch.unconfirmed;
    if (isConfirmed) noteChange(watch, now);
    watch.unconfirmed = isNew ? {} : null;
    watch.recheckAt = isNew ? new Date(+now + RECHECK_MS) : null;
    watch.sign = signAfter(watch.sign, now, isConfirmed);
    watch.checkedAt = watch.observedAt = now;
    plan(page, nowS);
  }

  for (const page of pages) plan(page, 0);
  // It goes on until every drop has had its time to be noticed.
  for (let nowS = 1, isOwed = false; nowS < untilS + statedS + list.gapMs / 1000; nowS += 1) {
    for (const place of coming.get(nowS) ?? []) {
      if (place.plan !== place.page.plan) continue;
      place.page.place = place;
      lanes[place.rank].add(place);
    }
    coming.delete(nowS);
    const request = (nowS % periodS) / spacingS;
    if (Number.isInteger(request) && request < requests) {
      sweep(request, nowS);
      continue;
    }
    const heads = lanes.map((lane) => lane.head()).filter(Boolean);
    if (heads.length === 0) continue;
    const turn = nextInLine(heads, 1000 * nowS, isOwed);
    ({ isOwed } = turn);
    check(turn.page, nowS);
  }

  return {
    all: meanOf(drops),
    contenders: meanOf(drops.filter((one) => one.isContender)),
    longestS,
    statedS,
  };
}
