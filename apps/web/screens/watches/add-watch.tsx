import { useQuery } from '@tanstack/react-query';
import { useId, useState } from 'react';
import { useLocation, useSearchParams } from 'wouter';
import type { Reply } from '#client';
import { api } from '../../api/api.js';
import { ONLY_ONCE } from '../../api/cache.js';
import { conditionsOf } from '../../format/alert.js';
import { hostOf, STATUSES, stockName } from '../../format/words.js';
import { useList } from '../../shell/current-list.js';
import { AmountField } from '../../ui/form/amount-field.js';
import type { Entries } from '../../ui/form/entries.js';
import { Field } from '../../ui/form/fields.js';
import { Form } from '../../ui/form/form.js';
import { Card, Screen } from '../../ui/layout.js';
import { Loaded } from '../../ui/states.js';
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
  const listed = conditionsOf(list.alert, list.currency ?? preview.currency);

  async function save(entries: Entries) {
    const below = entries.money('alert.below');
    const alert = below && { below: below.amount, currency: below.currency ?? preview.currency ?? undefined };
    const body = {
      url: preview.url,
      label: entries.text('label'),
      alert,
      inheritAlert: !!alert,
      ...productLinkOf(entries),
    };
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
      <Form
        submit="Watch this page"
        initial={{ productId: params.get('product') }}
        save={save}
        onSaved={({ id }) => navigate(`/watches/${id}`)}
      >
        {(entries) => (
          <>
            <div className="fields">
              <AmountField
                label={preview.currency ? `Alert below (${preview.currency})` : 'Alert below'}
                name="alert.below"
                currency={preview.currency}
                near={preview.price}
                hint={
                  listed.length > 0
                    ? `The watchlist's alert holds too: ${listed.join(', ').toLowerCase()}.`
                    : 'Leave it empty to hear of every drop.'
                }
              />
              <Field label="Label" name="label" maxLength={500} hint="Shown instead of the page's title." />
            </div>
            <ProductPicker entries={entries} />
          </>
        )}
      </Form>
    </Card>
  );
}

/** Each asking has a preview of its own, so that a slow answer cannot stand in for a later one. */
function Reading({ url }: { url: string }) {
  const list = useList();
  const query = useQuery({
    queryKey: ['reading', useId()],
    queryFn: async ({ signal }) =>
      (await api.call('readPrice', [{ url, watchlistId: list.id, maxAge: 0 }], { signal })).reply,
    ...ONLY_ONCE,
  });
  return <Loaded query={query}>{(read) => <SaveWatch preview={{ ...read, url }} />}</Loaded>;
}

export function AddWatch() {
  const [asked, setAsked] = useState<{ url: string; atMs: number } | null>(null);
  const ask = (url: string) =>
    setAsked(URL.canParse(url.trim()) ? { url: url.trim(), atMs: Date.now() } : null);
  return (
    <div className="narrow">
      <Screen
        title="Add a watch"
        about="Paste the address of a product's page to see what pricewatch reads there."
      >
        <div className="card">
          <Form submit="Read the page" keepsTyped save={async ({ text }) => ask(text('url') ?? '')}>
            <Field
              label="URL"
              name="url"
              type="url"
              required
              placeholder="https://"
              onInput={({ currentTarget, nativeEvent }) =>
                ask(nativeEvent.inputType === 'insertFromPaste' ? currentTarget.value : '')
              }
            />
          </Form>
        </div>
        {asked && <Reading key={`${asked.atMs} ${asked.url}`} url={asked.url} />}
      </Screen>
    </div>
  );
}
