import { ApiError } from '#client';
import { api } from '../../api/api.js';
import type { Rule } from '../../api/types.js';
import { useList } from '../../shell/current-list.js';
import { AmountField } from '../../ui/form/amount-field.js';
import { type Entries, faultAt, type Values } from '../../ui/form/entries.js';
import { Checkbox, Field, SelectField, TextField } from '../../ui/form/fields.js';
import { Form } from '../../ui/form/form.js';
import type { Options } from '../../ui/options.js';

const SIDES: Options = [
  ['-', 'Under it'],
  ['+', 'Over it'],
];
const FOLLOWS: Options = [
  ['cheapest', 'The cheapest competitor'],
  ['mean', "The competitors' mean"],
];
const PERCENTS = ['minMarginPercent', 'maxMarginPercent', 'maxStepPercent'] as const;

function valuesOf({ when = {}, shops, offset, offsetPercent, ...rule }: Rule): Values {
  const sideOf = (value: string | number | undefined) => (Number(value) > 0 ? '+' : '-');
  return {
    ...rule,
    ...{ 'when.brand': when.brand, 'when.category': when.category, 'when.skus': when.skus?.join('\n') },
    shops: shops?.join(', '),
    ...{ offset: offset?.replace(/^[-+]/, ''), offsetSide: sideOf(offset) },
    ...{ offsetPercent: offsetPercent && Math.abs(offsetPercent), percentSide: sideOf(offsetPercent) },
  };
}

const filled = <Fields extends object>(fields: Fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null && value !== false));

function ruleOf({ text, money, number, has }: Entries, currency: string | null): Rule {
  function amount(name: string) {
    const typed = money(name);
    if (currency && (typed?.currency ?? currency) !== currency) throw faultAt(name, `must be in ${currency}`);
    return typed?.amount ?? null;
  }
  const [offset, percent] = [amount('offset'), number('offsetPercent')];
  const skus = text('when.skus')?.split(/\s*\n\s*/) ?? null;
  const when = filled({ brand: text('when.brand'), category: text('when.category'), skus });
  return filled({
    name: text('name') ?? '',
    when: Object.keys(when).length > 0 && when,
    follow: text('follow'),
    shops: text('shops')?.match(/[^\s,;]+/g) ?? null,
    offset: offset && `${text('offsetSide') === '-' ? '-' : ''}${offset}`,
    offsetPercent: percent && (text('percentSide') === '-' ? -percent : percent),
    ...Object.fromEntries(PERCENTS.map((name) => [name, number(name)])),
    maxPrice: amount('maxPrice'),
    ending: text('ending')?.replace(',', '.').replace(/^\./, '0.') ?? null,
    allowBelowCost: has('allowBelowCost'),
    autoApprove: has('autoApprove'),
  }) as Rule;
}

interface Props {
  rule: Rule;
  /** Those of the others. */
  names: string[];
  onDone: (rule: Rule) => void;
  close: () => void;
}

export function RuleForm({ rule, names, onDone, close }: Props) {
  const { id, currency, comparison } = useList();
  const hasVat = comparison?.vatPercent !== undefined || comparison?.taxIncluded === false;

  /** The service checks it, and saves nothing. */
  async function check(entries: Entries): Promise<Rule> {
    const edited = ruleOf(entries, currency);
    if (names.includes(edited.name)) throw faultAt('name', 'is that of another rule');
    await api.previewPricing(id, { rules: [edited], days: 1 }).catch((error) => {
      if (!(error instanceof ApiError) || !error.about.errors) throw error;
      const errors = error.about.errors.map((one) => ({ ...one, field: one.field.replace('rules[0].', '') }));
      throw new ApiError(error.status, error.message, { errors });
    });
    return edited;
  }
  return (
    <Form
      submit="Try it"
      initial={valuesOf(rule)}
      save={check}
      onCancel={close}
      onSaved={(edited) => {
        close();
        onDone(edited);
      }}
    >
      <Field label="Name" name="name" required />
      <div className="fields">
        <Field label="Only the brand" name="when.brand" />
        <Field label="Only the category" name="when.category" />
      </div>
      <TextField label="Only these SKUs" name="when.skus" rows={2} hint="One to a line." />
      <div className="fields">
        <SelectField label="Follow" name="follow" options={FOLLOWS} />
        <Field label="Only these shops" name="shops" hint="Such as rival.example, other.example." />
        <AmountField label="Distance in percent" name="offsetPercent" kind="percent" mayBeZero />
        <SelectField label="That percentage" name="percentSide" options={SIDES} />
        <AmountField label="Distance as an amount" name="offset" currency={currency} mayBeZero />
        <SelectField label="That amount" name="offsetSide" options={SIDES} />
        <AmountField
          label="Least margin"
          name="minMarginPercent"
          kind="percent"
          mayBeZero
          hint={hasVat ? 'Of the price without VAT.' : 'Comparison has no VAT rate, so none is taken off.'}
        />
        <AmountField label="Greatest step a day" name="maxStepPercent" kind="percent" />
        <AmountField label="Greatest margin" name="maxMarginPercent" kind="percent" mayBeZero />
        <AmountField label="Highest price" name="maxPrice" currency={currency} />
        <Field
          label="Price ending"
          name="ending"
          inputMode="decimal"
          hint="0.90 gives 77.90, and 9.00 gives 69.00."
        />
      </div>
      <Checkbox label="May go under the cost" name="allowBelowCost" />
      <Checkbox
        label="Approves its own suggestions"
        name="autoApprove"
        hint="They then leave for our shop without a person."
      />
    </Form>
  );
}
