import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { until } from './until.js';

// The build, as users run it: `npm test` makes it first.
const main = fileURLToPath(new URL('../../dist/apps/cli/main.js', import.meta.url));

/** A test's process ends before the optimising compiler has paid for itself. A benchmark's does not. */
const NODE_FLAGS = process.env.VITEST ? ['--no-opt', '--single-threaded-gc'] : [];

/** No test asks the real bank for rates, or has a browser load what a saved page links to. */
export const OFFLINE = { PRICEWATCH_RATES_URL: 'http://127.0.0.1:9/rates.xml', PRICEWATCH_BROWSER: 'off' };

/** Starts `pricewatch` with only the given settings, whatever the caller's environment holds. */
export function spawnCommand(args: string[], settings: Record<string, string | undefined> = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(PRICEWATCH_|REDIS_URL|MONGODB_URL|(https?|no)_proxy$)/i.test(name),
  );
  const child = spawn(process.execPath, [...NODE_FLAGS, main, ...args], {
    env: { ...Object.fromEntries(inherited), ...OFFLINE, ...settings },
  });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  const exited = once(child, 'close').then(([code]) => ({ code, ...output }));
  const stop = (signal: NodeJS.Signals = 'SIGTERM') => {
    child.kill(signal);
    return exited;
  };
  return { child, output, exited, stop };
}

export const runCommand = (args: string[], settings = {}) => spawnCommand(args, settings).exited;

/** Starts a role on a free port, and waits until it listens. */
export async function startRole(role: string, settings: Record<string, string | undefined>) {
  const command = spawnCommand([role], { PRICEWATCH_PORT: '0', ...settings });
  const url = await until(`${role} to listen`, () => {
    if (command.child.exitCode !== null) throw new Error(`${role} ended: ${command.output.stderr}`);
    return /"url":"([^"]+)"/.exec(command.output.stdout)?.[1];
  });
  return {
    ...command,
    url,
    ready: () => until(`${role} to be ready`, async () => (await fetch(`${url}/readyz`)).ok),
    metrics: async () => (await fetch(`${url}/metrics`)).text(),
  };
}

/** The sum of the samples whose name and labels start with `series`. */
export function sumOf(metrics: string, series: string): number {
  const samples = metrics.split('\n').filter((line) => line.startsWith(series));
  return samples.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
}
