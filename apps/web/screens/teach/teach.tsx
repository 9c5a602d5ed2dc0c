import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Link } from 'wouter';
import type { Reply } from '#client';
import { api } from '../../api/api.js';
import { ONLY_ONCE } from '../../api/cache.js';
import { useGet, useWrite } from '../../api/queries.js';
import type { Watch } from '../../api/types.js';
import { formatMoney } from '../../format/numbers.js';
import { stockName, watchName } from '../../format/words.js';
import { DialogButton } from '../../ui/dialog.js';
import { Choice, Segments } from '../../ui/filters.js';
import { AmountField } from '../../ui/form/amount-field.js';
import { Field, SelectField } from '../../ui/form/fields.js';
import { Form } from '../../ui/form/form.js';
import { Card, Screen } from '../../ui/layout.js';
import type { Options } from '../../ui/options.js';
import { ErrorNote, Loaded } from '../../ui/states.js';
import { readingOf, Undo } from './corrections.js';
import { type Example, type FieldName, joined, lastLessonAt, type Said, standing } from './examples.js';
import { Picker } from './picker.js';
import { ShopPreview } from './shop-preview.js';

const FIELDS: [FieldName, string][] = [
  ['price', 'Price'],
  ['availability', 'Stock'],
  ['title', 'Title'],
];
const STOCKS: Options = ['InStock', 'OutOfStock', 'PreOrder', 'BackOrder'].map((state) => [
  state,
  stockName(state),
]);
const SHOWN_AMOUNTS = 8;

type Snapshot = Reply<'takeSnapshot'>;

function TypedExample({
  field,
  watch,
  amounts,
  save,
}: {
  field: FieldName;
  watch: Watch;
  amounts: Snapshot['amounts'];
  save: (example: Example) => Promise<void>;
}) {
  // The price that is read now is wrong, so only the page can tell that it prices in thousandths.
  const near = amounts.find(({ amount }) => /\.\d{3}$/.test(amount))?.amount;
  return (
    <Form
      submit="Teach"
      save={({ amount, text }) => save({ [field]: (field === 'price' ? amount : text)(field) ?? undefined })}
      initial={{ availability: 'InStock' }}
    >
      {field === 'price' && (
        <AmountField
          label="The right price"
          name="price"
          currency={watch.latest?.currency}
          near={near}
          required
        />
      )}
      {field === 'title' && <Field label="The right title" name="title" required />}
      {field === 'availability' && (
        <SelectField label="The right stock" name="availability" options={STOCKS} />
      )}
    </Form>
  );
}

function Lesson({ polled, snapshot }: { polled: Watch; snapshot: Snapshot }) {
  const [field, setField] = useState<FieldName>('price');
  const [meaning, setMeaning] = useState('');
  const [said, setSaid] = useState<Said[]>([]);
  const [isSaving, setSaving] = useState(false);
  const [answered, setAnswered] = useState(polled);
  const watch =
    polled.revision >= answered.revision && (polled.checkedAt ?? '') >= (answered.checkedAt ?? '')
      ? polled
      : answered;
  const taught = standing(said, watch);

  async function save(given: Example) {
    const example = { ...given, snapshot: snapshot.id };
    setSaving(true);
    const after = await api
      .unlessChanged(watch)
      .teachWatch(watch.id, example)
      .finally(() => setSaving(false));
    setSaid([
      ...said.filter(({ at }) => at <= lastLessonAt(watch)),
      { field, example, at: lastLessonAt(after) },
    ]);
    setAnswered(after);
    // A meaning is given for one click, and would turn the next one's words around.
    setMeaning('');
  }
  const write = useWrite(save);
  const teach = (example: Example) => !isSaving && write.mutate(example);
  const pick = (element: number) =>
    teach({
      picks: { [field]: element },
      ...(field === 'availability' && meaning && { availability: meaning as Example['availability'] }),
    });
  const isSaved = taught.length > 0 && !write.error;

  return (
    <>
      <div className={`note heading ${isSaved ? 'good' : 'plain'}`}>
        <p role="status">
          <strong>{isSaving ? 'Saving… Still read:' : isSaved ? 'Saved. Now read:' : 'Now read:'}</strong>{' '}
          {readingOf(watch)}
        </p>
        <div className="actions">
          <Undo watch={watch} onDone={setAnswered} />
          {taught.length > 0 && (
            <DialogButton
              does="previewExample"
              label="Try it on the whole shop…"
              title={`Apply it to ${watch.shop}?`}
              className="small"
            >
              {(close) => (
                <ShopPreview
                  watch={watch}
                  example={joined(taught)}
                  fields={FIELDS.filter(([one]) => taught.some((said) => said.field === one)).map(
                    ([, name]) => name.toLowerCase(),
                  )}
                  onClose={close}
                />
              )}
            </DialogButton>
          )}
        </div>
      </div>
      <div className="columns">
        <div className="stack">
          <div className="actions">
            Click the right{' '}
            <Segments label="What to correct" value={field} options={FIELDS} onChange={setField} />
            {field === 'availability' && (
              <Choice
                label="What it means"
                value={meaning}
                options={[['', 'It means what it says'], ...STOCKS]}
                onChange={setMeaning}
              />
            )}
          </div>
          <Picker url={snapshot.viewUrl} onPick={pick} />
        </div>
        <div className="stack">
          <ErrorNote error={write.error} />
          <Card title="Without the picker">
            {field === 'price' && (
              <ul className="rows">
                {snapshot.amounts.slice(0, SHOWN_AMOUNTS).map(({ amount, currency, text }) => (
                  <li key={amount}>
                    <q className="clipped">{text}</q>
                    <button
                      type="button"
                      className="small"
                      aria-disabled={isSaving}
                      onClick={() => teach({ price: amount })}
                    >
                      {formatMoney(amount, currency)}
                    </button>
                  </li>
                ))}
              </ul>
            )}
            <TypedExample key={field} field={field} watch={watch} amounts={snapshot.amounts} save={save} />
          </Card>
        </div>
      </div>
    </>
  );
}

export function TeachScreen({ id }: { id: string }) {
  const watch = useGet('getWatch', [id]);
  const snapshot = useQuery({
    queryKey: ['snapshot', id],
    queryFn: () => api.takeSnapshot(id),
    ...ONLY_ONCE,
  });
  return (
    <Screen
      title="Correct a reading"
      about={watch.data && <Link href={`/watches/${id}`}>{watchName(watch.data)}</Link>}
    >
      <Loaded query={watch}>
        {(one) => <Loaded query={snapshot}>{(page) => <Lesson polled={one} snapshot={page} />}</Loaded>}
      </Loaded>
    </Screen>
  );
}
