import { use } from 'react';
import { CurrentSession } from '../../api/session.js';
import type { Watchlist } from '../../api/types.js';
import { useList } from '../../shell/current-list.js';
import type { Entries } from '../../ui/form/entries.js';
import { TextField } from '../../ui/form/fields.js';
import { Card } from '../../ui/layout.js';
import { ListForm } from './list-form.js';
import { requestFieldsOf } from './request-fields.js';
import { WithoutSecrets } from './without-secrets.js';

const REQUEST = requestFieldsOf('market.');

const valuesOf = ({ market }: Watchlist) => ({
  ...REQUEST.valuesOf(market),
  'market.shops': market?.shops.join('\n'),
});

function bodyOf(entries: Entries, { market: stored }: Watchlist) {
  const sent = REQUEST.sentOf(entries);
  const shops = entries.text('market.shops')?.match(/[^\s,]+/g) ?? (stored ? [] : undefined);
  return { market: sent.headers.length + sent.cookies.length > 0 || sent.proxy ? { ...sent, shops } : null };
}

export function MarketSettings() {
  const list = useList();
  return (
    <Card title="Market" about="How this watchlist's pages are requested, to get one region's prices.">
      <ListForm
        submit="Save the market"
        valuesOf={valuesOf}
        bodyOf={bodyOf}
        isReadOnly={use(CurrentSession)?.role !== 'admin'}
      >
        {REQUEST.fields}
        <TextField
          label="Shops that get the cookies and secret headers"
          name="market.shops"
          placeholder={list.market ? 'shop.example' : 'Those that are watched now'}
          hint="One on each line. A shop is added here when an admin adds a watch at it."
        />
        <WithoutSecrets />
      </ListForm>
    </Card>
  );
}
