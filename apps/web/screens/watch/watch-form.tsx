import { useState } from 'react';
import { patch } from '../../api/request.js';
import type { Watch } from '../../api/types.js';
import { Checkbox, Field } from '../../ui/fields.js';
import { type Entries, Form } from '../../ui/form.js';
import { ProductPicker, productLinkOf } from '../watches/product-picker.js';
import { AlertFields, alertOf } from '../watchlist/alert-fields.js';

export function WatchForm({ watch, onClose }: { watch: Watch; onClose: () => void }) {
  const [inherits, setInherits] = useState(watch.alert === null);
  const save = (entries: Entries) =>
    patch(`/watches/${watch.id}`, {
      url: entries.text('url'),
      label: entries.text('label'),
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
