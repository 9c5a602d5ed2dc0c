import { useState } from 'react';
import { useLocation, useSearchParams } from 'wouter';
import type { Reply } from '#client';
import { api } from '../../api/api.js';
import { hostOf, STATUSES, stockName } from '../../format/words.js';
import { useList } from '../../shell/current-list.js';
import { AmountField, Field } from '../../ui/fields.js';
import { type Entries, Form } from '../../ui/form.js';
import { Card, Screen } from '../../ui/layout.js';
import { useToast } from '../../ui/toasts.js';
import { Badge, Money } from '../../ui/values.js';
import { ProductPicker, productLinkOf } from './product-picker.js';

type Preview = Reply<'readPrice'> & { url: string };

function Found({
  preview: { status, reason, price, regularPrice, currency, availability, doubts },
}: {
  preview: Preview;
}) {
  if (status !== 'ok')
    return (
      <p className="note warn" role="status">
        {STATUSES[status].meaning} {reason} You can still watch it.
      </p>
    );
  return (
    <p className="found" role="status">
      <span className="figure-value">
        <Money amount={price} currency={currency} />
      </span>
      {regularPrice && (
        <s className="muted">
          <Money amount={regularPrice} currency={currency} />
        </s>
      )}
      <span className="muted">{stockName(availability)}</span>
      {doubts.length > 0 && <Badge tone="warn">May be misread: it will need a look</Badge>}
    </p>
  );
}

function SaveWatch({ preview }: { preview: Preview }) {
  const list = useList();
  const [, navigate] = useLocation();
  const [params] = useSearchParams();
  const toast = useToast();

  async function save(entries: Entries) {
    const below = entries.amount('alert.below');
    // A watch's alert replaces the list's whole, so the list's restraints are carried over.
    const { cooldown, inStockOnly } = list.alert ?? {};
    // A currency that is typed with the amount goes before the one in the label.
    const currency = /[^\d.,$\s]/.test(below ?? '') ? undefined : (preview.currency ?? undefined);
    const alert = below ? { below, currency, cooldown, inStockOnly } : null;
    const body = { url: preview.url, label: entries.text('label'), alert, ...productLinkOf(entries) };
    const { status, reply } = await api.call('addWatch', [list.id, body]);
    if (status !== 201)
      toast({
        text: 'This page was watched already, so nothing was changed. Use Edit to change it.',
        isError: true,
      });
    return reply;
  }

  return (
    <Card title={preview.title ?? 'No product found'} about={hostOf(preview.url)}>
      <Found preview={preview} />
      <Form submit="Watch this page" save={save} onSaved={({ id }) => navigate(`/watches/${id}`)}>
        <div className="fields">
          <AmountField
            label={preview.currency ? `Alert below (${preview.currency})` : 'Alert below'}
            name="alert.below"
            hint="Leave empty for the watchlist's alert."
          />
          <Field label="Label" name="label" maxLength={500} hint="Shown instead of the page's title." />
        </div>
        <ProductPicker initialId={params.get('product')} />
      </Form>
    </Card>
  );
}

export function AddWatch() {
  const list = useList();
  const [preview, setPreview] = useState<Preview | null>(null);
  async function read({ text }: Entries): Promise<Preview> {
    setPreview(null);
    const url = text('url') ?? '';
    return { ...(await api.readPrice({ url, watchlistId: list.id })), url };
  }
  return (
    <div className="narrow">
      <Screen
        title="Add a watch"
        about="Paste the address of a product's page to see what pricewatch reads there."
      >
        <div className="card">
          <Form submit="Read the page" save={read} onSaved={setPreview}>
            <Field
              label="URL"
              name="url"
              type="url"
              required
              placeholder="https://"
              onInput={({ currentTarget, nativeEvent }) => {
                setPreview(null);
                if (nativeEvent.inputType === 'insertFromPaste') currentTarget.form?.requestSubmit();
              }}
            />
          </Form>
        </div>
        {preview && <SaveWatch preview={preview} />}
      </Screen>
    </div>
  );
}
