import type { ItemOf } from '#client';
import { usePages } from '../../api/pages.js';
import { formatGap } from '../../format/numbers.js';
import { useList } from '../../shell/current-list.js';
import { type Column, Rows } from '../../ui/table.js';
import { Margin, Money, None } from '../../ui/values.js';
import { productColumn } from '../pricing/columns.js';
import type { Filter } from './reports.js';

type Row = ItemOf<'getMatrix'>;

const ourColumn: Column<Row> = {
  name: 'Our price',
  kind: 'number',
  cell: ({ price, currency, marginPercent }) => (
    <>
      <Money amount={price} currency={currency} />
      <Margin percent={marginPercent} />
    </>
  ),
};

const columnOf = (shop: string): Column<Row> => ({
  name: shop,
  kind: 'number',
  cell({ cells, currency }) {
    const { comparablePrice, gapPercent = null, leftOut } = cells.find((cell) => cell.shop === shop) ?? {};
    if (leftOut)
      return (
        <span className="muted" title={leftOut}>
          Left out
        </span>
      );
    if (!comparablePrice) return <None />;
    return (
      <>
        <Money amount={comparablePrice} currency={currency} />
        {gapPercent !== null && (
          <p className={gapPercent > 0 ? 'detail bad' : 'detail'}>{formatGap(-gapPercent, true)}</p>
        )}
      </>
    );
  },
});

export function Matrix({ filter }: { filter: Filter }) {
  const { query, paging } = usePages('getMatrix', [useList().id, filter]);
  const columns = [productColumn, ourColumn, ...(query.data?.shops ?? []).map(columnOf)];
  return (
    <Rows
      label="Matrix"
      of={['product']}
      columns={columns}
      query={query}
      paging={paging}
      none="No product matches"
    />
  );
}
