import { useLocation } from 'wouter';
import { api } from '../../api/api.js';
import { queryClient } from '../../api/cache.js';
import { useMay } from '../../api/session.js';
import { useList } from '../../shell/current-list.js';
import { Action, Delete } from '../../ui/action.js';
import { Screen } from '../../ui/layout.js';
import { ListForm } from './list-form.js';
import { MarketSettings } from './market.js';
import { EventFields, WatchlistFields, watchlistOf, watchlistValuesOf } from './watchlist-fields.js';

export function Settings() {
  const list = useList();
  const [, navigate] = useLocation();
  const may = useMay();

  async function removeList() {
    await api.deleteWatchlist(list.id);
    // Or the start page would lead straight back to it.
    await queryClient.invalidateQueries({ queryKey: ['watchlists'] });
  }

  const actions = (
    <>
      <Action
        does="editWatchlist"
        run={() => api.editWatchlist(list.id, { paused: !list.paused })}
        done={({ paused }) => (paused ? 'The checks are paused.' : 'The checks go on.')}
      >
        {list.paused ? 'Resume checks' : 'Pause checks'}
      </Action>
      <Delete
        does="deleteWatchlist"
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
          <ListForm valuesOf={watchlistValuesOf} bodyOf={watchlistOf} isReadOnly={!may('editWatchlist')}>
            {(entries) => (
              <>
                <WatchlistFields entries={entries} />
                <EventFields entries={entries} list={list} />
              </>
            )}
          </ListForm>
        </div>
        <MarketSettings />
      </Screen>
    </div>
  );
}
