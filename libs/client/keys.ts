const KEPT_MS = 10 * 60_000;

/** The keys of the requests whose outcome is not known yet. */
const open = new Map<string, { key: string; atMs: number }>();

/** Browsers offer `crypto.randomUUID` only over HTTPS and on loopback. */
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

/**
 * The `Idempotency-Key` of a request. It stays the same until `settle` is called, so that a second click, or one
 * after a lost reply, repeats the request and does not make another.
 */
export function keyFor(request: string) {
  const known = open.get(request);
  const key = known && Date.now() - known.atMs < KEPT_MS ? known.key : newKey();
  open.set(request, { key, atMs: Date.now() });
  return { key: `"${key}"`, settle: () => void (open.get(request)?.key === key && open.delete(request)) };
}
