import { type ComponentProps, type ReactNode, use, useId } from 'react';
import { FieldErrors } from './form.js';

interface Labelled {
  label: string;
  name: string;
  hint?: ReactNode;
}

interface Wiring {
  id: string;
  name: string;
  'aria-describedby': string;
  'aria-invalid': boolean;
}

function Frame({ label, name, hint, children }: Labelled & { children: (wiring: Wiring) => ReactNode }) {
  const id = useId();
  const error = use(FieldErrors).find(({ field }) => field === name);
  return (
    <div className="field" data-field={name}>
      <label htmlFor={id}>{label}</label>
      {children({ id, name, 'aria-describedby': `${id}-hint`, 'aria-invalid': !!error })}
      <p id={`${id}-hint`} className={error ? 'hint bad' : 'hint'}>
        {error?.message ?? hint}
      </p>
    </div>
  );
}

type InputProps = Labelled & ComponentProps<'input'> & { initial?: string | number | null };

export function Field({ label, name, hint, initial, ...input }: InputProps) {
  return (
    <Frame label={label} name={name} hint={hint}>
      {(wiring) => <input autoComplete="off" defaultValue={initial ?? undefined} {...wiring} {...input} />}
    </Frame>
  );
}

/** Text, not `type="number"`, so that the digits reach the API as they were typed. */
export const AmountField = (props: InputProps) => <Field inputMode="decimal" {...props} />;

export function TextField({ label, name, hint, ...area }: Labelled & ComponentProps<'textarea'>) {
  return (
    <Frame label={label} name={name} hint={hint}>
      {(wiring) => <textarea spellCheck={false} {...wiring} {...area} />}
    </Frame>
  );
}

export type Options = [value: string, name: string][];

export function OptionList({ options }: { options: Options }) {
  return options.map(([value, name]) => (
    <option key={value} value={value}>
      {name}
    </option>
  ));
}

export function SelectField(props: Labelled & ComponentProps<'select'> & { options: Options }) {
  const { label, name, hint, options, ...select } = props;
  return (
    <Frame label={label} name={name} hint={hint}>
      {(wiring) => (
        <select {...wiring} {...select}>
          <OptionList options={options} />
        </select>
      )}
    </Frame>
  );
}

export function Checkbox({ label, ...input }: { label: string } & ComponentProps<'input'>) {
  return (
    <label className="checkbox">
      <input type="checkbox" {...input} />
      {label}
    </label>
  );
}
