import { setTimeout as sleep } from 'node:timers/promises';
import { createLogger } from '#base/telemetry';
import { startService } from '../../apps/cli/service.js';
import { readSettings } from '../../apps/cli/settings.js';
import { OFFLINE } from './command.js';
import { onEachWait } from './until.js';

const ROLES = { serve: ['api', 'scheduler', 'worker'] };
/** For what waits without `until`, as a browser or a command does. */
const UNASKED_TICK_MS = 500;
const REST_MS = 100;
const DRAIN_MS = 1000;

/** A scheduler that does its duties once whenever a test waits for something, and rests after each round. */
function onDemand(tick) {
  let isBusy = false;
  async function runOnce() {
    if (isBusy) return;
    isBusy = true;
    timer.refresh();
    // One long duty must not hold up the others.
    await Promise.race([tick(), sleep(UNASKED_TICK_MS)]);
    await sleep(REST_MS);
    isBusy = false;
  }
  const timer = setInterval(runOnce, UNASKED_TICK_MS);
  const forget = onEachWait(runOnce);
  return async () => {
    clearInterval(timer);
    forget();
  };
}

/** As `startRole`, but in this process, against the same real databases. */
export async function startInProcess(role: string, variables, clock?: (time: Date) => Date) {
  const settings = readSettings({ PRICEWATCH_PORT: '0', ...OFFLINE, ...variables });
  const output = { stdout: '', stderr: '' };
  const write = (line) => {
    output.stdout += line;
  };
  const log = createLogger(settings.logLevel, role, { write });
  const service = await startService(ROLES[role] ?? [role], { ...settings, clock, ticker: onDemand }, log);
  return {
    url: service.url,
    output,
    signInLink: service.signInLink,
    ready: () => service.ready,
    metrics: async () => (await fetch(`${service.url}/metrics`)).text(),
    stop: () => service.stop(DRAIN_MS),
  };
}
