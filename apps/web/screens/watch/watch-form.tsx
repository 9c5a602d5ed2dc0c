import { api } from '../../api/api.js';
import type { Watch } from '../../api/types.js';
import { useList } from '../../shell/current-list.js';
import { AmountField } from '../../ui/form/amount-field.js';
import { EditForm } from '../../ui/form/edit-form.js';
import type { Entries } from '../../ui/form/entries.js';
import { Checkbox, Field, SelectField } from '../../ui/form/fields.js';
import type { Options } from '../../ui/options.js';
import { ProductPicker, productLinkOf } from '../watches/product-picker.js';
import { AlertFields, alertOf, alertValuesOf } from '../watchlist/alert-fields.js';

const WHOSE: Options = [
  ['list', "The watchlist's"],
  ['both', "The watchlist's, and its own on top"],
  ['own', 'Only its own'],
];

const valuesOf = ({
  url,
  label,
  rules,
  priority,
  productId,
  own,
  quantity,
  excluded,
  alert,
  inheritAlert,
}: Watch) => ({
  ...{ url, label, priority, productId, own, quantity, excluded },
  selector: rules?.selectors.price?.[0]?.css,
  whose: alert === null ? 'list' : inheritAlert ? 'both' : 'own',
  ...alertValuesOf(alert),
});

const bodyOf = (entries: Entries) => ({
  url: entries.text('url') ?? '',
  label: entries.text('label'),
  selector: entries.text('selector'),
  priority: entries.has('priority'),
  alert: entries.text('whose') === 'list' ? null : (alertOf(entries) ?? {}),
  inheritAlert: entries.text('whose') === 'both',
  ...productLinkOf(entries),
  quantity: entries.number('quantity'),
  excluded: entries.has('excluded'),
});

export function WatchForm({ watch, onClose }: { watch: Watch; onClose: () => void }) {
  const list = useList();
  return (
    <EditForm
      subject={watch}
      valuesOf={valuesOf}
      bodyOf={bodyOf}
      // `inheritAlert` can be stored without an alert, where the form does not show it.
      send={(changes, seen, { inheritAlert }) =>
        api.unlessChanged(seen).editWatch(watch.id, { ...changes, ...(changes.alert && { inheritAlert }) })
      }
      reload={() => api.getWatch(watch.id)}
      onSaved={onClose}
      onCancel={onClose}
    >
      {(entries) => (
        <>
          <Field label="URL" name="url" type="url" required hint="A new URL keeps the history." />
          <Field label="Label" name="label" maxLength={500} />
          <Field
            label="CSS selector of the price"
            name="selector"
            hint="Seldom needed: pointing at the price is easier."
          />
          <Checkbox label="Check it first when its shop is busy" name="priority" />
          <ProductPicker entries={entries} />
          {entries.text('productId') && !entries.has('own') && (
            <>
              <AmountField
                label="Its pack, in our units"
                name="quantity"
                kind="decimal"
                hint="6 for a six-pack of what we sell singly, 1 for the same pack. Empty: as the page says."
              />
              <Checkbox label="Exclude it from the comparison" name="excluded" />
            </>
          )}
          <SelectField label="Which alert holds" name="whose" options={WHOSE} />
          {entries.text('whose') !== 'list' && (
            <AlertFields
              entries={entries}
              usualCurrency={list.currency ?? watch.latest?.currency}
              price={watch.latest?.price}
              hint={entries.text('whose') === 'both' ? "What is left empty is the watchlist's." : undefined}
            />
          )}
        </>
      )}
    </EditForm>
  );
}
