import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { findBrowser } from '#reading/browser';
import { PATTERN_USES } from '#reading/lookup';
import { clientOf } from '../support/client.js';
import { sumOf } from '../support/command.js';
import { withRig } from '../support/rig.js';
import { FRAMEWORKS, startScriptShop } from '../support/script-shop/shop.js';
import { checksOf, report } from './measure.js';

const PRODUCTS_OF_A_SHOP = 20;

/** A file of a process that may have ended. */
function procFile(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

function treeOf(pid: number): number[] {
  const threads = procFile(`${pid}/stat`) ? readdirSync(`/proc/${pid}/task`) : [];
  const children = threads.flatMap(
    (thread) => procFile(`${pid}/task/${thread}/children`).match(/\d+/g) ?? [],
  );
  return [pid, ...children.map(Number).flatMap(treeOf)];
}

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const ticksOf = (pid) => (procFile(`${pid}/stat`).split(') ')[1] ?? '').split(' ').slice(11, 15).map(Number);
/** With all descendants, living or ended. */
const cpuMsOfTrees = (...pids: number[]) => 10 * sum(pids.flatMap(treeOf).flatMap(ticksOf));
/** Shared pages count once. */
const mbOf = (pids: number[]) =>
  sum(pids.map((pid) => Number(/Pss:\s+(\d+)/.exec(procFile(`${pid}/smaps_rollup`))?.[1] ?? 0))) / 1024;

async function playwrightMs(program: string, urls: string[]): Promise<number> {
  const child = fork(new URL('rendering-baseline.mjs', import.meta.url), { execArgv: [] });
  child.send({ program, urls });
  await once(child, 'message');
  const beforeMs = cpuMsOfTrees(child.pid);
  child.send('again');
  await once(child, 'message');
  const ms = (cpuMsOfTrees(child.pid) - beforeMs) / urls.length;
  child.kill('SIGINT');
  await once(child, 'exit');
  return ms;
}

/** The CPU that checks of script-only pages take: between two renderings, and over a replay's whole life. */
export async function scriptCost() {
  const program = findBrowser(undefined, process.env.PATH);
  if (!program) throw new Error('This part needs Chromium on PATH.');
  const shops = await Promise.all(FRAMEWORKS.map(startScriptShop));
  const urls = shops.flatMap((shop) =>
    Array.from(
      { length: PRODUCTS_OF_A_SHOP },
      (_, at) => shop.sell(100 + at, `Kettle K${at}`, 1990 + 731 * at).url,
    ),
  );
  const baselineMs = await playwrightMs(program, urls);

  await withRig({ PRICEWATCH_SHOP_RATE: '100', PRICEWATCH_BROWSER: program }, async (rig) => {
    const [api, scheduler, worker] = await rig.start('api', 'scheduler', 'worker');
    await clientOf(api.url).post('/v1/watchlists', {
      name: 'Bench',
      every: '1s',
      watches: urls.map((url) => ({ url })),
    });
    await api.stop();
    let browserMb = 0;
    async function sampleWhen(isThere: (sample) => boolean) {
      for (; ; await sleep(500)) {
        const metrics = await worker.metrics();
        browserMb = Math.max(browserMb, mbOf(treeOf(worker.child.pid).slice(1)));
        const sample = {
          checks: await checksOf([worker]),
          renderings: sumOf(metrics, 'pricewatch_renderings_total{'),
          carried: sumOf(metrics, 'pricewatch_replays_total{result="carried"'),
          cpuMs: cpuMsOfTrees(scheduler.child.pid, worker.child.pid, rig.redis.pid, rig.mongod.pid),
        };
        if (isThere(sample)) return sample;
      }
    }
    const learned = await sampleWhen(({ renderings, carried }) => renderings + carried >= urls.length);
    report('new pages: rendered, carried over', `${learned.renderings}, ${learned.carried}`);
    // Each stretch between two samples counts as steady if no page was rendered in it or beside it.
    const samples = [learned];
    while (samples.at(-1).checks < learned.checks + 4 * urls.length * (PATTERN_USES + 1))
      samples.push(await sampleWhen(({ checks }) => checks >= samples.at(-1).checks + urls.length));
    const stretches = samples.slice(1).map((end, at) => ({
      checks: end.checks - samples[at].checks,
      cpuMs: end.cpuMs - samples[at].cpuMs,
      renderings: end.renderings - samples[at].renderings,
    }));
    const steady = stretches.filter((_, at) =>
      stretches.slice(Math.max(0, at - 1), at + 3).every(({ renderings }) => !renderings),
    );
    const total = (all, key) => sum(all.map((one) => one[key]));
    const line = (all) => {
      const ms = total(all, 'cpuMs') / total(all, 'checks');
      return `${ms.toFixed(1)} ms in ${total(all, 'checks')} checks: ${(baselineMs / ms).toFixed(1)} times cheaper`;
    };
    report('Playwright, a fresh context for each page', `${baselineMs.toFixed(0)} ms`);
    report('a steady check (target: 20 times cheaper)', line(steady));
    report(`all checks, with ${total(stretches, 'renderings')} renderings`, line(stretches));
    report(
      "the browser's memory at most; the worker's own",
      `${Math.round(browserMb)} MB; ${Math.round(mbOf([worker.child.pid]))} MB`,
    );
  });
}
