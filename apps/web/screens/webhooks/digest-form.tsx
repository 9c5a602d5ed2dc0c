import { api } from '../../api/api.js';
import type { Digest } from '../../api/types.js';
import { useList } from '../../shell/current-list.js';
import { Checkbox, Field, type Options, SelectField } from '../../ui/fields.js';
import { type Entries, Form } from '../../ui/form.js';
import { CronFields } from '../watchlist/cron-fields.js';
import { webhookName } from './webhook-facts.js';

export function DigestForm({ digest, onClose }: { digest?: Digest; onClose: () => void }) {
  const list = useList();
  const channels: Options = list.webhooks.map((webhook) => [webhook.id, webhookName(webhook)]);

  function save({ text, has }: Entries) {
    const body = {
      cron: text('cron') ?? '',
      timezone: text('timezone') ?? '',
      webhookId: text('webhookId'),
      emails: text('emails')?.split(/\s*,\s*/) ?? [],
      paused: has('paused'),
    };
    return digest ? api.editDigest(digest.id, body) : api.addDigest(list.id, body);
  }

  return (
    <Form submit="Save" save={save} onSaved={onClose} onCancel={onClose}>
      <div className="fields">
        <CronFields cron={digest?.cron} timezone={digest?.timezone} />
      </div>
      <SelectField
        label="Send to a webhook"
        name="webhookId"
        options={[['', 'None'], ...channels]}
        defaultValue={digest?.webhookId ?? ''}
      />
      <Field
        label="Send by email"
        name="emails"
        type="email"
        multiple
        initial={digest?.emails.join(', ')}
        hint="Addresses, with commas between them."
      />
      {digest && <Checkbox label="Paused" name="paused" defaultChecked={digest.paused} />}
    </Form>
  );
}
