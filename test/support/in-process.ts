import { createLogger } from '#base/telemetry';
import { startService } from '../../apps/cli/service.js';
import { readSettings } from '../../apps/cli/settings.js';
import { onEachWait } from './until.js';

const ROLES = { serve: ['api', 'scheduler', 'worker'] };
/** For what waits without `until`, as a browser or a command does. */
const UNASKED_TICK_MS = 500;
const DRAIN_MS = 1000;

/** A scheduler that does its duties once whenever a test waits for something. */
function onDemand(tick) {
  const timer = setInterval(tick, UNASKED_TICK_MS);
  const forget = onEachWait(() => {
    timer.refresh();
    tick();
  });
  return async () => {
    clearInterval(timer);
    forget();
  };
}

/** As `startRole`, but in this process, against the same real databases. */
export async function startInProcess(role: string, variables, clock?: (time: Date) => Date) {
  const settings = readSettings({ PRICEWATCH_PORT: '0', ...variables });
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
