import type { Input } from '#client';
import { api } from '../../api/api.js';
import { countOf } from '../../format/numbers.js';
import { useList } from '../../shell/current-list.js';
import { Action, Delete } from '../../ui/action.js';

interface Props {
  which: { ids: string[] } | { filter: Input<'changeWatches'>['filter'] };
  onWiden: (() => void) | undefined;
  onDone: () => void;
}

const watches = (count: number) => countOf(count, 'watch', 'watches');

export function BulkBar({ which, onWiden, onDone }: Props) {
  const list = useList();
  const what = 'ids' in which ? watches(which.ids.length) : 'all watches that match';
  const bulk = (action: Input<'changeWatches'>['action'], did: string) => ({
    run: () => api.changeWatches(list.id, { action, ...which }),
    done: ({ matched }: { matched: number }) => `${did} ${watches(matched)}.`,
    onDone,
    className: 'small',
  });
  return (
    <section className="bulk" aria-label="Selection">
      <strong>Selected: {what}</strong>
      {onWiden && (
        <button type="button" className="link" onClick={onWiden}>
          Select all that match
        </button>
      )}
      <div className="actions">
        <Action {...bulk('check', 'Checking')}>Check now</Action>
        <Action {...bulk('pause', 'Paused')}>Pause</Action>
        <Action {...bulk('resume', 'Resumed')}>Resume</Action>
        <Delete what={what} {...bulk('delete', 'Deleted')}>
          {'filter' in which && 'That includes those on other pages. '}Their price history is deleted with
          them, for good.
        </Delete>
      </div>
    </section>
  );
}
