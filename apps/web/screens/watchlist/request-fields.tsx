import type { Market } from '../../api/types.js';
import type { Entries } from '../../ui/form/entries.js';
import { Field } from '../../ui/form/fields.js';
import { PairsField } from '../../ui/form/pairs-field.js';

type Sent = Omit<Market, 'shops'>;

/** The fields for what a market or a profile sends with each request. `prefix` is where the API has them. */
export function requestFieldsOf(prefix: string) {
  const names = { headers: `${prefix}headers`, cookies: `${prefix}cookies`, proxy: `${prefix}proxy` };
  return {
    valuesOf: (sent: Sent | null) => ({
      [names.headers]: sent?.headers ?? [],
      [names.cookies]: sent?.cookies ?? [],
      [names.proxy]: sent?.proxy,
    }),
    sentOf: ({ pairs, text }: Entries): Sent => ({
      headers: pairs(names.headers),
      cookies: pairs(names.cookies),
      proxy: text(names.proxy),
    }),
    fields: (
      <>
        <PairsField noun="Cookie" name={names.cookies} example="country" />
        <PairsField noun="Header" name={names.headers} example="Accept-Language" />
        <Field
          label="Proxy"
          name={names.proxy}
          placeholder="http://user:password@proxy.example:3128"
          hint="Secrets show as ***, and stay as they are unless you replace them."
        />
      </>
    ),
  };
}
