import type { Input } from '#client';
import { api } from '../../api/api.js';
import type { Webhook } from '../../api/types.js';
import { EVENTS, eventName, FORMATS } from '../../format/words.js';
import { useList } from '../../shell/current-list.js';
import { EditForm } from '../../ui/form/edit-form.js';
import type { Entries } from '../../ui/form/entries.js';
import { Checkbox, Field, SelectField } from '../../ui/form/fields.js';
import { Form } from '../../ui/form/form.js';
import { useShowSecret } from '../../ui/secrets.js';
import { chosenAmong, eventField, eventValuesOf } from '../watchlist/event-choices.js';
import { isSwitchedOff } from './webhook-facts.js';

const TYPES = Object.keys(EVENTS) as (keyof typeof EVENTS)[];

export const signingSecret = ({ secret }: { secret: string }) => ({
  label: 'Signing secret',
  value: secret,
  hint: 'Your receiver verifies each request with it, by the Standard Webhooks specification.',
});

const valuesOf = (webhook?: Webhook) => ({
  name: webhook?.name,
  format: webhook?.format ?? 'json',
  takesAll: !webhook?.events,
  ...eventValuesOf(webhook?.events ?? ['price.dropped']),
});

const bodyOf = (entries: Entries) => ({
  name: entries.text('name'),
  url: entries.text('url') ?? undefined,
  format: entries.text('format') as Webhook['format'],
  events: entries.has('takesAll') ? null : chosenAmong(TYPES, entries),
});

function WebhookFields({ entries, webhook }: { entries: Entries; webhook?: Webhook }) {
  const list = useList();
  const needsSecret = webhook && webhook.format !== 'json' && entries.text('format') === 'json';
  const aboutEvent = (type: (typeof TYPES)[number]) =>
    entries.has(eventField(type)) &&
    isSwitchedOff(type, list) &&
    'Off for the watchlist. A change of these events switches it on.';
  return (
    <>
      <Field label="Name" name="name" maxLength={200} placeholder="Such as Pricing channel" />
      <SelectField
        label="Format"
        name="format"
        options={Object.entries(FORMATS)}
        hint={needsSecret && 'Saving makes a new signing secret, and shows it once.'}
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
        <Checkbox label="All that the watchlist sends" name="takesAll" />
        {!entries.has('takesAll') && (
          <div className="checkboxes">
            {TYPES.map((type) => (
              <Checkbox key={type} label={eventName(type)} name={eventField(type)} hint={aboutEvent(type)} />
            ))}
          </div>
        )}
      </fieldset>
    </>
  );
}

export function NewWebhook({ onClose }: { onClose: () => void }) {
  const [list, showSecret] = [useList(), useShowSecret()];
  async function save(entries: Entries) {
    const made = await api.addWebhook(list.id, bodyOf(entries) as Input<'addWebhook'>);
    onClose();
    // A chat verifies no signature, so its secret would only puzzle.
    if (made.format === 'json') showSecret(signingSecret(made));
  }
  return (
    <Form submit="Save" initial={valuesOf()} save={save} onCancel={onClose}>
      {(entries) => <WebhookFields entries={entries} />}
    </Form>
  );
}

export function EditWebhook({ webhook, onClose }: { webhook: Webhook; onClose: () => void }) {
  const showSecret = useShowSecret();
  async function send(changes: Input<'editWebhook'>, seen: Webhook) {
    const edited = await api.unlessChanged(seen).editWebhook(webhook.id, changes);
    // Nobody may have seen the one that it has.
    const rotated = changes.format === 'json' && (await api.rotateSecret(webhook.id));
    onClose();
    if (rotated) showSecret(signingSecret(rotated));
    return edited;
  }
  return (
    <EditForm
      subject={webhook}
      valuesOf={valuesOf}
      bodyOf={bodyOf}
      unseen={['url']}
      send={send}
      reload={() => api.getWebhook(webhook.id)}
      onSaved={onClose}
      onCancel={onClose}
    >
      {(entries) => <WebhookFields entries={entries} webhook={webhook} />}
    </EditForm>
  );
}
