import { api } from '../../api/api.js';
import type { Delivery, Webhook } from '../../api/types.js';
import { eventName, FORMATS, hostOf } from '../../format/words.js';
import { Action } from '../../ui/action.js';
import { Badge } from '../../ui/values.js';

export const webhookName = ({ format, url }: Webhook) => `${FORMATS[format]} to ${hostOf(url)}`;

export const eventsInWords = ({ events }: Webhook) =>
  events ? events.map(eventName).join(', ') || 'No events' : 'All that the watchlist sends';

export function WebhookState({ webhook: { disabled, paused, heldUntil, refusal } }: { webhook: Webhook }) {
  if (disabled) return <Badge tone="bad">Disabled</Badge>;
  if (paused) return <Badge>Paused</Badge>;
  if (heldUntil) return <Badge tone="warn">On hold</Badge>;
  return refusal ? <Badge tone="warn">Refused a message</Badge> : <Badge tone="good">Active</Badge>;
}

export function Outcome({
  attempt: { error, httpStatus, answer },
}: {
  attempt: Delivery['attempts'][number];
}) {
  return (
    <>
      {error ?? `HTTP ${httpStatus}`}
      {answer && (
        <p className="detail">
          <code>{answer}</code>
        </p>
      )}
    </>
  );
}

export function SendTest({ webhook, className }: { webhook: Webhook; className?: string }) {
  return (
    <Action
      className={className}
      run={() => api.testWebhook(webhook.id)}
      done="A test is queued. The delivery log shows how it goes."
    >
      Send a test
    </Action>
  );
}
