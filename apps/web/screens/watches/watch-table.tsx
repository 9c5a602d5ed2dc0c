import { useState } from 'react';
import { Link } from 'wouter';
import type { Input } from '#client';
import type { Watch } from '../../api/types.js';
import { stockName, watchName } from '../../format/words.js';
import { useList } from '../../shell/current-list.js';
import { type Column, Table } from '../../ui/table.js';
import { Ago, Badge, Change, Money, None, Status } from '../../ui/values.js';
import { BulkBar } from './bulk-bar.js';

const READINGS: Column<Watch>[] = [
  {
    name: 'Price',
    kind: 'number',
    cell: ({ latest }) => (
      <>
        <Money amount={latest?.price} currency={latest?.currency} />
        {latest && <p className="detail">{stockName(latest.availability)}</p>}
      </>
    ),
  },
  {
    name: 'Last change',
    kind: 'number',
    cell: ({ latest, review, lastChange }) =>
      latest && lastChange ? (
        <>
          <Change from={lastChange.from} to={(review?.previous ?? latest).price} />
          <p className="detail">
            <Ago time={lastChange.at} />
          </p>
        </>
      ) : (
        <None />
      ),
  },
  {
    name: 'Status',
    cell: ({ status, paused, unconfirmed, review }) => (
      <span className="badges">
        <Status status={status} />
        {review && <Badge tone="warn">Needs a look</Badge>}
        {unconfirmed && !review && <Badge>Confirming a change</Badge>}
        {paused && <Badge>Paused</Badge>}
      </span>
    ),
  },
  { name: 'Checked', kind: 'number', cell: ({ checkedAt }) => <Ago time={checkedAt} /> },
];

interface Props {
  watches: Watch[];
  filter: Input<'changeWatches'>['filter'];
  hasMore: boolean;
  onShop: (shop: string) => void;
}

export function WatchTable({ watches, filter, hasMore, onShop }: Props) {
  const [picked, setPicked] = useState<string[] | 'all-that-match'>([]);
  const { shopsWithoutSecrets } = useList();
  const shown = watches.map(({ id }) => id);
  const ids = picked === 'all-that-match' ? shown : shown.filter((id) => picked.includes(id));
  const isWholePage = ids.length === shown.length;
  const canWiden = picked !== 'all-that-match' && (hasMore || !isWholePage);

  const pickColumn: Column<Watch> = {
    name: 'Select',
    kind: 'pick',
    head: (
      <input
        type="checkbox"
        aria-label="Select all on this page"
        checked={isWholePage}
        onChange={() => setPicked(isWholePage ? [] : shown)}
      />
    ),
    cell: (watch) => (
      <input
        type="checkbox"
        aria-label={`Select ${watchName(watch)} at ${watch.shop}`}
        checked={ids.includes(watch.id)}
        onChange={({ target }) =>
          setPicked(target.checked ? [...ids, watch.id] : ids.filter((id) => id !== watch.id))
        }
      />
    ),
  };
  const nameColumn: Column<Watch> = {
    name: 'Page',
    kind: 'main',
    cell: (watch) => (
      <>
        <Link href={`/watches/${watch.id}`}>{watchName(watch)}</Link> {watch.own && <Badge>Our page</Badge>}
        {shopsWithoutSecrets.includes(watch.shop) && <Badge tone="warn">Without the market's secrets</Badge>}
        <p className="detail">
          <button
            type="button"
            className="link"
            title="Show only this shop"
            onClick={() => onShop(watch.shop)}
          >
            {watch.shop}
          </button>
        </p>
      </>
    ),
  };

  return (
    <>
      <Table label="Watches" columns={[pickColumn, nameColumn, ...READINGS]} rows={watches} />
      {ids.length > 0 && (
        <BulkBar
          which={picked === 'all-that-match' ? { filter } : { ids }}
          onWiden={canWiden ? () => setPicked('all-that-match') : undefined}
          onDone={() => setPicked([])}
        />
      )}
    </>
  );
}
