import type { ComponentProps } from 'react';
import type { Input } from '#client';
import { api } from '../../api/api.js';
import type { Watchlist } from '../../api/types.js';
import { useList } from '../../shell/current-list.js';
import { EditForm } from '../../ui/form/edit-form.js';

type Props = ComponentProps<typeof EditForm<Watchlist, Input<'editWatchlist'>>>;

/** Edits some settings of the current watchlist. */
export function ListForm(props: Omit<Props, 'subject' | 'send' | 'reload'>) {
  const list = useList();
  return (
    <EditForm
      {...props}
      subject={list}
      send={(changes, seen) => api.unlessChanged(seen).editWatchlist(list.id, changes)}
      reload={() => api.getWatchlist(list.id)}
    />
  );
}
