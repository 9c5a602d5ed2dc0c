import { useLocation } from 'wouter';
import { api } from '../../api/api.js';
import { queryClient } from '../../api/queries.js';
import { useList } from '../../shell/current-list.js';
import { Action, Delete } from '../../ui/action.js';
import { Form } from '../../ui/form.js';
import { Screen } from '../../ui/layout.js';
import { useToast } from '../../ui/toasts.js';
import { MarketSettings } from './market.js';
import { EventFields, WatchlistFields, watchlistOf } from './watchlist-fields.js';

export function Settings() {
  const list = useList();
  const [, navigate] = useLocation();
  const toast = useToast();

  async function removeList() {
    await api.deleteWatchlist(list.id);
    // Or the start page would lead straight back to it.
    await queryClient.invalidateQueries({ queryKey: ['watchlists'] });
  }

  const actions = (
    <>
      <Action run={() => api.editWatchlist(list.id, { paused: !list.paused })} done="Saved.">
        {list.paused ? 'Resume checks' : 'Pause checks'}
      </Action>
      <Delete
        what={`“${list.name}”`}
        run={removeList}
        done="The watchlist is deleted."
        onDone={() => navigate('~/')}
      >
        Its products, watches, price history, events and webhooks are deleted with it, for good.
      </Delete>
    </>
  );
  return (
    <div className="narrow">
      <Screen title="Settings" actions={actions}>
        <div className="card">
          <Form
            submit="Save"
            save={(entries) => api.editWatchlist(list.id, watchlistOf(entries))}
            onSaved={() => toast({ text: 'Saved.' })}
          >
            <WatchlistFields list={list} />
            <EventFields key={list.alert?.currency} list={list} />
          </Form>
        </div>
        <MarketSettings />
      </Screen>
    </div>
  );
}
