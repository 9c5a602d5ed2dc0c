import type { Input } from '#client';
import { api } from '../../api/api.js';
import type { Product } from '../../api/types.js';
import { useList } from '../../shell/current-list.js';
import { AmountField } from '../../ui/form/amount-field.js';
import { EditForm } from '../../ui/form/edit-form.js';
import { currencyIn, type Entries } from '../../ui/form/entries.js';
import { Field, SelectField } from '../../ui/form/fields.js';
import { Form } from '../../ui/form/form.js';
import type { Options } from '../../ui/options.js';
import { refuseUnderCost, UnderCostQuestion } from './under-cost.js';

const TEXTS = ['sku', 'name', 'variant', 'brand', 'category', 'gtin', 'model', 'unit'] as const;
const NUMBERS = ['size', 'vatPercent'] as const;
const AMOUNTS = ['price', 'cost', 'map'] as const;
const CURRENCIES = AMOUNTS.map((name) => `${name}Currency` as const);
const NAMES = { price: 'our price', cost: 'the cost', map: 'the minimum' };

const UNITS: Record<NonNullable<Product['unit']>, string> = {
  piece: 'pieces',
  ml: 'ml',
  cl: 'cl',
  l: 'litres',
  'fl oz': 'fl oz',
  mg: 'mg',
  g: 'g',
  kg: 'kg',
  oz: 'oz',
  lb: 'lb',
  cm: 'cm',
  m: 'metres',
};
const UNIT_OPTIONS: Options = [['', 'None'], ...Object.entries(UNITS)];
/** In these, 1.500 is one and a half. */
const LARGE_UNITS = ['l', 'kg', 'lb', 'oz', 'fl oz', 'm'];

const valuesOf = (product: Product) =>
  Object.fromEntries([...TEXTS, ...NUMBERS, ...AMOUNTS, ...CURRENCIES].map((name) => [name, product[name]]));

function bodyOf({ text, money, number }: Entries): Input<'addProduct'> {
  const amounts = AMOUNTS.flatMap((name) => [
    [name, money(name)?.amount ?? null],
    [`${name}Currency`, money(name)?.currency ?? text(`${name}Currency`)?.toUpperCase()],
  ]);
  return Object.fromEntries([
    ...TEXTS.map((name) => [name, text(name)]),
    ...NUMBERS.map((name) => [name, number(name)]),
    ...amounts,
  ]);
}

function ProductFields({ entries, product }: { entries: Entries; product?: Product }) {
  const list = useList();
  // An amount in another currency than the watchlist's shows it, and keeps it unless that is changed too.
  const foreign = AMOUNTS.filter((name) => (product?.[`${name}Currency`] ?? list.currency) !== list.currency);
  const amount = (name: (typeof AMOUNTS)[number]) => ({
    name,
    currency: currencyIn(entries, `${name}Currency`) ?? list.currency,
    near: product?.price ?? product?.position.cheapest?.price,
  });
  const { ownPage } = product ?? {};
  return (
    <>
      <Field label="Name" name="name" />
      <div className="fields">
        <Field label="SKU" name="sku" required />
        <AmountField
          label="Our price"
          {...amount('price')}
          disabled={!!ownPage && !ownPage.lapse}
          hint={
            ownPage &&
            (ownPage.lapse ? 'It holds until our own page shows a price again.' : 'Read from our own page.')
          }
        />
        <Field label="Variant" name="variant" hint="Its options, such as Navy / S." />
        <Field label="Brand" name="brand" />
        <Field label="Category" name="category" />
        <AmountField label="Cost" {...amount('cost')} />
        <AmountField label="Minimum advertised price" {...amount('map')} />
        {foreign.map((name) => (
          <Field
            key={name}
            label={`Currency of ${NAMES[name]}`}
            name={`${name}Currency`}
            maxLength={3}
            hint={list.currency && `The watchlist's is ${list.currency}.`}
          />
        ))}
        <Field label="GTIN" name="gtin" inputMode="numeric" />
        <Field label="Model number" name="model" />
        <AmountField
          label="Size"
          name="size"
          kind="decimal"
          isSmall={LARGE_UNITS.includes(entries.text('unit') ?? '')}
          hint="What one of it holds. Other packs are compared with this."
        />
        <SelectField label="Unit" name="unit" options={UNIT_OPTIONS} />
        <AmountField
          label="VAT rate"
          name="vatPercent"
          kind="percent"
          mayBeZero
          hint="Only if it is not the watchlist's."
        />
      </div>
      <UnderCostQuestion entries={entries} product={product} />
    </>
  );
}

export function NewProduct(props: { onSaved: (product: Product) => void; onCancel: () => void }) {
  const list = useList();
  async function save(entries: Entries) {
    refuseUnderCost(entries, list);
    return api.addProduct(list.id, bodyOf(entries));
  }
  return (
    <Form submit="Save" save={save} {...props}>
      {(entries) => <ProductFields entries={entries} />}
    </Form>
  );
}

export function EditProduct({ product, onClose }: { product: Product; onClose: () => void }) {
  const list = useList();
  function send(changes: Input<'editProduct'>, seen: Product, whole: Input<'editProduct'>) {
    // Without its currency, a new amount would be taken to be in the watchlist's.
    const labels = AMOUNTS.filter((name) => changes[name]).map((name) => [
      `${name}Currency`,
      whole[`${name}Currency`],
    ]);
    return api.unlessChanged(seen).editProduct(product.id, { ...changes, ...Object.fromEntries(labels) });
  }
  return (
    <EditForm
      subject={product}
      valuesOf={valuesOf}
      bodyOf={(entries, seen) => {
        refuseUnderCost(entries, list, seen);
        return bodyOf(entries);
      }}
      send={send}
      reload={() => api.getProduct(product.id)}
      onSaved={onClose}
      onCancel={onClose}
    >
      {(entries) => <ProductFields entries={entries} product={product} />}
    </EditForm>
  );
}
