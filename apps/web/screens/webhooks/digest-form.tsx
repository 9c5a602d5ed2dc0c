import { api } from '../../api/api.js';
import type { Digest } from '../../api/types.js';
import { webhookName } from '../../format/words.js';
import { useList } from '../../shell/current-list.js';
import { EditForm } from '../../ui/form/edit-form.js';
import type { Entries } from '../../ui/form/entries.js';
import { Checkbox, Field, SelectField } from '../../ui/form/fields.js';
import { Form } from '../../ui/form/form.js';
import type { Options } from '../../ui/options.js';
import { CronFields, cronValuesOf } from '../watchlist/cron-fields.js';

const valuesOf = (digest?: Digest) => ({
  ...cronValuesOf(digest),
  webhookId: digest?.webhookId,
  emails: digest?.emails.join(', '),
  attachPositions: digest?.attachPositions,
  paused: digest?.paused,
});

const bodyOf = ({ text, has }: Entries) => ({
  cron: text('cron') ?? '',
  timezone: text('timezone') ?? '',
  webhookId: text('webhookId'),
  emails: text('emails')?.match(/[^\s,;]+/g) ?? [],
  attachPositions: has('attachPositions'),
  paused: has('paused'),
});

function DigestFields() {
  const chats: Options = useList()
    .webhooks.filter(({ format }) => format !== 'json')
    .map((webhook) => [webhook.id, webhookName(webhook)]);
  return (
    <>
      <div className="fields">
        <CronFields />
      </div>
      <SelectField
        label="Send to a webhook"
        name="webhookId"
        options={[['', 'None'], ...chats]}
        hint="One that posts to a chat."
      />
      <Field
        label="Send by email"
        name="emails"
        inputMode="email"
        hint="Addresses, with commas between them."
      />
      <Checkbox label="Attach the positions as XLSX" name="attachPositions" hint="To the email." />
    </>
  );
}

export function NewDigest({ onClose }: { onClose: () => void }) {
  const list = useList();
  return (
    <Form
      submit="Save"
      initial={valuesOf()}
      save={(entries) => api.addDigest(list.id, bodyOf(entries))}
      onSaved={onClose}
      onCancel={onClose}
    >
      <DigestFields />
    </Form>
  );
}

export function EditDigest({ digest, onClose }: { digest: Digest; onClose: () => void }) {
  return (
    <EditForm
      subject={digest}
      valuesOf={valuesOf}
      bodyOf={bodyOf}
      send={(changes, seen) => api.unlessChanged(seen).editDigest(digest.id, changes)}
      reload={() => api.getDigest(digest.id)}
      onSaved={onClose}
      onCancel={onClose}
    >
      <DigestFields />
      <Checkbox label="Paused" name="paused" />
    </EditForm>
  );
}
