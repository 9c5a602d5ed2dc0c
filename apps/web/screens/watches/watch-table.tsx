import { useState } from 'react';
import { Link } from 'wouter';
import { useMay } from '../../api/session.js';
import type { Watch } from '../../api/types.js';
import { stockName, watchName } from '../../format/words.js';
import { useList } from '../../shell/current-list.js';
import { pickColumnOf } from '../../ui/pick.js';
import { type Column, Table } from '../../ui/table.js';
import { Ago, Badge, Change, LastSeen, Money, None, Status } from '../../ui/values.js';
import { BulkBar, type Matching } from './bulk-bar.js';

/** A check is made within this time of its turn, unless it has to wait for its shop. */
const OVERDUE_MS = 10_000;

const READINGS: Column<Watch>[] = [
  {
    name: 'Price',
    kind: 'number',
    cell: ({ latest, status }) => (
      <>
        <Money amount={latest?.price} currency={latest?.currency} />
        {latest &&
          (status === 'ok' ? (
            <p className="detail">{stockName(latest.availability)}</p>
          ) : (
            <LastSeen time={latest.observedAt} />
          ))}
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
    cell: ({ status, paused, unconfirmed, review, dueAt }) => (
      <span className="badges">
        <Status status={status} />
        {review && <Badge tone="warn">Needs a look</Badge>}
        {unconfirmed && !review && <Badge>Confirming a change</Badge>}
        {status === 'ok' && dueAt && Date.parse(dueAt) < Date.now() - OVERDUE_MS && <Badge>Check due</Badge>}
        {paused && <Badge>Paused</Badge>}
      </span>
    ),
  },
  { name: 'Checked', kind: 'number', cell: ({ checkedAt }) => <Ago time={checkedAt} /> },
];

interface Props {
  watches: Watch[];
  matching: Matching;
  onShop: (shop: string) => void;
}

export function WatchTable({ watches, matching, onShop }: Props) {
  // All that match are counted when they are chosen, so that later ones are not taken along unseen.
  const [picked, setPicked] = useState<string[] | Matching>([]);
  const { shopsWithoutSecrets } = useList();
  const shown = watches.map(({ id }) => id);
  const ids = 'total' in picked ? shown : shown.filter((id) => picked.includes(id));
  const canWiden = 'total' in picked ? picked.total !== matching.total : matching.total > ids.length;
  const picks = useMay()('changeWatches');

  const pickColumn = pickColumnOf(watches, ids, setPicked, (watch) => `${watchName(watch)} at ${watch.shop}`);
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
      <Table
        label="Watches"
        columns={[...(picks ? [pickColumn] : []), nameColumn, ...READINGS]}
        rows={watches}
      />
      {ids.length > 0 && (
        <BulkBar
          which={'total' in picked ? picked : { ids }}
          wider={canWiden ? { total: matching.total, choose: () => setPicked(matching) } : null}
          onDone={() => setPicked([])}
        />
      )}
    </>
  );
}
