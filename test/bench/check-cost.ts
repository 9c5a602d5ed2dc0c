import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MongoClient } from 'mongodb';
import { PATTERN_USES } from '#reading/lookup';
import { clientOf } from '../support/client.js';
import { withRig } from '../support/rig.js';
import { checksOf, cpuMsOf, report, residentMbOf } from './measure.js';

const CRAWLEE = '@crawlee/cheerio@3.18.1';
const MOST_COPIES_OF_A_PAGE = 5;
/** Of a cycle's turns, these come before any pattern runs out. */
const PATTERN_TURNS = 18;

async function answerOf(child) {
  const failed = once(child, 'exit').then(([code]) =>
    Promise.reject(new Error(`A child process ended with ${code}.`)),
  );
  return (await Promise.race([once(child, 'message'), failed]))[0];
}

function baseline(task) {
  const child = fork(new URL('baseline.mjs', import.meta.url), { execArgv: [] });
  child.send(task);
  return answerOf(child);
}

async function reportStorage(url: string, checks: number) {
  const mongo = new MongoClient(url);
  for (const name of ['watches', 'pages', 'history', 'checks']) {
    const { count, avgObjSize } = await mongo.db().command({ collStats: name });
    report(`"${name}" after ${checks} checks`, `${count} documents of ${avgObjSize} bytes`);
  }
  await mongo.close();
}

/** The CPU and memory that checks of unchanged pages with fresh tokens take, with their share of relearning. */
export function checkCost(corpus: string, wantedChecks: number) {
  return withRig({ PRICEWATCH_SHOP_RATE: '100' }, async (rig) => {
    const shops = fork(new URL('corpus-shops.ts', import.meta.url), [join(corpus, 'products')]);
    rig.own({ stop: () => shops.kill() });
    const urls = await answerOf(shops);

    const crawleeDir = join(rig.dir, 'crawlee');
    execFileSync('npm', ['install', '--silent', '--ignore-scripts', '--prefix', crawleeDir, CRAWLEE]);
    const crawleeMs = await baseline({ urls, rounds: 4, crawleeDir });
    const floorBeforeMs = await baseline({ urls, rounds: 15 });

    const [api, scheduler, worker] = await rig.start('api', 'scheduler', 'worker');
    const copies = Math.min(
      MOST_COPIES_OF_A_PAGE,
      Math.ceil(wantedChecks / urls.length / (PATTERN_USES + 1)),
    );
    const watches = urls.flatMap((url) =>
      Array.from({ length: copies }, (_, copy) => ({ url: `${url}?copy=${copy}` })),
    );
    await clientOf(api.url).post('/v1/watchlists', { name: 'Bench', every: '2s', watches });
    await api.stop();

    const pids = {
      scheduler: scheduler.child.pid,
      worker: worker.child.pid,
      Redis: rig.redis.pid,
      mongod: rig.mongod.pid,
    };
    async function sampleAt(checks: number) {
      while ((await checksOf([worker])) < checks) await sleep(500);
      const cpu = Object.values(pids).map(cpuMsOf);
      const tiers = await Promise.all(
        ['scratch', 'pattern'].map((tier) => checksOf([worker], `tier="${tier}"`)),
      );
      return { cpu, tiers, checks: await checksOf([worker]), mb: residentMbOf(pids.worker) };
    }
    // Whole cycles, each of which relearns every pattern once. The turns until then only warm up.
    const cycle = watches.length * (PATTERN_USES + 1);
    while ((await checksOf([worker], 'tier="scratch"')) < watches.length) await sleep(500);
    const warmUp = (await checksOf([worker])) + watches.length;
    const samples = [];
    const calm = [];
    for (let done = 0; done < wantedChecks + cycle; done += cycle) {
      samples.push(await sampleAt(warmUp + done));
      if (done < wantedChecks)
        calm.push([samples.at(-1), await sampleAt(warmUp + PATTERN_TURNS * watches.length + done)]);
    }
    const peakMb = residentMbOf(pids.worker, 'VmHWM');
    await Promise.all([scheduler.stop(), worker.stop()]);
    const floorMs = (floorBeforeMs + (await baseline({ urls, rounds: 15 }))) / 2;

    function reportSpan(name: string, [first, last]): number {
      const checks = last.checks - first.checks;
      const parts = last.cpu.map((ms, index) => (ms - first.cpu[index]) / checks);
      const totalMs = parts.reduce((a, b) => a + b);
      const [scratch, pattern] = last.tiers.map((count, index) =>
        ((100 * (count - first.tiers[index])) / checks).toFixed(1),
      );
      const each = Object.keys(pids).map((role, index) => `${role} ${parts[index].toFixed(2)}`);
      report(name, `${totalMs.toFixed(2)} ms: ${each.join(', ')}`);
      report('  checks', `${checks} (${pattern}% pattern, ${scratch}% scratch)`);
      report('  times undici + gunzip', (totalMs / floorMs).toFixed(2));
      return totalMs;
    }
    const last = samples.at(-1);
    report('pages', `${urls.length}`);
    report('undici + gunzip', `${floorMs.toFixed(2)} ms`);
    report('Crawlee, one selector', `${crawleeMs.toFixed(2)} ms`);
    const totalMs = reportSpan('a check (target: 2.2 times at most)', [samples[0], last]);
    reportSpan('a check while no pattern runs out, in the last cycle', calm.at(-1));
    report('times cheaper than Crawlee (target: 7 at least)', (crawleeMs / totalMs).toFixed(2));
    report(
      "worker's memory by cycle (target: 350 at most)",
      `${samples.map(({ mb }) => Math.round(mb)).join(', ')} MB; peak ${Math.round(peakMb)}`,
    );
    await reportStorage(rig.settings.MONGODB_URL, last.checks);
  });
}
