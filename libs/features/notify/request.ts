import { Webhook as Signer } from 'standardwebhooks';
import type { WatchlistEvent } from '#features/events';
import type { Webhook } from './webhook.js';

/** An event as a request signed by the Standard Webhooks specification, with every live secret. */
export function signedRequest(event: WatchlistEvent, webhook: Webhook, now: Date) {
  const body = JSON.stringify({ type: event.type, timestamp: event.timestamp, data: event.data });
  const retired = webhook.retiredSecrets.filter(({ until }) => until > now).map(({ secret }) => secret);
  const signatures = [webhook.secret, ...retired].map((secret) =>
    new Signer(secret).sign(event.id, now, body),
  );
  return {
    body,
    headers: {
      'content-type': 'application/json',
      'webhook-id': event.id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': signatures.join(' '),
    },
  };
}
