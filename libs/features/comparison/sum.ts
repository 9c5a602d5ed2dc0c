import Big from 'big.js';
import { decimalsOf, formatMoney, roundedQuotient } from '#base/money';
import type { Adjustment } from '#features/events';

const ONE = Big(1);

/** Its note is written only if someone reads it, which a review of many products does not. */
type Step = { kind: Adjustment['kind']; note(): string };

/** An amount on its way to a comparable price. It is a fraction, so that nothing is rounded before the end. */
export class Sum {
  private rounded: string | undefined;

  private constructor(
    private readonly dividend: Big,
    private readonly divisor: Big,
    readonly currency: string | null,
    private readonly steps: Step[],
    /** The amount as it was written, until something is done to it. */
    private readonly written?: string,
  ) {}

  static of(amount: string, currency: string | null): Sum {
    return new Sum(Big(amount), ONE, currency, [], amount);
  }

  instead(amount: string): Sum {
    return new Sum(Big(amount), ONE, this.currency, this.steps, amount);
  }

  times(factor: Big.BigSource, divisor: Big.BigSource = 1, currency = this.currency): Sum {
    return new Sum(this.dividend.times(factor), this.divisor.times(divisor), currency, this.steps);
  }

  plus({ dividend, divisor }: Sum): Sum {
    const sum = this.dividend.times(divisor).plus(dividend.times(this.divisor));
    return new Sum(sum, this.divisor.times(divisor), this.currency, this.steps);
  }

  noting(kind: Adjustment['kind'], note: () => string): Sum {
    return new Sum(this.dividend, this.divisor, this.currency, [...this.steps, { kind, note }], this.written);
  }

  adjustments(): Adjustment[] {
    return this.steps.map(({ kind, note }) => ({ kind, note: note() }));
  }

  compare({ dividend, divisor }: Sum): number {
    return this.dividend.times(divisor).cmp(dividend.times(this.divisor));
  }

  /** Rounded to the currency's minor unit, unless it is still the amount that was written. */
  get amount(): string {
    this.rounded ??= this.written ?? roundedQuotient(this.dividend, this.divisor, decimalsOf(this.currency));
    return this.rounded;
  }

  toString(): string {
    return formatMoney(this.amount, this.currency, 'en');
  }
}
