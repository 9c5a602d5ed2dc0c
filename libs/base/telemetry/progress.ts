/** Longer than it takes to replace a silent connection, so that only what does not mend itself is reported. */
const PATIENCE_MS = 10_000;

/** Tells whether work that should go on all the time does. */
export function createProgress(nowMs = () => performance.now()) {
  let advancedAtMs = nowMs();
  let failures: { firstAtMs: number; lastAtMs: number } | null = null;
  const isOld = (atMs: number) => nowMs() - atMs > PATIENCE_MS;

  return {
    advanced(): void {
      advancedAtMs = nowMs();
      failures = null;
    },
    failed(): void {
      const firstAtMs = failures && !isOld(failures.lastAtMs) ? failures.firstAtMs : nowMs();
      failures = { firstAtMs, lastAtMs: nowMs() };
    },
    isStill: () => isOld(advancedAtMs),
    /** Whether failures have followed each other for a while, with no success between them. */
    keepsFailing: () =>
      failures !== null && !isOld(failures.lastAtMs) && failures.lastAtMs - failures.firstAtMs > PATIENCE_MS,
  };
}
