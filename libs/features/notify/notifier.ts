import type { Poster } from '#reading/fetch';
import { judgeAnswer, type Meaning, statusOfAnswer } from './answer.js';
import { chatRequest } from './chat/formats.js';
import type { Message } from './chat/message.js';
import { excerptOf, maskedHostname, secretsInUrl } from './secrets.js';
import type { NotifyStore } from './store.js';
import { type Attempt, holdOf, obstacleOf, type Webhook } from './webhook.js';

interface Outgoing {
  url: string;
  headers: Record<string, string>;
  body: string;
}

/** Either an attempt was made, or something stood in its way. */
export type Notified = { heldUntil: Date | null } & (
  | { attempt: Attempt; meaning: Meaning }
  | { attempt: null; obstacle: string }
);

/** Null if the message does not suit the webhook as it is by then. */
export type Compose = (webhook: Webhook, now: Date) => Outgoing | null;

export const inChat =
  (message: Message): Compose =>
  ({ format, url }) =>
    format === 'json' ? null : chatRequest(format, url, message);

function errorOf(host: string, status: number | null): string {
  const isRedirect = status !== null && status < 400;
  return `${host} answered HTTP ${status}${isRedirect ? '; redirects are not followed' : ''}.`;
}

/**
 * The one way to a webhook, for events, chat messages and digests. What a receiver's answer says about
 * later messages is kept on the webhook, which is read anew before each request.
 */
export function createNotifier(store: Pick<NotifyStore, 'webhooks' | 'now'>, post: Poster['post']) {
  async function send(webhook: Webhook, { url, ...request }: Outgoing, at: Date) {
    const result = await post(url, request, at);
    const { meaning, heldUntil } = judgeAnswer(webhook.format, result, store.now());
    const attempt = { at, httpStatus: result.status, durationMs: Math.round(result.durationMs) };
    if (meaning === 'delivered')
      return { meaning, heldUntil, attempt: { ...attempt, error: null, answer: null } };

    const address = new URL(webhook.url);
    const error = result.fault ?? errorOf(address.host, statusOfAnswer(webhook.format, result));
    const answer = excerptOf(result.body, [
      ...secretsInUrl(address),
      ...[webhook, ...webhook.retiredSecrets].map(({ secret }) => secret),
      request.headers['webhook-signature'] ?? '',
    ]);
    return {
      meaning,
      heldUntil,
      attempt: { ...attempt, error: error.replaceAll(address.hostname, maskedHostname(address)), answer },
    };
  }

  return async function notify(webhookId: string, compose: Compose): Promise<Notified> {
    const webhook = await store.webhooks.get(webhookId);
    if (!webhook) return { attempt: null, obstacle: 'The webhook is deleted.', heldUntil: null };
    const at = store.now();
    const obstacle = obstacleOf(webhook, at);
    if (obstacle) return { attempt: null, obstacle, heldUntil: holdOf(webhook, at) };
    const outgoing = compose(webhook, at);
    if (!outgoing) return { attempt: null, obstacle: 'The webhook has another format.', heldUntil: null };

    const sent = await send(webhook, outgoing, at);
    const { meaning, heldUntil, attempt } = sent;
    if (heldUntil) await store.webhooks.hold(webhook.url, heldUntil);
    if (meaning === 'delivered' && (webhook.refusal || webhook.failure))
      await store.webhooks.forgetTrouble(webhook.id);
    if (meaning === 'retry')
      await store.webhooks.update(webhook.id, { failure: attempt }, { url: webhook.url });
    if (meaning === 'delivered' || meaning === 'retry') return sent;
    const stands = await store.webhooks.noteRefusal(webhook, attempt, { disables: meaning === 'gone' });
    // The webhook was mended meanwhile, and the answer is about its former address.
    return stands ? sent : { ...sent, meaning: 'retry' };
  };
}
