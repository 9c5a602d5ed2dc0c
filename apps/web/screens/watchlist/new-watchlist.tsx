import { useLocation } from 'wouter';
import { api } from '../../api/api.js';
import { queryClient } from '../../api/queries.js';
import type { Watchlist } from '../../api/types.js';
import { type Entries, Form } from '../../ui/form.js';
import { Screen } from '../../ui/layout.js';
import { EventFields, WatchlistFields, watchlistOf } from './watchlist-fields.js';

async function create(entries: Entries): Promise<Watchlist> {
  const list = await api.createWatchlist(watchlistOf(entries));
  // Its screens look for it among the known lists.
  await queryClient.invalidateQueries({ queryKey: ['watchlists'] });
  return list;
}

export function NewWatchlist({ isFirst }: { isFirst: boolean }) {
  const [, navigate] = useLocation();
  return (
    <div className="narrow">
      <Screen
        title={isFirst ? 'Welcome to pricewatch' : 'New watchlist'}
        about="A watchlist is one market: your products, your competitors' pages, and one currency. Create it, then import a spreadsheet or paste a URL."
      >
        <div className="card">
          <Form submit="Create watchlist" save={create} onSaved={({ id }) => navigate(`/lists/${id}`)}>
            <WatchlistFields />
            <details>
              <summary>Alerts and events</summary>
              <EventFields />
            </details>
          </Form>
        </div>
      </Screen>
    </div>
  );
}
