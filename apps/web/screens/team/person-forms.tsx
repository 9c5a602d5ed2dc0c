import { api } from '../../api/api.js';
import type { Person } from '../../api/types.js';
import { EditForm } from '../../ui/form/edit-form.js';
import type { Entries } from '../../ui/form/entries.js';
import { Field } from '../../ui/form/fields.js';
import { Form } from '../../ui/form/form.js';
import { useToast } from '../../ui/toasts.js';
import { type Lists, RightsFields, rightsIn, rightsValuesOf } from './rights.js';

type Props = Lists & { onClose: () => void };

/** Admits someone new, or a `removed` person again. */
export function AdmitPerson({ removed, lists, onClose }: Props & { removed?: Person }) {
  const toast = useToast();
  const save = (entries: Entries) =>
    removed
      ? api.readmitPerson(removed.id, rightsIn(entries, lists))
      : api.admitPerson({ email: entries.text('email') ?? '', ...rightsIn(entries, lists) });
  return (
    <Form
      submit="Admit"
      initial={rightsValuesOf(removed ?? { role: 'read', watchlistIds: null })}
      save={save}
      onCancel={onClose}
      onSaved={({ name }) => {
        onClose();
        toast({ text: `${name} is admitted. No mail is sent, so let them know.` });
      }}
    >
      {(entries) => (
        <>
          {!removed && (
            <Field
              label="Email"
              name="email"
              inputMode="email"
              required
              hint="As the provider has verified it."
            />
          )}
          <RightsFields entries={entries} lists={lists} isPerson />
        </>
      )}
    </Form>
  );
}

export function EditPerson({ person, lists, onClose }: Props & { person: Person }) {
  return (
    <EditForm
      subject={person}
      valuesOf={rightsValuesOf}
      bodyOf={(entries) => rightsIn(entries, lists)}
      send={(changes, seen) => api.unlessChanged(seen).editPerson(person.id, changes)}
      reload={() => api.getPerson(person.id)}
      onSaved={onClose}
      onCancel={onClose}
    >
      {(entries) => <RightsFields entries={entries} lists={lists} isPerson />}
    </EditForm>
  );
}
