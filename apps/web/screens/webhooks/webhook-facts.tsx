import { api } from '../../api/api.js';
import type { Delivery, Watchlist, Webhook } from '../../api/types.js';
import { formatDateTime } from '../../format/time.js';
import { EVENTS, eventName } from '../../format/words.js';
import { useList } from '../../shell/current-list.js';
import { Action } from '../../ui/action.js';
import { Badge } from '../../ui/values.js';

export const isSwitchedOff = (type: keyof typeof EVENTS, list: Watchlist) =>
  !!EVENTS[type].optIn && !list.events.some((one) => one === type);

export function Events({ webhook: { events } }: { webhook: Webhook }) {
  const list = useList();
  if (!events) return 'All that the watchlist sends';
  const names = (isOff: boolean) =>
    events
      .filter((type) => isSwitchedOff(type, list) === isOff)
      .map(eventName)
      .join(', ');
  return (
    <>
      {names(false) || 'No events'}
      {names(true) && (
        <span className="detail warn"> · Not sent while switched off in Settings: {names(true)}</span>
      )}
    </>
  );
}

export function WebhookState({
  webhook: { disabled, paused, heldUntil, refusal, failure },
}: {
  webhook: Webhook;
}) {
  if (disabled) return <Badge tone="bad">Disabled</Badge>;
  if (paused) return <Badge>Paused</Badge>;
  if (heldUntil) return <Badge tone="warn">On hold</Badge>;
  if (failure) return <Badge tone="bad">Failing</Badge>;
  return refusal ? <Badge tone="warn">Refused a message</Badge> : <Badge tone="good">Active</Badge>;
}

/** What something that has just been queued for a webhook waits for, by its state now; null if for nothing. */
export async function obstacleAt(webhookId: string): Promise<string | null> {
  const { disabled, paused, heldUntil } = await api.getWebhook(webhookId);
  if (disabled || paused) return `until the webhook is ${disabled ? 'enabled' : 'resumed'}`;
  return heldUntil && `until ${formatDateTime(heldUntil)}, as the receiver asked`;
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

export function SendTest({ webhook: { id, disabled }, className }: { webhook: Webhook; className?: string }) {
  return (
    !disabled && (
      <Action
        does="testWebhook"
        className={className}
        run={() => api.testWebhook(id).then(() => obstacleAt(id))}
        done={(obstacle) =>
          obstacle ? `The test waits ${obstacle}.` : 'A test is queued. The delivery log shows how it goes.'
        }
      >
        Send a test
      </Action>
    )
  );
}
