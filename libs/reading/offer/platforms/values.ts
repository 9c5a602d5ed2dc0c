import Big from 'big.js';
import { parseMachineAmount } from '#base/money';
import type { Availability } from '#reading/model';
import { asText } from '#reading/page';

/** An amount that a platform keeps as a whole number of hundredths, or of another power of ten. */
export function fromMinorUnits(value: unknown, decimals = 2): string | null {
  const digits = asText(value);
  return digits && /^\d{1,15}$/.test(digits)
    ? parseMachineAmount(new Big(`${digits}e-${decimals}`).toNumber())
    : null;
}

export function availabilityOfFlag(flag: unknown): Availability | null {
  return typeof flag === 'boolean' ? (flag ? 'InStock' : 'OutOfStock') : null;
}

export function textsOf(...values: unknown[]): string[] {
  return values.flatMap((value) => asText(value) ?? []);
}
