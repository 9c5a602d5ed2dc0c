import { useState } from 'react';
import type { Input } from '#client';
import { api } from '../../api/api.js';
import type { Webhook } from '../../api/types.js';
import { EVENTS, FORMATS } from '../../format/words.js';
import { useList } from '../../shell/current-list.js';
import { Checkbox, Field, SelectField } from '../../ui/fields.js';
import { type Entries, Form } from '../../ui/form.js';
import { Secret } from './secret.js';

type Saved = Webhook & { secret?: string };

export function WebhookForm({ webhook, onClose }: { webhook?: Webhook; onClose: () => void }) {
  const list = useList();
  const [takesAll, setTakesAll] = useState(!webhook?.events);
  const [secret, setSecret] = useState<string | null>(null);
  if (secret) return <Secret secret={secret} onClose={onClose} />;

  function save({ text, all }: Entries) {
    const body = {
      url: text('url') ?? undefined,
      format: text('format'),
      events: takesAll ? null : all('events'),
    } as Input<'addWebhook'>;
    return webhook ? api.editWebhook(webhook.id, body) : api.addWebhook(list.id, body);
  }
  // A chat verifies no signature, so its secret would only puzzle.
  const onSaved = (saved: Saved) =>
    saved.secret && saved.format === 'json' ? setSecret(saved.secret) : onClose();

  return (
    <Form submit="Save" save={save} onSaved={onSaved} onCancel={onClose}>
      <SelectField
        label="Format"
        name="format"
        options={Object.entries(FORMATS)}
        defaultValue={webhook?.format}
      />
      <Field
        label="URL"
        name="url"
        type="url"
        required={!webhook}
        placeholder={webhook?.url ?? 'https://'}
        hint={
          webhook
            ? 'Leave empty to keep it.'
            : "Your receiver, a channel's incoming webhook, or an ntfy topic."
        }
      />
      <fieldset>
        <legend>Events</legend>
        <Checkbox
          label="All that the watchlist sends"
          checked={takesAll}
          onChange={() => setTakesAll(!takesAll)}
        />
        {!takesAll && (
          <div className="checkboxes">
            {Object.entries(EVENTS).map(([type, { name }]) => (
              <Checkbox
                key={type}
                label={name}
                name="events"
                value={type}
                defaultChecked={(webhook?.events ?? ['price.dropped']).some((one) => one === type)}
              />
            ))}
          </div>
        )}
      </fieldset>
    </Form>
  );
}
