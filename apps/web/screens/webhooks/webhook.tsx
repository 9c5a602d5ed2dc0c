import { useState } from 'react';
import { useLocation } from 'wouter';
import type { Input } from '#client';
import { api } from '../../api/api.js';
import { useGet } from '../../api/queries.js';
import type { Webhook } from '../../api/types.js';
import { formatDateTime } from '../../format/time.js';
import { Action, Delete } from '../../ui/action.js';
import { DialogButton } from '../../ui/dialog.js';
import { Form } from '../../ui/form.js';
import { Screen } from '../../ui/layout.js';
import { Loaded } from '../../ui/states.js';
import { Deliveries } from './deliveries.js';
import { Secret } from './secret.js';
import { eventsInWords, Outcome, SendTest, WebhookState, webhookName } from './webhook-facts.js';
import { WebhookForm } from './webhook-form.js';

function RotateSecret({ id, onClose }: { id: string; onClose: () => void }) {
  const [made, setMade] = useState<{ secret: string } | null>(null);
  if (made) return <Secret secret={made.secret} onClose={onClose} />;
  const save = () => api.rotateSecret(id, { overlap: '24h' });
  return (
    <Form submit="Make a new secret" save={save} onSaved={setMade} onCancel={onClose}>
      <p>For 24 hours, each request is signed with the old secret too.</p>
    </Form>
  );
}

function Actions({ webhook }: { webhook: Webhook }) {
  const [, navigate] = useLocation();
  return (
    <>
      <SendTest webhook={webhook} />
      <Action run={() => api.editWebhook(webhook.id, { paused: !webhook.paused })} done="Saved.">
        {webhook.paused ? 'Resume' : 'Pause'}
      </Action>
      <DialogButton label="Edit" title="Edit the webhook">
        {(close) => <WebhookForm webhook={webhook} onClose={close} />}
      </DialogButton>
      {webhook.format === 'json' && (
        <DialogButton label="New secret">
          {(close) => <RotateSecret id={webhook.id} onClose={close} />}
        </DialogButton>
      )}
      <Delete
        what="this webhook"
        run={() => api.deleteWebhook(webhook.id)}
        done="The webhook is deleted."
        onDone={() => navigate('/webhooks')}
      >
        Its delivery log is deleted with it, and waiting deliveries are not sent.
      </Delete>
    </>
  );
}

function Trouble({ webhook: { id, disabled, refusal, heldUntil } }: { webhook: Webhook }) {
  const change = (fields: Input<'editWebhook'>) => () => api.editWebhook(id, fields);
  return (
    <>
      {(disabled || refusal) && (
        <div className="note bad">
          <p>
            {disabled
              ? 'The receiver takes no more messages. Edit the URL or enable the webhook, then replay what failed.'
              : 'The receiver refused a message. It is sent again only if you replay it.'}
          </p>
          {refusal && (
            <div>
              <Outcome attempt={refusal} />
            </div>
          )}
          {disabled && (
            <Action className="small" run={change({ disabled: false })} done="Enabled.">
              Enable it again
            </Action>
          )}
        </div>
      )}
      {heldUntil && (
        <div className="note warn">
          <p>The receiver asked for a pause. Deliveries wait until {formatDateTime(heldUntil)}.</p>
          <Action className="small" run={change({ heldUntil: null })} done="The hold is ended.">
            End the hold
          </Action>
        </div>
      )}
    </>
  );
}

export function WebhookScreen({ id }: { id: string }) {
  return (
    <Loaded query={useGet('getWebhook', [id])}>
      {(webhook) => (
        <Screen
          title={webhookName(webhook)}
          about={
            <>
              <WebhookState webhook={webhook} /> {eventsInWords(webhook)}
            </>
          }
          actions={<Actions webhook={webhook} />}
        >
          <Trouble webhook={webhook} />
          <Deliveries webhookId={id} />
        </Screen>
      )}
    </Loaded>
  );
}
