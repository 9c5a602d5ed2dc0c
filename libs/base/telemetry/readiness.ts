import type { Logger } from './logger.js';

const LOOK_MS = 1000;

/** Why a part of the process is not doing its work, or null. Anyone may read it: it quotes no error. */
export type Trouble = () => string | null;

/** Whether each database and each role of a process is at work. Every change is logged. */
export function watchReadiness(parts: Map<string, Trouble>, log: Logger) {
  const logged = new Map<string, string | null>();

  function look() {
    const troubles = [...parts].map(([part, trouble]) => ({ part, reason: trouble() }));
    for (const { part, reason } of troubles) {
      if (reason === (logged.get(part) ?? null)) continue;
      logged.set(part, reason);
      if (reason) log.warn({ part }, `Not ready: ${reason}`);
      else log.info({ part }, `Ready: ${part} is up.`);
    }
    const reasons = troubles.flatMap(({ reason }) => reason ?? []);
    return {
      status: reasons.length > 0 ? 'unavailable' : 'ok',
      ...Object.fromEntries(troubles.map(({ part, reason }) => [part, reason ? 'down' : 'up'])),
      reasons,
    };
  }

  const timer = setInterval(look, LOOK_MS).unref();
  return { look, stop: () => clearInterval(timer) };
}

export type Readiness = ReturnType<typeof watchReadiness>;
