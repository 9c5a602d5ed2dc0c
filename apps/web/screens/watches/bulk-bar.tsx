import type { Input } from '#client';
import { api } from '../../api/api.js';
import { countOf } from '../../format/numbers.js';
import { useList } from '../../shell/current-list.js';
import { Action, Delete } from '../../ui/action.js';

/** All the watches that a view holds, on any page. */
export interface Matching {
  filter: Input<'changeWatches'>['filter'];
  total: number;
  /** Each of the filters. */
  inWords: string[];
}

interface Props {
  which: { ids: string[] } | Matching;
  /** Offered instead of `which`. */
  wider: { total: number; choose: () => void } | null;
  onDone: () => void;
}

const watches = (count: number) => countOf(count, 'watch', 'watches');

function nameOf(which: Props['which']): string {
  if ('ids' in which) return watches(which.ids.length);
  return `${watches(which.total)} (${which.inWords.join(', ') || 'the whole watchlist'})`;
}

export function BulkBar({ which, wider, onDone }: Props) {
  const list = useList();
  const request = 'ids' in which ? which : { filter: which.filter, expected: which.total };
  const bulk = (action: Input<'changeWatches'>['action'], did: string) => ({
    does: 'changeWatches' as const,
    run: () => api.changeWatches(list.id, { action, ...request }),
    done: ({ matched }: { matched: number }) => `${did} ${watches(matched)}.`,
    onDone,
    className: 'small',
  });
  return (
    <section className="bulk" aria-label="Selection">
      <strong>Selected: {nameOf(which)}</strong>
      {wider && (
        <button type="button" className="link" onClick={wider.choose}>
          {`Select all ${wider.total.toLocaleString()} that match`}
        </button>
      )}
      <div className="actions">
        <Action {...bulk('check', 'Checking')}>Check now</Action>
        <Action {...bulk('pause', 'Paused')}>Pause</Action>
        <Action {...bulk('resume', 'Resumed')}>Resume</Action>
        <Delete what={nameOf(which)} {...bulk('delete', 'Deleted')}>
          {'filter' in which && 'That includes those on other pages. '}Their price history is deleted with
          them, for good.
        </Delete>
      </div>
    </section>
  );
}
