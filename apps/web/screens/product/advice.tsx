import { Link } from 'wouter';
import { useGet } from '../../api/queries.js';
import type { Product } from '../../api/types.js';
import { Card } from '../../ui/layout.js';
import { Table } from '../../ui/table.js';
import { decisionColumn, PRICE_COLUMNS, reasonColumn } from '../pricing/columns.js';

/** What the pricing rules make of a product, if one fits it. */
export function Advice({ product }: { product: Product }) {
  const { data } = useGet('getSuggestion', [product.id]);
  if (!data?.rule) return null;
  return (
    <Card title="Pricing" actions={<Link href="/pricing/rules">The rules</Link>}>
      <Table
        label="Suggestion"
        columns={[{ ...reasonColumn, kind: 'main' }, ...PRICE_COLUMNS, decisionColumn]}
        rows={data.suggestion ? [data.suggestion] : []}
        none={<p>{`${data.rule}: ${data.because}`}</p>}
      />
    </Card>
  );
}
