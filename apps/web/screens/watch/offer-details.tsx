import type { ReactNode } from 'react';
import type { Watch } from '../../api/types.js';
import { stockName } from '../../format/words.js';
import { Card } from '../../ui/layout.js';
import { type Column, Table } from '../../ui/table.js';
import { Money, None } from '../../ui/values.js';

type Offer = NonNullable<Watch['latest']>;

function factsOf(offer: Offer): [string, ReactNode][] {
  const money = (amount: string | null) => amount && <Money amount={amount} currency={offer.currency} />;
  const facts: [string, ReactNode][] = [
    ['Former price', money(offer.regularPrice)],
    ['With a coupon', money(offer.couponPrice)],
    ['Shipping', money(offer.shipping)],
    ['Tax', offer.taxIncluded !== null && (offer.taxIncluded ? 'Included' : 'Not included')],
    ['Units in the pack', offer.quantity],
    ['Condition', offer.condition],
    ['Brand', offer.brand],
    ['Model', offer.model],
    ['SKU', offer.sku],
    ['GTIN', offer.gtin],
    ['Seller', offer.seller],
  ];
  return facts.filter(([, value]) => value);
}

/** What the page says beside the price. */
export function OfferDetails({ watch: { latest } }: { watch: Watch }) {
  if (!latest) return null;
  const { variants, sellers, currency } = latest;
  const facts = factsOf(latest);
  if (facts.length + variants.length + sellers.length === 0) return null;
  const columns = (name: string): Column<Offer['variants' | 'sellers'][number]>[] => [
    { name, kind: 'main', cell: (row) => row.name ?? ('sku' in row ? row.sku : null) ?? <None /> },
    { name: 'Price', kind: 'number', cell: ({ price }) => <Money amount={price} currency={currency} /> },
    { name: 'Stock', cell: ({ availability }) => stockName(availability) },
  ];
  const terms: Column<Offer['sellers'][number]>[] = [
    {
      name: 'Shipping',
      kind: 'number',
      cell: ({ shipping }) => <Money amount={shipping} currency={currency} />,
    },
    { name: 'Condition', cell: ({ condition }) => condition ?? <None /> },
  ];
  return (
    <Card title="The offer">
      <dl className="facts">
        {facts.map(([name, value]) => (
          <div key={name}>
            <dt className="muted">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Table label="Sellers" columns={[...columns('Seller'), ...terms]} rows={sellers} />
      {variants.length > 0 && (
        <details>
          <summary>{variants.length.toLocaleString()} variants</summary>
          <Table label="Variants" columns={columns('Variant')} rows={variants} />
        </details>
      )}
    </Card>
  );
}
