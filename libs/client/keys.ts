const KEPT_MS = 10 * 60_000;

/** Browsers offer `crypto.randomUUID` only over HTTPS and on loopback. */
export const newKey = () => `"${crypto.getRandomValues(new Uint32Array(4)).join('-')}"`;

/**
 * Gives a request its `Idempotency-Key`. That stays the same until `settle` is called, so that a second click, or
 * one after a lost reply, repeats the request and does not make another.
 */
export function createKeys() {
  const open = new Map<string, { key: string; atMs: number }>();
  return function keyFor(request: string) {
    const known = open.get(request);
    const key = known && Date.now() - known.atMs < KEPT_MS ? known.key : newKey();
    open.set(request, { key, atMs: Date.now() });
    return { key, settle: () => void (open.get(request)?.key === key && open.delete(request)) };
  };
}
