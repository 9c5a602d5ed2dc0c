import { useState } from 'react';
import { batchesOf } from '#base/paging';
import type { Input, Verb } from '#client';
import { api } from '../../api/api.js';
import { useMay } from '../../api/session.js';
import type { Suggestion } from '../../api/types.js';
import { countOf } from '../../format/numbers.js';
import { useList } from '../../shell/current-list.js';
import { Action } from '../../ui/action.js';
import { pickColumnOf } from '../../ui/pick.js';
import { Table } from '../../ui/table.js';
import { decisionColumn, PRICE_COLUMNS, productColumn, reasonColumn } from './columns.js';
import { decide, isApproved } from './decisions.js';

interface Props {
  rows: Suggestion[];
  total: number;
  filter: Input<'listSuggestions'> & Pick<Suggestion, 'status'>;
}

export function SuggestionTable({ rows, total, filter }: Props) {
  const list = useList();
  // Ids name their grounds, so what changes after it was selected is not decided unseen.
  const [picked, setPicked] = useState({ ids: [] as string[], isAll: false });
  const onPage = rows.map(({ id }) => id).filter((id) => picked.ids.includes(id));
  const ids = picked.isAll ? picked.ids : onPage;
  const pick = (chosen: string[], isAll = false) => setPicked({ ids: chosen, isAll });
  const picks = useMay()('decideSuggestions') && filter.status !== 'held';

  async function allIds() {
    const all: string[] = [];
    for await (const items of batchesOf((paging) => api.listSuggestions(list.id, { ...filter, ...paging })))
      all.push(...items.map(({ id }) => id));
    return all;
  }
  const bulk = (verb: Verb, name: string) => (
    <Action
      does="decideSuggestions"
      className={verb === 'approve' ? 'small primary' : 'small'}
      run={() => decide(list.id, verb, ids).finally(() => pick([]))}
      done={(text) => text}
    >
      {name}
    </Action>
  );
  return (
    <>
      <Table
        label="Suggestions"
        columns={[
          ...(picks ? [pickColumnOf(rows, onPage, pick, ({ sku }) => sku)] : []),
          productColumn,
          ...PRICE_COLUMNS,
          reasonColumn,
          decisionColumn,
        ]}
        rows={rows}
      />
      {ids.length > 0 && (
        <section className="bulk" aria-label="Selection">
          <strong>Selected: {countOf(ids.length, 'price')}</strong>
          {total > ids.length && (
            <Action
              does="decideSuggestions"
              className="link"
              run={allIds}
              done={({ length }) => `Selected ${countOf(length, 'price')}.`}
              onDone={(all) => pick(all, true)}
            >
              {`Select all ${total.toLocaleString()} that match`}
            </Action>
          )}
          <div className="actions">
            {filter.status === 'open' && bulk('approve', 'Approve')}
            {filter.status === 'open' && bulk('reject', 'Reject')}
            {filter.status === 'rejected' && bulk('reopen', 'Reopen')}
            {isApproved(filter) && bulk('withdraw', 'Withdraw')}
          </div>
        </section>
      )}
    </>
  );
}
