import { useGet } from '../../api/queries.js';
import { useMay } from '../../api/session.js';
import { useList } from '../../shell/current-list.js';
import { AmountField } from '../../ui/form/amount-field.js';
import { currencyIn, type Entries } from '../../ui/form/entries.js';
import { Checkbox, Field, SelectField, TextField } from '../../ui/form/fields.js';
import { Screen } from '../../ui/layout.js';
import type { Options } from '../../ui/options.js';
import { Ago } from '../../ui/values.js';
import { ListForm } from '../watchlist/list-form.js';
import { RowFields } from './rows.js';
import { bodyOf, rateRows, shopRows, valuesOf } from './terms.js';

const BASES: Options = [
  ['item', 'The price of the item'],
  ['delivered', 'The price with shipping'],
];
const TAXES: Options = [
  ['', 'As shown'],
  ['true', 'Included'],
  ['false', 'Not included'],
];

function OurTerms({ entries }: { entries: Entries }) {
  const { currency } = useList();
  const isDelivered = entries.text('comparison.basis') === 'delivered';
  return (
    <>
      <div className="fields">
        <SelectField
          label="Compare"
          name="comparison.basis"
          options={BASES}
          hint={isDelivered && 'A competitor whose shipping is unknown is left out.'}
        />
        <AmountField
          label="VAT rate"
          name="comparison.vatPercent"
          kind="percent"
          mayBeZero
          hint="Without it, a price on other tax terms than ours is left out."
        />
        {isDelivered && (
          <>
            <AmountField
              label="Our shipping"
              name="comparison.ourShipping"
              currency={currency}
              mayBeZero
              hint="Empty if it is free."
            />
            <AmountField
              label="We ship for free from"
              name="comparison.ourFreeOver"
              currency={currency}
              mayBeZero
            />
          </>
        )}
      </div>
      <Checkbox label="Our prices are without tax" name="comparison.isNet" />
      <Checkbox label="A price with a code that everyone is offered counts" name="comparison.coupons" />
      <TextField
        label="Our names on marketplaces"
        name="comparison.ourSellerNames"
        rows={2}
        hint="One on each line. Our own offers never count as a competitor's."
      />
    </>
  );
}

function ShopTerms({ entries }: { entries: Entries }) {
  const watched = useGet('listShops', [{ limit: 200 }]).data?.items ?? [];
  return (
    <>
      <RowFields
        legend="Shops"
        about="These go before what a shop's pages say. Amounts are in the shop's currency, as a buyer pays them."
        rows={shopRows(useList(), entries)}
      >
        {(row, number) => (
          <>
            <Field label={`Shop ${number}`} name={`${row}:name`} placeholder="shop.example" list="shops" />
            <AmountField label="Shipping" name={`${row}:shipping`} mayBeZero />
            <AmountField label="Free from" name={`${row}:freeOver`} mayBeZero />
            <SelectField label="Tax" name={`${row}:tax`} options={TAXES} />
            {entries.text(`${row}:name`) && (
              <Checkbox label="Its goods are new, whatever its pages declare" name={`${row}:allNew`} />
            )}
          </>
        )}
      </RowFields>
      <datalist id="shops">
        {watched.map(({ shop }) => (
          <option key={shop} value={shop} />
        ))}
      </datalist>
    </>
  );
}

function Rates({ entries }: { entries: Entries }) {
  const list = useList();
  const daily = useGet('getRates', []).data;
  const perEuro = (code: string | null) => (code === 'EUR' ? 1 : Number(daily?.perEuro[code ?? '']));
  function bankSays(code: string | null) {
    const rate = perEuro(list.currency) / perEuro(code);
    return rate > 0 && `The bank's of ${daily?.day}: ${rate.toPrecision(5)}`;
  }
  return (
    <>
      <RowFields
        legend="Our own exchange rates"
        about="Any other currency takes the European Central Bank's daily rate."
        rows={rateRows(list, entries)}
      >
        {(row, number) => {
          const code = currencyIn(entries, `${row}:name`);
          return (
            <>
              <Field
                label={`Currency ${number}`}
                name={`${row}:name`}
                maxLength={3}
                placeholder="GBP"
                hint={bankSays(code)}
              />
              <AmountField
                label={`${list.currency ?? 'Ours'} for 1 ${code ?? 'of it'}`}
                name={`${row}:rate`}
                kind="decimal"
              />
            </>
          );
        }}
      </RowFields>
      {daily?.fetchedAt && (
        <p className={daily.error ? 'note warn' : 'hint'}>
          {daily.day ? `The bank's newest rates are of ${daily.day}.` : 'There are no daily rates yet.'} They
          were asked for <Ago time={daily.fetchedAt} />. {daily.error}
        </p>
      )}
    </>
  );
}

export function Comparison() {
  const may = useMay();
  return (
    <div className="narrow">
      <Screen title="Comparison" about="The terms on which competitors' prices are held against ours.">
        <div className="card">
          <ListForm valuesOf={valuesOf} bodyOf={bodyOf} isReadOnly={!may('editWatchlist')}>
            {(entries) => (
              <>
                <OurTerms entries={entries} />
                <ShopTerms entries={entries} />
                <Rates entries={entries} />
              </>
            )}
          </ListForm>
        </div>
      </Screen>
    </div>
  );
}
