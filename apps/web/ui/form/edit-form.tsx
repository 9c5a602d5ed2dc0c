import { useState } from 'react';
import { ApiError } from '#client';
import { useToast } from '../toasts.js';
import { type Entries, entriesOf, type Values } from './entries.js';
import { Form, type FormProps } from './form.js';
import { changesOf, clashesOf, isOverruled } from './merge.js';

interface Props<Subject, Body>
  extends Pick<FormProps<Subject>, 'onSaved' | 'onCancel' | 'isReadOnly' | 'children'> {
  submit?: string;
  subject: Subject;
  valuesOf: (subject: Subject) => Values;
  bodyOf: (entries: Entries, subject: Subject) => Body;
  /** It must make the write conditional on the revision of `seen`. */
  send: (changes: Partial<Body>, seen: Subject, whole: Body) => Promise<Subject>;
  reload: () => Promise<Subject>;
  /** The fields that show nothing of their stored values. */
  unseen?: string[];
}

/**
 * Edits something that others may edit too. It sends only what was changed here. If the subject has changed
 * meanwhile, the two edits are joined, unless both changed one field: then the person decides.
 */
export function EditForm<Subject extends { revision: number }, Body extends object>(
  props: Props<Subject, Body>,
) {
  const { subject, valuesOf, bodyOf, send, reload, unseen = [], submit = 'Save', onSaved, ...form } = props;
  const toast = useToast();
  // The fields follow the subject, except under someone's hands.
  const [held, setHeld] = useState<Subject | null>(null);
  const [isInUse, setInUse] = useState(false);
  const shown = held && (isInUse || held.revision > subject.revision) ? held : subject;

  async function saveOnto(seen: Subject, typed: Values): Promise<Subject> {
    const values = valuesOf(seen);
    const whole = bodyOf(entriesOf({ ...values, ...typed }), seen);
    const changes = changesOf(bodyOf(entriesOf(values), seen), whole);
    const isChanged = Object.keys(changes).length > 0;
    try {
      const saved = isChanged ? await send(changes, seen, whole) : seen;
      setHeld(saved);
      toast({ text: isChanged ? 'Saved.' : 'There was nothing to save.' });
      return saved;
    } catch (error) {
      if (!(error instanceof ApiError) || error.status !== 412) throw error;
      const stored = await reload();
      setHeld(stored);
      if (isOverruled(values, typed, valuesOf(stored), (some) => bodyOf(entriesOf(some), stored)))
        throw new Error(
          'Nothing was saved: someone has changed another setting meanwhile, so that a change of yours would not count. Look over the form again.',
        );
      const errors = clashesOf(values, typed, valuesOf(stored), unseen);
      if (errors.length > 0) throw new ApiError(412, error.message, { errors });
      return saveOnto(stored, typed);
    }
  }

  return (
    <Form
      {...form}
      submit={submit}
      initial={valuesOf(shown)}
      save={(_, typed) => saveOnto(shown, typed)}
      onSaved={onSaved}
      onUse={(isUsed) => {
        if (!isInUse) setHeld(shown);
        setInUse(isUsed);
      }}
    />
  );
}
