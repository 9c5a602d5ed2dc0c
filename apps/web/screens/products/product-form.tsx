import { patch, post } from '../../api/request.js';
import type { Product } from '../../api/types.js';
import { useList } from '../../shell/current-list.js';
import { AmountField, Field } from '../../ui/fields.js';
import { type Entries, Form } from '../../ui/form.js';

const TEXTS = ['sku', 'name', 'brand', 'category', 'gtin', 'model'] as const;
const AMOUNTS = ['price', 'cost', 'map'] as const;

interface Props {
  product?: Product;
  onSaved: (product: Product) => void;
  onCancel: () => void;
}

export function ProductForm({ product, onSaved, onCancel }: Props) {
  const { listPath } = useList();
  function save({ text, amount, has }: Entries) {
    const body = Object.fromEntries([
      ...TEXTS.map((name) => [name, text(name)]),
      ...AMOUNTS.filter(has).map((name) => [name, amount(name)]),
    ]);
    return product
      ? patch<Product>(`/products/${product.id}`, body)
      : post<Product>(`${listPath}/products`, body);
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
        <Field label="GTIN" inputMode="numeric" {...of('gtin')} />
        <Field label="Model number" {...of('model')} />
      </div>
    </Form>
  );
}
