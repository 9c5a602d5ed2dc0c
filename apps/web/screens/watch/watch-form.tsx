import { useState } from 'react';
import { api } from '../../api/api.js';
import type { Watch } from '../../api/types.js';
import { Checkbox, Field } from '../../ui/fields.js';
import { type Entries, Form } from '../../ui/form.js';
import { ProductPicker, productLinkOf } from '../watches/product-picker.js';
import { AlertFields, alertOf } from '../watchlist/alert-fields.js';

export function WatchForm({ watch, onClose }: { watch: Watch; onClose: () => void }) {
  const [inherits, setInherits] = useState(watch.alert === null);
  const css = watch.rules?.selectors.price?.[0]?.css ?? null;
  const save = (entries: Entries) =>
    api.editWatch(watch.id, {
      url: entries.text('url') ?? '',
      label: entries.text('label'),
      // A selector that the API gave more than CSS stays whole unless it is changed here.
      ...(entries.text('selector.css') !== css && { selector: entries.text('selector.css') }),
      priority: entries.has('priority'),
      alert: inherits ? null : (alertOf(entries) ?? {}),
      ...productLinkOf(entries),
    });
  return (
    <Form submit="Save" save={save} onSaved={onClose} onCancel={onClose}>
      <Field
        label="URL"
        name="url"
        type="url"
        required
        initial={watch.url}
        hint="A new URL keeps the history."
      />
      <Field label="Label" name="label" maxLength={500} initial={watch.label} />
      <Field
        label="CSS selector of the price"
        name="selector.css"
        initial={css}
        hint="Seldom needed: pointing at the price is easier."
      />
      <Checkbox
        label="Check it first when its shop is busy"
        name="priority"
        defaultChecked={watch.priority}
      />
      <ProductPicker initialId={watch.productId} isOwn={watch.own} />
      <Checkbox
        label="Use the watchlist's alert"
        checked={inherits}
        onChange={() => setInherits(!inherits)}
      />
      {!inherits && <AlertFields alert={watch.alert} />}
    </Form>
  );
}
