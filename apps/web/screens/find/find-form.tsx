import { useState } from 'react';
import { useLocation } from 'wouter';
import type { Input } from '#client';
import { api } from '../../api/api.js';
import { useProductName } from '../../api/chosen-product.js';
import type { Discovery } from '../../api/types.js';
import { countOf } from '../../format/numbers.js';
import { useList } from '../../shell/current-list.js';
import { Chip, Segments, useChoice, useFilters } from '../../ui/filters.js';
import { AmountField } from '../../ui/form/amount-field.js';
import type { Entries } from '../../ui/form/entries.js';
import { Field, SelectField } from '../../ui/form/fields.js';
import { Form } from '../../ui/form/form.js';
import { Card } from '../../ui/layout.js';

type Kind = Discovery['kind'];

const KINDS: [Kind, string][] = [
  ['match', 'Our products'],
  ['search', 'Keywords'],
  ['category', 'A category'],
];

function requestOf(kind: Kind, { text, amount, number }: Entries, productId: string | undefined) {
  const given = (name: string) => text(name) ?? undefined;
  const budget = number('budget') ?? undefined;
  const shops = given('shops')
    ?.split(/[\s,;]+/)
    .filter(Boolean);
  if (kind === 'category') return { kind, budget, productId, url: text('url') };
  if (kind === 'match') return { kind, budget, shops, productIds: productId ? [productId] : undefined };
  const [keywords, brand, category, condition] = ['keywords', 'brand', 'category', 'condition'].map((name) =>
    given(`query.${name}`),
  );
  const [minPrice, maxPrice] = ['minPrice', 'maxPrice'].map((name) => amount(`query.${name}`) ?? undefined);
  return {
    kind,
    budget,
    shops,
    productId,
    query: { keywords, brand, category, condition, minPrice, maxPrice },
  };
}

const QueryFields = ({ currency }: { currency: string | null }) => (
  <>
    <Field label="Keywords" name="query.keywords" maxLength={200} />
    <div className="fields">
      <Field label="Brand" name="query.brand" />
      <Field label="Category" name="query.category" />
      <AmountField label="Lowest price" name="query.minPrice" currency={currency} />
      <AmountField label="Highest price" name="query.maxPrice" currency={currency} />
      <SelectField
        label="Condition"
        name="query.condition"
        options={[
          ['', 'Any'],
          ['new', 'New'],
          ['used', 'Used'],
          ['refurbished', 'Refurbished'],
        ]}
      />
    </div>
  </>
);

/** The first press estimates the requests, and the second starts. */
export function FindForm() {
  const list = useList();
  const [, navigate] = useLocation();
  const filters = useFilters();
  const productId = filters.get('productId');
  const productName = useProductName(productId);
  const { value: kind, onChange: setKind } = useChoice('kind', KINDS);
  const [estimate, setEstimate] = useState<Discovery | null>(null);

  async function submit(entries: Entries) {
    const request = requestOf(kind, entries, productId) as Input<'startDiscovery'>;
    if (estimate) navigate(`/find/${(await api.startDiscovery(list.id, request)).id}`);
    else setEstimate(await api.startDiscovery(list.id, request, { dryRun: true }));
  }
  function choose(chosen: Kind) {
    setKind(chosen);
    setEstimate(null);
  }

  return (
    <Card
      title="Look for"
      actions={<Segments label="What to look for" value={kind} options={KINDS} onChange={choose} />}
    >
      <Form
        key={kind}
        keepsTyped
        initial={{ 'query.keywords': productName }}
        onInput={() => setEstimate(null)}
        submit={estimate ? 'Start' : 'Estimate'}
        save={submit}
      >
        {productId && (
          <div>
            <Chip
              text={`For ${productName ?? 'one product'}`}
              onRemove={() => {
                filters.set('productId', null);
                setEstimate(null);
              }}
            />
          </div>
        )}
        {kind === 'search' && <QueryFields currency={list.currency} />}
        {kind === 'category' ? (
          <Field label="The category's URL" name="url" type="url" required />
        ) : (
          <Field
            label="Shops"
            name="shops"
            placeholder="shop.example, other.example"
            hint="Leave it empty for this watchlist's competitors."
          />
        )}
        <AmountField label="Most requests to each shop" name="budget" kind="count" placeholder="Automatic" />
        {estimate && (
          <p className="note plain" role="status">
            {estimate.shops.map(
              ({ shop, estimate: fewest }) => `${shop}: at least ${countOf(fewest, 'request')}. `,
            )}
            Each stops at {estimate.budget.toLocaleString()}.
          </p>
        )}
      </Form>
    </Card>
  );
}
