import { type ReactNode, useEffect, useRef, useState } from 'react';
import { ApiError } from '#client';
import { useWrite } from '../../api/queries.js';
import { ErrorNote } from '../states.js';
import { FormContext, isAbout } from './context.js';
import { type Entries, entriesOf, isSameValue, type Value, type Values } from './entries.js';

export interface FormProps<Result> {
  submit: string;
  initial?: Values;
  /** `typed` holds only what the person has changed. */
  save: (entries: Entries, typed: Values) => Promise<Result>;
  onSaved?: ((result: Result) => void) | undefined;
  onCancel?: (() => void) | undefined;
  onInput?: () => void;
  /** Tells whether someone is at work on it: the focus is inside, or something is typed. */
  onUse?: (isInUse: boolean) => void;
  /** What is typed stays after `save`. */
  keepsTyped?: boolean;
  isDangerous?: boolean;
  isReadOnly?: boolean;
  children: ReactNode | ((entries: Entries) => ReactNode);
}

/** Focuses the first field that is complained of, also within a closed `details`. */
function showFault(form: HTMLFormElement | null): void {
  const field = form?.querySelector<HTMLElement>('[aria-invalid="true"]');
  field?.closest('details')?.setAttribute('open', '');
  field?.focus();
}

export function Form<Result>(props: FormProps<Result>) {
  const { submit, initial = {}, onCancel, isReadOnly, children } = props;
  const form = useRef<HTMLFormElement>(null);
  const sentRef = useRef<Values>({});
  const [typed, setTyped] = useState<Values>({});
  const values = { ...initial, ...typed };
  const write = useWrite(
    (sent: Values) => props.save(entriesOf({ ...initial, ...sent }), sent),
    (result) => {
      // What has been typed since it was sent is not saved, so it stays.
      const isUnsaved = ([name, value]: [string, Value]) =>
        props.keepsTyped || value !== sentRef.current[name];
      setTyped((all) => Object.fromEntries(Object.entries(all).filter(isUnsaved)));
      props.onSaved?.(result);
    },
  );
  useEffect(() => {
    if (write.error) showFault(form.current);
  }, [write.error]);

  const complaints = (write.error instanceof ApiError && write.error.about.errors) || [];
  const names = [...(form.current?.querySelectorAll<HTMLElement>('[data-field]') ?? [])].map(
    ({ dataset }) => dataset.field ?? '',
  );
  const isShownAtFields =
    complaints.length > 0 && complaints.every(({ field }) => names.some((name) => isAbout(name, field)));
  const isRetyped = (field: string) =>
    Object.keys(typed).some((name) => isAbout(name, field) && typed[name] !== write.variables?.[name]);
  const errors = complaints.filter(({ field }) => !isRetyped(field));

  function set(name: string, value: Value) {
    // What has been put back is no change, and must not overwrite someone else's.
    setTyped(({ [name]: _, ...others }) =>
      isSameValue(value, initial[name]) ? others : { ...others, [name]: value },
    );
    props.onUse?.(true);
    props.onInput?.();
  }

  return (
    <form
      ref={form}
      className="form"
      onFocus={() => props.onUse?.(true)}
      onBlur={({ currentTarget, relatedTarget }) =>
        props.onUse?.(currentTarget.contains(relatedTarget) || Object.keys(typed).length > 0)
      }
      onSubmit={(event) => {
        event.preventDefault();
        if (write.isPending) return;
        sentRef.current = typed;
        write.mutate(typed);
      }}
    >
      <FormContext value={{ initial, values, set, errors }}>
        <fieldset className="form" disabled={isReadOnly}>
          {typeof children === 'function' ? children(entriesOf(values)) : children}
        </fieldset>
      </FormContext>
      <ErrorNote
        error={isShownAtFields ? new Error('Nothing was saved. See the marked fields.') : write.error}
      />
      {(onCancel || !isReadOnly) && (
        <div className="actions">
          {onCancel && (
            <button type="button" onClick={onCancel}>
              {isReadOnly ? 'Close' : 'Cancel'}
            </button>
          )}
          {!isReadOnly && (
            <button
              type="submit"
              className={props.isDangerous ? 'primary danger' : 'primary'}
              aria-disabled={write.isPending}
            >
              {submit}
            </button>
          )}
        </div>
      )}
    </form>
  );
}
