import { useLocation } from 'wouter';
import type { Input } from '#client';
import { api } from '../../api/api.js';
import { useGet } from '../../api/queries.js';
import type { Webhook } from '../../api/types.js';
import { formatDateTime } from '../../format/time.js';
import { webhookName } from '../../format/words.js';
import { Action, Delete } from '../../ui/action.js';
import { DialogButton } from '../../ui/dialog.js';
import { Form } from '../../ui/form/form.js';
import { Screen } from '../../ui/layout.js';
import { useShowSecret } from '../../ui/secrets.js';
import { Loaded } from '../../ui/states.js';
import { Ago } from '../../ui/values.js';
import { Deliveries } from './deliveries.js';
import { Events, Outcome, SendTest, WebhookState } from './webhook-facts.js';
import { EditWebhook, signingSecret } from './webhook-form.js';

function RotateSecret({ id, onClose }: { id: string; onClose: () => void }) {
  const showSecret = useShowSecret();
  async function save() {
    const rotated = await api.rotateSecret(id, { overlap: '24h' });
    onClose();
    showSecret(signingSecret(rotated));
  }
  return (
    <Form submit="Make a new secret" save={save} onCancel={onClose}>
      <p>For 24 hours, each request is signed with the old secret too.</p>
    </Form>
  );
}

function Actions({ webhook }: { webhook: Webhook }) {
  const [, navigate] = useLocation();
  return (
    <>
      <SendTest webhook={webhook} />
      <Action
        does="editWebhook"
        run={() => api.editWebhook(webhook.id, { paused: !webhook.paused })}
        done={({ paused }) => (paused ? 'The webhook is paused.' : 'The webhook is resumed.')}
      >
        {webhook.paused ? 'Resume' : 'Pause'}
      </Action>
      <DialogButton does="editWebhook" label="Edit" title="Edit the webhook">
        {(close) => <EditWebhook webhook={webhook} onClose={close} />}
      </DialogButton>
      {webhook.format === 'json' && (
        <DialogButton does="rotateSecret" label="New secret">
          {(close) => <RotateSecret id={webhook.id} onClose={close} />}
        </DialogButton>
      )}
      <Delete
        does="deleteWebhook"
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

function Trouble({ webhook: { id, disabled, refusal, failure, heldUntil } }: { webhook: Webhook }) {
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
            <Action does="editWebhook" className="small" run={change({ disabled: false })} done="Enabled.">
              Enable it again
            </Action>
          )}
        </div>
      )}
      {failure && !heldUntil && !disabled && (
        <div className="note bad">
          <p>
            The last attempt failed <Ago time={failure.at} />. An event is tried again for three days.
          </p>
          <div>
            <Outcome attempt={failure} />
          </div>
        </div>
      )}
      {heldUntil && (
        <div className="note warn">
          <p>The receiver asked for a pause. Deliveries wait until {formatDateTime(heldUntil)}.</p>
          <Action
            does="editWebhook"
            className="small"
            run={change({ heldUntil: null })}
            done="The hold is ended."
          >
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
              <WebhookState webhook={webhook} /> <Events webhook={webhook} />
            </>
          }
          actions={<Actions webhook={webhook} />}
        >
          <Trouble webhook={webhook} />
          <Deliveries webhook={webhook} />
        </Screen>
      )}
    </Loaded>
  );
}
