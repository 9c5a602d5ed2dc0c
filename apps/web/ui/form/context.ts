import { createContext, use } from 'react';
import type { FieldError } from '#base/refusal';
import type { Value, Values } from './entries.js';

export const FormContext = createContext({
  /** Before anything was typed. */
  initial: {} as Values,
  values: {} as Values,
  set: (_name: string, _value: Value): void => undefined,
  errors: [] as FieldError[],
});

/** A complaint about `shops[2]` belongs to the field `shops`. */
export const isAbout = (name: string, field: string) =>
  field.startsWith(name) && /^(?:$|[.[])/.test(field.slice(name.length));

export function useField(name: string) {
  const { initial, values, set, errors } = use(FormContext);
  return {
    initial: initial[name],
    value: values[name],
    set: (value: Value) => set(name, value),
    error: errors.find(({ field }) => isAbout(name, field)),
  };
}
