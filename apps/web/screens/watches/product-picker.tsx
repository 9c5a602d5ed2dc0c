import { useState } from 'react';
import { useChosenProduct } from '../../api/chosen-product.js';
import { useGet } from '../../api/queries.js';
import type { Product } from '../../api/types.js';
import { useList } from '../../shell/current-list.js';
import { SearchBox } from '../../ui/filters.js';
import type { Entries } from '../../ui/form/entries.js';
import { Checkbox, SelectField } from '../../ui/form/fields.js';
import type { Options } from '../../ui/options.js';
import { ErrorNote } from '../../ui/states.js';

export const productLinkOf = ({ text, has }: Entries) => ({
  productId: text('productId'),
  own: has('own') && text('productId') !== null,
});

export function ProductPicker({ entries }: { entries: Entries }) {
  const [q, setQ] = useState('');
  const id = entries.text('productId') ?? '';
  const found = useGet('listProducts', [useList().id, { q, sort: 'name', limit: 50 }]);
  const chosen = useChosenProduct(id);

  const optionOf = ({ id, name, sku }: Product): Options[number] => [id, name ? `${name} (${sku})` : sku];
  const options: Options = [['', 'No product'], ...(found.data?.items ?? []).map(optionOf)];
  // The chosen one stays on offer, whatever the search finds.
  if (!options.some(([value]) => value === id)) options.splice(1, 0, chosen ? optionOf(chosen) : [id, '…']);

  return (
    <fieldset>
      <legend>Compare with one of our products</legend>
      {(q || found.data?.next) && <SearchBox label="Search the products" value={q} onChange={setQ} />}
      <SelectField
        label="Product"
        name="productId"
        options={options}
        hint={found.data?.next && 'These are the first; search for others.'}
      />
      <ErrorNote error={found.error} />
      {id && <Checkbox label="This is our own page: take our price from it" name="own" />}
    </fieldset>
  );
}
