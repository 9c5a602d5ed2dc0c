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
    const client = clientOf(api.url);
    const list = await client.post('/v1/watchlists', {
      name: 'Bench',
      every: '300d',
      watches: urls.map((url) => ({ url })),
    });
    let browserMb = 0;
    async function sampleAt(checks: number) {
      while ((await checksOf([worker])) < checks) {
        browserMb = Math.max(browserMb, mbOf(treeOf(worker.child.pid).slice(1)));
        await sleep(1000);
      }
      const metrics = await worker.metrics();
      return {
        checks: sumOf(metrics, 'pricewatch_checks_total{'),
        renderings: sumOf(metrics, 'pricewatch_renderings_total{'),
        cpuMs: cpuMsOfTrees(scheduler.child.pid, worker.child.pid, rig.redis.pid, rig.mongod.pid),
      };
    }
    function reportSpan(name: string, first, last) {
      const [checks, renderings] = [last.checks - first.checks, last.renderings - first.renderings];
      const ms = (last.cpuMs - first.cpuMs) / checks;
      report(name, `${ms.toFixed(1)} ms: ${(baselineMs / ms).toFixed(1)} times cheaper`);
      report('  checks, and renderings among them', `${checks}, ${renderings}`);
    }

    // All replays start together, so that the turns before their end have no rendering.
    const learned = await sampleAt(urls.length);
    await client.patch(`/v1/watchlists/${list.id}`, { every: '1s' });
    await api.stop();
    const warm = await sampleAt(4 * urls.length);
    const steady = await sampleAt((PATTERN_USES - 3) * urls.length);
    const renewed = await sampleAt(warm.checks + 2 * (PATTERN_USES + 1) * urls.length);
    report('new pages, and those of them that were rendered', `${urls.length}, ${learned.renderings}`);
    report('Playwright, a fresh context for each page', `${baselineMs.toFixed(0)} ms`);
    reportSpan('a steady check (target: 20 times cheaper)', warm, steady);
    reportSpan('a check, over two lives of each replay', warm, renewed);
    report(
      "the browser's memory at most; the worker's own",
      `${Math.round(browserMb)} MB; ${Math.round(mbOf([worker.child.pid]))} MB`,
    );
  });
}
