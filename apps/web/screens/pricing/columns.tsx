import { Link } from 'wouter';
import type { Suggestion } from '../../api/types.js';
import { formatGap, formatMoney } from '../../format/numbers.js';
import type { Column } from '../../ui/table.js';
import { Ago, Badge, Margin, Money, None } from '../../ui/values.js';
import { Decisions } from './decisions.js';

const LIMITS = {
  margin: 'At the margin floor',
  map: 'At the minimum',
  step: 'One step',
  ceiling: 'At the ceiling',
};
const HOLDS = {
  unsure: 'Unsure competitor',
  'no-cost': 'Floor unknown',
  conflict: 'Conflict',
  spiral: 'Spiral',
};

export const productColumn: Column<{ productId: string; sku: string; name: string | null }> = {
  name: 'Product',
  kind: 'main',
  cell: ({ productId, sku, name }) => (
    <>
      <Link href={`/products/${productId}`}>{name ?? sku}</Link>
      <p className="detail">{sku}</p>
    </>
  ),
};

export const PRICE_COLUMNS: Column<Suggestion>[] = [
  {
    name: 'Our price',
    kind: 'number',
    cell: ({ price, currency, currentMarginPercent, lowestPrice30Days: lowest }) => (
      <>
        <Money amount={price} currency={currency} />
        <Margin percent={currentMarginPercent} />
        {lowest && lowest !== price && <p className="detail">30-day low {formatMoney(lowest, currency)}</p>}
      </>
    ),
  },
  {
    name: 'New price',
    kind: 'number',
    cell: ({ suggestedPrice, currency, changePercent, marginPercent }) =>
      changePercent === null ? (
        <None />
      ) : (
        <>
          <Badge tone={changePercent > 0 ? 'good' : 'plain'}>{formatGap(changePercent, true)}</Badge>{' '}
          <strong>
            <Money amount={suggestedPrice} currency={currency} />
          </strong>
          <Margin percent={marginPercent} />
        </>
      ),
  },
];

export const reasonColumn: Column<Suggestion> = {
  name: 'Why',
  kind: 'remark',
  cell: ({ because, rule, limitedBy, hold, competitor, status, approvedAt, approvedBy }) => (
    <div className="reason">
      {because} {limitedBy && <Badge>{LIMITS[limitedBy]}</Badge>}{' '}
      {hold && <Badge tone="warn">{HOLDS[hold]}</Badge>}
      {status === 'overdue' && <Badge tone="bad">Not in our shop</Badge>}
      <p className="detail">
        {rule}
        {competitor && (
          <>
            {' · '}
            <Link href={`/watches/${competitor.watchId}`}>{competitor.shop}</Link>
          </>
        )}
        {approvedAt && (
          <>
            {` · approved by ${approvedBy}, `}
            <Ago time={approvedAt} />
          </>
        )}
      </p>
    </div>
  ),
};

export const decisionColumn: Column<Suggestion> = {
  name: 'Decide',
  kind: 'buttons',
  cell: (suggestion) => <Decisions suggestion={suggestion} />,
};
