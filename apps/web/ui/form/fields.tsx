import { type ComponentProps, type ReactNode, useId } from 'react';
import { sentenceOf } from '../../format/errors.js';
import { OptionList, type Options } from '../options.js';
import { useField } from './context.js';
import { textOf } from './entries.js';

export interface Labelled {
  label: string;
  /** As the API names the field, so that its complaints find their place. */
  name: string;
  hint?: ReactNode;
}

interface Wiring {
  id: string;
  name: string;
  'aria-describedby': string;
  'aria-invalid': boolean;
}

/** A control with its label, and under it a hint or else what is wrong. */
export function Labelling(
  props: Labelled & { fault?: string | null; children: (wiring: Wiring) => ReactNode },
) {
  const { label, name, hint, children } = props;
  const id = useId();
  const fault = useField(name).error?.message ?? props.fault;
  return (
    <div className="field" data-field={name}>
      <label htmlFor={id}>{label}</label>
      {children({ id, name, 'aria-describedby': `${id}-hint`, 'aria-invalid': !!fault })}
      <p id={`${id}-hint`} className={fault ? 'hint bad' : 'hint'}>
        {fault ? sentenceOf(fault) : hint}
      </p>
    </div>
  );
}

function useText(name: string) {
  const { value, set } = useField(name);
  return { value: textOf(value), onChange: ({ target }: { target: { value: string } }) => set(target.value) };
}

export function Field({ label, name, hint, ...input }: Labelled & ComponentProps<'input'>) {
  const text = useText(name);
  return (
    <Labelling label={label} name={name} hint={hint}>
      {(wiring) => <input autoComplete="off" {...text} {...wiring} {...input} />}
    </Labelling>
  );
}

export function FileField({ label, name, hint, ...input }: Labelled & ComponentProps<'input'>) {
  const { set } = useField(name);
  return (
    <Labelling label={label} name={name} hint={hint}>
      {(wiring) => (
        <input type="file" onChange={({ target }) => set(target.files?.[0])} {...wiring} {...input} />
      )}
    </Labelling>
  );
}

export function TextField({ label, name, hint, ...area }: Labelled & ComponentProps<'textarea'>) {
  const text = useText(name);
  return (
    <Labelling label={label} name={name} hint={hint}>
      {(wiring) => <textarea spellCheck={false} {...text} {...wiring} {...area} />}
    </Labelling>
  );
}

export function SelectField({ label, name, hint, options }: Labelled & { options: Options }) {
  const text = useText(name);
  return (
    <Labelling label={label} name={name} hint={hint}>
      {(wiring) => (
        <select {...text} {...wiring}>
          <OptionList options={options} />
        </select>
      )}
    </Labelling>
  );
}

export function Checkbox({ label, name, hint }: Labelled) {
  const { value, set } = useField(name);
  const id = useId();
  return (
    <div>
      <label className="checkbox">
        <input
          type="checkbox"
          name={name}
          aria-describedby={id}
          checked={value === true}
          onChange={({ target }) => set(target.checked)}
        />
        {label}
      </label>
      <p id={id} className="hint">
        {hint}
      </p>
    </div>
  );
}
