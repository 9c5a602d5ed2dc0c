export type ResponseHead = {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  /** Where a transport that follows redirects by itself got the answer. */
  endedAt?: URL;
};

/** A header that should stand once; of repeats, the first. */
export function headerOf({ headers }: ResponseHead, name: string): string | null {
  const value = headers[name];
  return (Array.isArray(value) ? value[0] : value) || null;
}

/** A misconfigured server must not silence a shop or a webhook for longer than a day. */
const MAX_RETRY_AFTER_MS = 24 * 3_600_000;

export function retryAfterMsOf(head: ResponseHead, nowMs: number): number | null {
  const value = headerOf(head, 'retry-after')?.trim() ?? '';
  // A date is measured against the server's own clock, which may differ from ours.
  const waitMs = /^\d+(\.\d+)?$/.test(value)
    ? Math.ceil(Number(value) * 1000)
    : parseHttpDate(value) - (parseHttpDate(headerOf(head, 'date')) || nowMs);
  return Number.isNaN(waitMs) ? null : Math.min(Math.max(waitMs, 0), MAX_RETRY_AFTER_MS);
}

/** Milliseconds since the epoch, or NaN. Date.parse alone makes a date of almost anything, "-1" included. */
export function parseHttpDate(text: string | null): number {
  return text && /\d\d:\d\d:\d\d/.test(text) ? Date.parse(text) : Number.NaN;
}
