import { isCurrencyCode, type Money } from '#base/money';
import { ApiError } from '#client';

export interface Pair {
  name: string;
  value: string;
}

/** A number as it was typed, with what its field made of it. */
export interface Numeral {
  text: string;
  read: Money | { fault: string } | null;
}

export type Value = string | number | boolean | Pair[] | Numeral | File | null | undefined;
/** By the names of the fields, which are the API's. */
export type Values = Record<string, Value>;

export const isNumeral = (value: Value): value is Numeral =>
  typeof value === 'object' && !!value && 'read' in value;
export const textOf = (value: Value) => (isNumeral(value) ? value.text : String(value ?? ''));
export const isSame = (a: unknown, b: unknown) => JSON.stringify(a ?? null) === JSON.stringify(b ?? null);

/** As a person sees them: an unticked box is as good as none. */
export function isSameValue(a: Value, b: Value): boolean {
  if (a instanceof File || b instanceof File) return a === b;
  return Array.isArray(a) || Array.isArray(b)
    ? isSame(a, b)
    : textOf(a === false ? null : a) === textOf(b === false ? null : b);
}

/** A complaint that the page makes itself, in the form of the API's. */
export const faultAt = (field: string, message: string) =>
  new ApiError(400, message, { errors: [{ field, message }] });

export type Entries = ReturnType<typeof entriesOf>;

/** An empty field gives null. A stored number that nobody has touched is taken as it is. */
export function entriesOf(values: Values) {
  const text = (name: string) => textOf(values[name]).trim() || null;

  function money(name: string): Money | null {
    const [value, stored] = [values[name], text(name)];
    if (!isNumeral(value)) return stored === null ? null : { amount: stored, currency: null };
    if (value.read && 'fault' in value.read) throw faultAt(name, value.read.fault);
    return value.read;
  }

  return {
    text,
    money,
    isFaulty: (name: string) => {
      const value = values[name];
      return isNumeral(value) && !!value.read && 'fault' in value.read;
    },
    amount: (name: string) => money(name)?.amount ?? null,
    number: (name: string) => (text(name) === null ? null : Number(money(name)?.amount)),
    has: (name: string) => values[name] === true,
    file: (name: string) => values[name] as File,
    pairs: (name: string) =>
      ((values[name] ?? []) as Pair[])
        .map((pair) => ({ name: pair.name.trim(), value: pair.value.trim() }))
        .filter((pair) => pair.name || pair.value),
  };
}

/** The currency in a field, once it has been typed in full. */
export function currencyIn({ text }: Entries, name: string): string | null {
  const code = text(name)?.toUpperCase() ?? '';
  return isCurrencyCode(code) ? code : null;
}
