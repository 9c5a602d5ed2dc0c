import { Link } from 'wouter';
import type { Product } from '../../api/types.js';
import { formatGap } from '../../format/numbers.js';
import type { Column } from '../../ui/table.js';
import { Ago, Badge, LastSeen, Margin, Money, None } from '../../ui/values.js';

export const rankInWords = ({ rank, compared }: Product['position']) => rank && `${rank} of ${compared + 1}`;

export const nameColumn: Column<Product> = {
  name: 'Product',
  kind: 'main',
  cell: ({ id, name, sku, brand, variant, snoozed }) => (
    <>
      <Link href={`/products/${id}`}>{name ?? sku}</Link> {snoozed && <Badge>Snoozed</Badge>}
      <p className="detail">
        {[sku, brand, !name?.includes(variant ?? '') && variant].filter(Boolean).join(' · ')}
      </p>
    </>
  ),
};

export const priceColumn: Column<Product> = {
  name: 'Our price',
  kind: 'number',
  cell: ({ price, marginPercent, position, ownPage }) => (
    <>
      <Money amount={price} currency={position.currency} />
      <Margin percent={marginPercent} />
      {position.comparablePrice !== price && (
        <p className="detail">
          Delivered: <Money amount={position.comparablePrice} currency={position.currency} />
        </p>
      )}
      {ownPage?.lastSeenAt && <LastSeen time={ownPage.lastSeenAt} />}
    </>
  ),
};

export const cheapestColumn: Column<Product> = {
  name: 'Cheapest rival',
  kind: 'number',
  cell: ({ position: { cheapest, competitors, currency } }) =>
    cheapest ? (
      <>
        <Money amount={cheapest.comparablePrice} currency={currency} />
        <p className="detail">
          {cheapest.shop}
          {cheapest.stockUnknown && ' · stock unknown'}
        </p>
        {cheapest.price && cheapest.comparablePrice !== cheapest.price && (
          <p className="detail">
            Its page: <Money amount={cheapest.price} currency={cheapest.currency} />
          </p>
        )}
      </>
    ) : (
      <span className="muted">
        {competitors.length > 0 ? `${competitors.length} left out` : 'None watched'}
      </span>
    ),
};

export const gapColumn: Column<Product> = {
  name: 'Gap',
  kind: 'number',
  cell: ({ position: { gap, gapPercent, undercut, currency } }) =>
    gapPercent === null ? (
      <None />
    ) : (
      <>
        <Badge tone={undercut ? 'bad' : 'good'}>{formatGap(gapPercent, true)}</Badge>
        <p className="detail">
          {undercut && '+'}
          <Money amount={gap} currency={currency} />
        </p>
      </>
    ),
};

export const rankColumn: Column<Product> = {
  name: 'Rank',
  kind: 'number',
  cell: ({ position }) => rankInWords(position) ?? <None />,
};

export const freshnessColumn: Column<Product> = {
  name: 'As of',
  kind: 'number',
  cell: ({ position }) => <Ago time={position.asOf} />,
};
