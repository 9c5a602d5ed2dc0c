import Big from 'big.js';
import { formatMoney, roundedQuotient } from '#base/money';
import type { Adjustment } from '#features/events';

/** An amount on its way to a comparable price. It is a fraction, so that nothing is rounded before the end. */
export class Sum {
  private constructor(
    private readonly dividend: Big,
    private readonly divisor: Big,
    readonly currency: string | null,
    readonly adjustments: Adjustment[],
    /** The amount as it was written, until something is done to it. */
    private readonly written?: string,
  ) {}

  static of(amount: string, currency: string | null, adjustments: Adjustment[] = []): Sum {
    return new Sum(Big(amount), Big(1), currency, adjustments, amount);
  }

  times(factor: Big.BigSource, divisor: Big.BigSource = 1, currency = this.currency): Sum {
    return new Sum(this.dividend.times(factor), this.divisor.times(divisor), currency, this.adjustments);
  }

  plus({ dividend, divisor }: Sum): Sum {
    const sum = this.dividend.times(divisor).plus(dividend.times(this.divisor));
    return new Sum(sum, this.divisor.times(divisor), this.currency, this.adjustments);
  }

  noting(kind: Adjustment['kind'], note: string): Sum {
    return new Sum(
      this.dividend,
      this.divisor,
      this.currency,
      [...this.adjustments, { kind, note }],
      this.written,
    );
  }

  compare({ dividend, divisor }: Sum): number {
    return this.dividend.times(divisor).cmp(dividend.times(this.divisor));
  }

  /** Rounded to the currency's minor unit, unless it is still the amount that was written. */
  get amount(): string {
    return this.written ?? roundedQuotient(this.dividend, this.divisor, this.currency);
  }

  toString(): string {
    return formatMoney(this.amount, this.currency, 'en');
  }
}
