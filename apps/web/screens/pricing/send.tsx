import { Link } from 'wouter';
import { api, download } from '../../api/api.js';
import type { Pricing } from '../../api/types.js';
import { countOf } from '../../format/numbers.js';
import { useList } from '../../shell/current-list.js';
import { Action, Delete } from '../../ui/action.js';
import { Card } from '../../ui/layout.js';
import { useShowSecret } from '../../ui/secrets.js';

const FILES = [
  {
    layout: 'shopify',
    name: 'Shopify',
    how: 'Products > Import, with “Overwrite products with matching handles”.',
  },
  { layout: 'woocommerce', name: 'WooCommerce', how: 'Products > Import, with “Update existing products”.' },
  { layout: 'google', name: 'Google Merchant Center', how: 'As a supplemental data source.' },
] as const;

/** The ways by which approved prices leave. */
export function SendPrices({ pricing: { suggestions, hasFeed } }: { pricing: Pricing }) {
  const [list, showSecret] = [useList(), useShowSecret()];
  const waiting = suggestions.pending + suggestions.overdue;

  async function fetchFile(layout: (typeof FILES)[number]['layout']) {
    const response = await api.exportPrices(list.id, { layout });
    download(
      await response.blob(),
      `${list.name} prices for ${layout}.${layout === 'google' ? 'tsv' : 'csv'}`,
    );
    const warning = response.headers.get('pricewatch-warning');
    if (warning)
      throw new Error(`The file is in your downloads, but is not whole. ${decodeURIComponent(warning)}`);
  }
  return (
    <Card
      title="Send to our shop"
      about={`${countOf(waiting, 'approved price')}, until our feed or page shows each.`}
    >
      <ul className="rows">
        {FILES.map(({ layout, name, how }) => (
          <li key={layout}>
            <div>
              {name}
              <p className="detail">{how}</p>
            </div>
            <Action
              does="exportPrices"
              className="small"
              label={`Download the file for ${name}`}
              isOff={waiting === 0}
              run={() => fetchFile(layout)}
              done="The file is in your downloads."
            >
              Download
            </Action>
          </li>
        ))}
        <li>
          <div>
            A Merchant feed at a secret address
            <p className="detail">
              {hasFeed ? 'It has one.' : 'An admin can make one, for Google to fetch on its schedule.'}
            </p>
          </div>
          {hasFeed ? (
            <Delete
              does="deletePriceFeed"
              className="small"
              verb="Withdraw"
              what="the address"
              run={() => api.deletePriceFeed(list.id)}
              done="The address no longer works."
            >
              Whoever fetches it gets no more prices. You can then make a new one.
            </Delete>
          ) : (
            <Action
              does="createPriceFeed"
              className="small"
              run={() => api.createPriceFeed(list.id)}
              done="The feed has an address."
              onDone={({ path, url }) =>
                showSecret({
                  label: 'Address',
                  value: url ?? `${location.origin}${path}`,
                  hint: 'Anyone who has it can read the approved prices.',
                })
              }
            >
              Make an address
            </Action>
          )}
        </li>
      </ul>
      <p className="hint">
        Each approval also goes to the <Link href="/webhooks">webhooks</Link>, as <code>price.approved</code>.
      </p>
    </Card>
  );
}
