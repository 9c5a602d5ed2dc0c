import { api } from '../../api/api.js';
import type { Market } from '../../api/types.js';
import { useList } from '../../shell/current-list.js';
import { Field, TextField } from '../../ui/fields.js';
import { type Entries, Form } from '../../ui/form.js';
import { Card } from '../../ui/layout.js';
import { useToast } from '../../ui/toasts.js';
import { WithoutSecrets } from './without-secrets.js';

const written = (all: Market['headers'] | undefined, joint: string) =>
  all?.map(({ name, value }) => `${name}${joint}${value}`).join('\n');

function pairsOf(text: string | null, between: RegExp, joint: string): Market['headers'] {
  const lines = text?.split(between).filter((line) => line.trim()) ?? [];
  return lines.map((line) => {
    const [name = '', ...rest] = line.split(joint);
    return { name: name.trim(), value: rest.join(joint).trim() };
  });
}

function marketOf(entries: Entries, stored: Market | null) {
  const headers = pairsOf(entries.text('headers'), /\n/, ':');
  const cookies = pairsOf(entries.text('cookies'), /[\n;]/, '=');
  const proxy = entries.text('market.proxy');
  const shops = entries.text('market.shops')?.match(/[^\s,]+/g) ?? (stored ? [] : undefined);
  return headers.length + cookies.length > 0 || proxy ? { headers, cookies, proxy, shops } : null;
}

export function MarketSettings() {
  const list = useList();
  const toast = useToast();
  const shops = list.market?.shops.join('\n');
  return (
    <Card title="Market" about="How this watchlist's pages are requested, to get one region's prices.">
      <Form
        submit="Save the market"
        save={(entries) => api.editWatchlist(list.id, { market: marketOf(entries, list.market) })}
        onSaved={() => toast({ text: 'Saved.' })}
      >
        <TextField
          label="Headers"
          name="headers"
          placeholder="Accept-Language: de-DE"
          defaultValue={written(list.market?.headers, ': ')}
        />
        <TextField
          label="Cookies"
          name="cookies"
          placeholder="country=DE"
          defaultValue={written(list.market?.cookies, '=')}
        />
        <TextField
          key={shops}
          label="Shops that get the cookies and secret headers"
          name="market.shops"
          placeholder={list.market ? 'shop.example' : 'Those that are watched now'}
          defaultValue={shops}
          hint="One on each line. A shop is added here when an admin adds a watch at it."
        />
        <WithoutSecrets />
        <Field
          label="Proxy"
          name="market.proxy"
          placeholder="http://user:password@proxy.example:3128"
          initial={list.market?.proxy}
          hint="Secrets show as ***, and stay as they are unless you replace them."
        />
      </Form>
    </Card>
  );
}
