import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Link } from 'wouter';
import type { Input, Reply } from '#client';
import { api } from '../../api/api.js';
import { useGet, useWrite } from '../../api/queries.js';
import type { Watch } from '../../api/types.js';
import { formatMoney } from '../../format/numbers.js';
import { stockName, watchName } from '../../format/words.js';
import { DialogButton } from '../../ui/dialog.js';
import { AmountField, Field, type Options } from '../../ui/fields.js';
import { Choice, Segments } from '../../ui/filters.js';
import { Form } from '../../ui/form.js';
import { Card, Screen } from '../../ui/layout.js';
import { ErrorNote, Loaded } from '../../ui/states.js';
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
type FieldName = keyof NonNullable<Input<'teachWatch'>['picks']>;

function readingOf({ status, reason, latest, unconfirmed, review }: Watch): string {
  if (status !== 'ok' || !latest) return `No price. ${reason ?? ''}`;
  if (review) return `${formatMoney(latest.price, latest.currency)} · In doubt`;
  if (unconfirmed) return `${formatMoney(unconfirmed.price, unconfirmed.currency)} · To be confirmed`;
  const { price, currency, availability, title } = latest;
  return [formatMoney(price, currency), availability && stockName(availability), title]
    .filter(Boolean)
    .join(' · ');
}

function Lesson({ watch, snapshot }: { watch: Watch; snapshot: Snapshot }) {
  const [field, setField] = useState<FieldName>('price');
  const [stock, setStock] = useState('InStock');
  const [taught, setTaught] = useState<{ example: object; watch: Watch } | null>(null);
  async function save(said: object) {
    const example = { ...said, snapshot: snapshot.id };
    setTaught({ example, watch: await api.teachWatch(watch.id, example) });
  }
  const write = useWrite(save);
  const teach = (said: object) => !write.isPending && write.mutate(said);
  const pick = (element: number) =>
    teach({ picks: { [field]: element }, ...(field === 'availability' && { availability: stock }) });

  return (
    <>
      <ErrorNote error={write.error} />
      <div className={`note ${taught ? 'good' : 'plain'}`} role="status">
        <p>
          <strong>{taught ? 'Saved. Now read:' : 'Now read:'}</strong> {readingOf(taught?.watch ?? watch)}
        </p>
        {taught && (
          <DialogButton
            label="Try it on the whole shop…"
            title={`Apply it to ${watch.shop}?`}
            className="small"
          >
            {(close) => <ShopPreview watch={watch} example={taught.example} onClose={close} />}
          </DialogButton>
        )}
      </div>
      <div className="columns">
        <div className="stack">
          <div className="actions">
            Click the right{' '}
            <Segments label="What to correct" value={field} options={FIELDS} onChange={setField} />
            {field === 'availability' && (
              <Choice label="What it means" value={stock} options={STOCKS} onChange={setStock} />
            )}
          </div>
          <Picker url={snapshot.viewUrl} onPick={pick} />
        </div>
        <Card title="Without the picker">
          {field === 'price' && (
            <ul className="rows">
              {snapshot.amounts.slice(0, SHOWN_AMOUNTS).map(({ amount, currency, text }) => (
                <li key={amount}>
                  <q className="clipped">{text}</q>
                  <button type="button" className="small" onClick={() => teach({ price: amount })}>
                    {formatMoney(amount, currency)}
                  </button>
                </li>
              ))}
            </ul>
          )}
          <Form
            key={field}
            submit="Teach"
            save={(entries) => save({ [field]: field === 'availability' ? stock : entries.amount(field) })}
          >
            {field === 'price' && <AmountField label="The right price" name="price" required />}
            {field === 'title' && <Field label="The right title" name="title" required />}
            {field === 'availability' && <p>The page says: {stockName(stock)}.</p>}
          </Form>
        </Card>
      </div>
    </>
  );
}

export function TeachScreen({ id }: { id: string }) {
  const watch = useGet('getWatch', [id]);
  const snapshot = useQuery({
    queryKey: ['snapshot', id],
    queryFn: () => api.takeSnapshot(id),
    // Each run sends requests to the shop.
    staleTime: 'static',
    refetchInterval: false,
    gcTime: 0,
  });
  return (
    <Screen
      title="Correct a reading"
      about={watch.data && <Link href={`/watches/${id}`}>{watchName(watch.data)}</Link>}
    >
      <Loaded query={watch}>
        {(one) => <Loaded query={snapshot}>{(page) => <Lesson watch={one} snapshot={page} />}</Loaded>}
      </Loaded>
    </Screen>
  );
}
