import { Link } from 'wouter';
import { countsInWords, DEEDS, deedInWords, targetInWords } from '#client';
import { api } from '../../api/api.js';
import { usePages } from '../../api/pages.js';
import type { Watchlist } from '../../api/types.js';
import { Downloads } from '../../ui/downloads.js';
import { Chip, Choice, SearchBox, useFilters } from '../../ui/filters.js';
import { Screen } from '../../ui/layout.js';
import type { Options } from '../../ui/options.js';
import { type Column, Rows } from '../../ui/table.js';
import { Changes, type Entry, Target, WHEN_AND_WHO } from './entries.js';

const ACTIONS: Options = Object.entries(DEEDS).sort(([, a], [, b]) => a.localeCompare(b));

function Others({ entry }: { entry: Entry }) {
  const counts = countsInWords(entry);
  if (entry.others.length === 0) return <p className="detail">{counts}</p>;
  const total = Object.values(entry.counts).reduce((sum, count) => sum + count, 0);
  return (
    <details>
      <summary>{counts}</summary>
      {entry.others.map(({ target, changes }) => (
        <div key={`${target.type} ${target.id}`} className="changed">
          <Target target={target} />
          <Changes changes={changes} />
        </div>
      ))}
      {total > entry.others.length + 1 && (
        <p className="detail">
          These are the first. For all, <Link href={`~/audit?id=${entry.id}`}>pick this entry</Link> and
          export it.
        </p>
      )}
    </details>
  );
}

const COLUMNS: Column<Entry>[] = [
  ...WHEN_AND_WHO,
  {
    name: 'What',
    kind: 'remark',
    cell: ({ action, target }) => (
      <>
        {deedInWords(action)}
        <p className="detail change">
          <Target target={target} />
        </p>
      </>
    ),
  },
  {
    name: 'Changes',
    kind: 'prose',
    cell: (entry) => (
      <>
        <Changes changes={entry.changes} />
        <Others entry={entry} />
      </>
    ),
  },
];

/** A moment of a day in the reader's own time zone, in which the table shows its times. */
function momentOf(day: string | undefined, time: string) {
  const moment = new Date(`${day}T${time}`);
  return Number.isNaN(moment.getTime()) ? undefined : moment.toISOString();
}

export function Audit({ lists }: { lists: Watchlist[] }) {
  const { get, set } = useFilters();
  const filter = {
    ...{ watchlistId: get('watchlistId'), productId: get('productId'), watchId: get('watchId') },
    ...{ id: get('id'), action: get('action'), actor: get('q')?.trim() || undefined },
    ...{ since: momentOf(get('from'), '00:00:00'), until: momentOf(get('to'), '23:59:59.999') },
  };
  const { query, paging } = usePages('listAudit', [filter]);
  const first = query.isPlaceholderData ? undefined : query.data?.items[0];
  const chip = (name: string, text: string) =>
    get(name) && <Chip text={text} onRemove={() => set(name, null)} />;
  const day = (name: string, label: string) => (
    <label className="inline">
      {label}
      <input
        type="date"
        defaultValue={get(name)}
        min="2000-01-01"
        max="9999-12-31"
        onChange={({ target }) => target.validity.valid && set(name, target.value)}
      />
    </label>
  );
  return (
    <Screen title="Audit" about="Who changed what, and when. What a check reads from a page is not in it.">
      <div className="card">
        <search className="toolbar">
          <SearchBox label="Who, by their whole name" value={get('q') ?? ''} onChange={(q) => set('q', q)} />
          <Choice
            label="Of the watchlist"
            value={filter.watchlistId ?? ''}
            options={[['', 'All watchlists'], ...lists.map(({ id, name }): [string, string] => [id, name])]}
            onChange={(id) => set('watchlistId', id)}
          />
          <Choice
            label="Action"
            value={filter.action ?? ''}
            options={[['', 'All actions'], ...ACTIONS]}
            onChange={(action) => set('action', action)}
          />
          {day('from', 'From')}
          {day('to', 'To')}
          {chip('productId', first ? targetInWords(first.target) : 'One product')}
          {chip('watchId', first ? targetInWords(first.target) : 'One watch')}
          {chip('id', 'One entry')}
          <div className="actions">
            <Downloads
              does="exportAudit"
              what="the audit log"
              name="audit"
              request={(format) => api.exportAudit({ ...filter, format })}
            />
          </div>
        </search>
        <Rows
          label="Audit log"
          of={['entry', 'entries']}
          columns={COLUMNS}
          query={query}
          paging={paging}
          none={Object.values(filter).some(Boolean) ? 'No entry matches' : 'Nothing has been changed yet'}
        />
      </div>
    </Screen>
  );
}
