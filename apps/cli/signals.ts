/** npm passes on a Ctrl-C that the terminal has sent already, so two signals this close are one. */
const SAME_SIGNAL_MS = 1000;

/** Resolves at the first request to stop. A later one ends the process without waiting. */
export function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    let firstAtMs: number | undefined;
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
      process.on(signal, () => {
        firstAtMs ??= Date.now();
        if (Date.now() - firstAtMs > SAME_SIGNAL_MS) process.exit(1);
        resolve();
      });
    }
  });
}
