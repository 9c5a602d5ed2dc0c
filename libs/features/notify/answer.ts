import type { Webhook } from './webhook.js';

// A receiver's Retry-After is followed up to here, so that a mistaken one cannot bury an alert.
const MAX_HOLD_MS = 3_600_000;
/** After a 429 that names no time. */
const DEFAULT_HOLD_MS = 5000;

export type Service = Webhook['format'] | 'smtp';

export interface ReceiverAnswer {
  /** The HTTP status or the SMTP reply code; null if none came. */
  status: number | null;
  body: string;
  retryAfterMs: number | null;
}

/** Two are final: `refused` for this message, `gone` for every message to this address. */
export type Meaning = 'delivered' | 'retry' | 'refused' | 'gone';

interface FinalAnswer {
  means: 'refused' | 'gone';
  is(status: number, body: string): boolean;
}

const among =
  (...statuses: number[]) =>
  (status: number) =>
    statuses.includes(status);

const CHAT_REFUSAL: FinalAnswer = { means: 'refused', is: among(400, 413) };

/** The first that fits decides. Any other failure is worth another try. */
const FINAL_ANSWERS: Record<Service, FinalAnswer[]> = {
  // Standard Webhooks knows no other: a receiver that is being deployed may answer anything.
  json: [{ means: 'gone', is: among(410) }],
  slack: [
    { means: 'gone', is: among(401, 403, 404, 410) },
    { means: 'gone', is: (_, body) => /^(invalid_token|no_service|no_team|team_disabled)/.test(body) },
    CHAT_REFUSAL,
  ],
  // Discord bans an address that keeps earning a 401, 403 or 404.
  discord: [{ means: 'gone', is: among(401, 403, 404, 410) }, CHAT_REFUSAL],
  teams: [
    { means: 'gone', is: among(401, 403, 404, 410) },
    { means: 'gone', is: (_, body) => body.includes('WorkflowTriggerIsNotEnabled') },
    CHAT_REFUSAL,
  ],
  ntfy: [
    { means: 'gone', is: among(401, 403, 410) },
    // A 404 without ntfy's own code may be a proxy's, while the server behind it restarts.
    { means: 'gone', is: (_, body) => /"code":\s*40401\b/.test(body) },
    CHAT_REFUSAL,
  ],
  // RFC 5321, 4.2.1: 4yz is transient, 5yz permanent.
  smtp: [{ means: 'refused', is: (status) => status >= 500 }],
};

/** A Teams connector answers 200, and names a failure in the body. */
export function statusOfAnswer(service: Service, { status, body }: ReceiverAnswer): number | null {
  const named = service === 'teams' && /Teams endpoint returned HTTP error ([45]\d\d)/.exec(body)?.[1];
  return named ? Number(named) : status;
}

function askedWaitMs(service: Service, { body, retryAfterMs }: ReceiverAnswer): number | null {
  const seconds = service === 'discord' && /"retry_after":\s*(\d+(?:\.\d+)?)/.exec(body)?.[1];
  return retryAfterMs ?? (seconds ? Math.ceil(Number(seconds) * 1000) : null);
}

/** What an answer means, and until when its receiver wants no message at all. A redirect is a failure. */
export function judgeAnswer(
  service: Service,
  answer: ReceiverAnswer,
  now: Date,
): { meaning: Meaning; heldUntil: Date | null } {
  const status = statusOfAnswer(service, answer);
  if (status === null) return { meaning: 'retry', heldUntil: null };
  if (status >= 200 && status < 300) return { meaning: 'delivered', heldUntil: null };
  const final = FINAL_ANSWERS[service].find(({ is }) => is(status, answer.body));
  if (final) return { meaning: final.means, heldUntil: null };

  const waitMs = askedWaitMs(service, answer) ?? (status === 429 ? DEFAULT_HOLD_MS : 0);
  const heldUntil = waitMs > 0 ? new Date(now.getTime() + Math.min(waitMs, MAX_HOLD_MS)) : null;
  return { meaning: 'retry', heldUntil };
}
