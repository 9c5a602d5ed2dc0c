import { useLocation } from 'wouter';
import { api } from '../../api/api.js';
import { queryClient } from '../../api/cache.js';
import type { Watchlist } from '../../api/types.js';
import { AmountField } from '../../ui/form/amount-field.js';
import type { Entries } from '../../ui/form/entries.js';
import { Form } from '../../ui/form/form.js';
import { Screen } from '../../ui/layout.js';
import { EventFields, WatchlistFields, watchlistOf, watchlistValuesOf } from './watchlist-fields.js';

async function create(entries: Entries): Promise<Watchlist> {
  const vatPercent = entries.number('comparison.vatPercent');
  const list = await api.createWatchlist({
    ...watchlistOf(entries),
    ...(vatPercent !== null && { comparison: { vatPercent } }),
  });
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
          <Form
            submit="Create watchlist"
            initial={watchlistValuesOf()}
            save={create}
            onSaved={({ id }) => navigate(`/lists/${id}`)}
          >
            {(entries) => (
              <>
                <WatchlistFields entries={entries} />
                <AmountField
                  label="VAT rate"
                  name="comparison.vatPercent"
                  kind="percent"
                  mayBeZero
                  hint="The tax within your prices. Without it, margins count the tax as profit."
                />
                <details>
                  <summary>Alerts and events</summary>
                  <EventFields entries={entries} />
                </details>
              </>
            )}
          </Form>
        </div>
      </Screen>
    </div>
  );
}
