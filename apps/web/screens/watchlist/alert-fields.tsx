import type { Alert } from '../../api/types.js';
import { AmountField } from '../../ui/form/amount-field.js';
import { currencyIn, type Entries, faultAt, type Values } from '../../ui/form/entries.js';
import { Checkbox, Field } from '../../ui/form/fields.js';

export const alertValuesOf = (alert: Alert | null): Values =>
  Object.fromEntries(Object.entries(alert ?? {}).map(([name, value]) => [`alert.${name}`, value]));

/** Null if no field is filled in. */
export function alertOf({ text, money, number, has }: Entries): Alert | null {
  const amounts = { below: money('alert.below'), dropAmount: money('alert.dropAmount') };
  let currency = text('alert.currency')?.toUpperCase();
  for (const [name, amount] of Object.entries(amounts)) {
    currency ??= amount?.currency ?? undefined;
    if (amount?.currency && amount.currency !== currency)
      throw faultAt(`alert.${name}`, `is in ${amount.currency}, but the alert is in ${currency}`);
  }
  const alert: Alert = {
    below: amounts.below?.amount,
    dropPercent: number('alert.dropPercent') ?? undefined,
    dropAmount: amounts.dropAmount?.amount,
    lowestInDays: number('alert.lowestInDays') ?? undefined,
    cooldown: text('alert.cooldown') ?? undefined,
    currency,
    inStockOnly: has('alert.inStockOnly') || undefined,
  };
  return Object.values(alert).some((value) => value !== undefined) ? alert : null;
}

interface Props {
  entries: Entries;
  /** That of the amounts, unless the alert names one. */
  usualCurrency: string | null | undefined;
  price?: string | undefined;
  hint?: string | undefined;
}

export function AlertFields({
  entries,
  usualCurrency,
  price,
  hint = 'With none, every drop is an alert.',
}: Props) {
  const currency = currencyIn(entries, 'alert.currency') ?? usualCurrency;
  return (
    <fieldset>
      <legend>Alert on a price drop</legend>
      <p className="hint">Any one condition is enough. {hint}</p>
      <div className="fields">
        <AmountField label="Below this price" name="alert.below" currency={currency} near={price} />
        <AmountField label="Down by this amount" name="alert.dropAmount" currency={currency} near={price} />
        <Field
          label="Currency of these two"
          name="alert.currency"
          maxLength={3}
          placeholder={usualCurrency ?? "The page's"}
        />
        <AmountField label="Down by percent" name="alert.dropPercent" kind="percent" />
        <AmountField label="Lowest in days" name="alert.lowestInDays" kind="count" />
        <Field label="Time between alerts" name="alert.cooldown" placeholder="Such as 6h" />
      </div>
      <Checkbox label="Only while in stock" name="alert.inStockOnly" />
    </fieldset>
  );
}
