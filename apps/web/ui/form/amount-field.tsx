import { useState } from 'react';
import { type Expected, readEntered } from '#base/money';
import { sentenceOf } from '../../format/errors.js';
import { formatMoney } from '../../format/numbers.js';
import { useField } from './context.js';
import { isNumeral, type Numeral, textOf } from './entries.js';
import { type Labelled, Labelling } from './fields.js';

interface Props extends Labelled, Expected {
  /** Money by default. A `count` is whole, and a `decimal` is small enough to have no thousands. */
  kind?: 'money' | 'percent' | 'count' | 'decimal';
  required?: boolean;
  disabled?: boolean;
  placeholder?: string;
}

function readOf(text: string, kind: Props['kind'], expected: Expected): Numeral['read'] {
  if (text.trim() === '') return null;
  if (kind === 'money') return readEntered(text, expected);
  const read = readEntered(kind === 'percent' ? text.replace('%', '') : text, {
    isSmall: expected.isSmall ?? kind !== 'count',
    mayBeZero: expected.mayBeZero,
  });
  if ('fault' in read) return read;
  if (read.currency) return { fault: 'must be a number without a currency' };
  return kind === 'count' && !Number.isInteger(Number(read.amount))
    ? { fault: 'must be a whole number' }
    : read;
}

/** The one field for numbers. It reads them as people write them, and shows what it has understood. */
export function AmountField({
  label,
  name,
  hint,
  kind = 'money',
  currency,
  near,
  isSmall,
  mayBeZero,
  ...input
}: Props) {
  const { value, initial, set } = useField(name);
  const [isFocused, setFocused] = useState(false);
  const read = isNumeral(value) ? value.read : null;

  function understood(): string | null {
    if (!read || 'fault' in read) return read && sentenceOf(read.fault);
    if (kind === 'money') return `Read as ${formatMoney(read.amount, read.currency ?? currency)}`;
    return `Read as ${formatMoney(read.amount, null)}${kind === 'percent' ? '%' : ''}`;
  }

  return (
    <Labelling
      label={label}
      name={name}
      hint={understood() ?? hint}
      // Half of a number is no fault yet.
      fault={read && 'fault' in read && !isFocused ? read.fault : null}
    >
      {(wiring) => (
        <input
          inputMode="decimal"
          autoComplete="off"
          value={textOf(value)}
          onChange={({ target: { value: text } }) =>
            set({
              text,
              read: readOf(text, kind, { currency, isSmall, mayBeZero, near: textOf(initial) || near }),
            })
          }
          onFocus={() => setFocused(true)}
          onBlur={() => setFocused(false)}
          {...wiring}
          {...input}
        />
      )}
    </Labelling>
  );
}
