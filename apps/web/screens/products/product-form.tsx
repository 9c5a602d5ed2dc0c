import { api } from '../../api/api.js';
import type { Product } from '../../api/types.js';
import { useList } from '../../shell/current-list.js';
import { AmountField, Field } from '../../ui/fields.js';
import { type Entries, Form } from '../../ui/form.js';

const TEXTS = ['sku', 'name', 'brand', 'category', 'gtin', 'model'] as const;
const AMOUNTS = ['price', 'cost', 'map'] as const;
const NAMES = { price: 'our price', cost: 'the cost', map: 'the minimum' };

interface Props {
  product?: Product;
  onSaved: (product: Product) => void;
  onCancel: () => void;
}

export function ProductForm({ product, onSaved, onCancel }: Props) {
  const list = useList();
  /** An amount in another currency than the watchlist's shows it, and keeps it unless that is changed too. */
  const foreign = AMOUNTS.filter((name) => (product?.[`${name}Currency`] ?? list.currency) !== list.currency);
  function save({ text, amount, has }: Entries) {
    const body = Object.fromEntries([
      ...TEXTS.map((name) => [name, text(name)]),
      ...AMOUNTS.filter(has).map((name) => [name, amount(name)]),
      ...foreign.map((name) => [`${name}Currency`, text(`${name}Currency`)?.toUpperCase()]),
    ]);
    return product ? api.editProduct(product.id, body) : api.addProduct(list.id, body);
  }
  const of = (name: (typeof TEXTS | typeof AMOUNTS)[number]) => ({ name, initial: product?.[name] });

  return (
    <Form submit="Save" save={save} onSaved={onSaved} onCancel={onCancel}>
      <Field label="Name" {...of('name')} />
      <div className="fields">
        <Field label="SKU" required {...of('sku')} />
        <AmountField
          label="Our price"
          {...of('price')}
          disabled={!!product?.ownPage}
          hint={product?.ownPage && 'Read from our own page.'}
        />
        <Field label="Brand" {...of('brand')} />
        <Field label="Category" {...of('category')} />
        <AmountField label="Cost" {...of('cost')} />
        <AmountField label="Minimum advertised price" {...of('map')} />
        {foreign.map((name) => (
          <Field
            key={name}
            label={`Currency of ${NAMES[name]}`}
            name={`${name}Currency`}
            maxLength={3}
            initial={product?.[`${name}Currency`]}
            hint={list.currency && `The watchlist's is ${list.currency}.`}
          />
        ))}
        <Field label="GTIN" inputMode="numeric" {...of('gtin')} />
        <Field label="Model number" {...of('model')} />
      </div>
    </Form>
  );
}
