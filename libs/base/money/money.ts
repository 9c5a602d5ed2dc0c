export type Money = {
  /** An exact decimal, such as `1349.00`. */
  amount: string;
  /** ISO 4217, or null when neither the text nor the hints settle it. */
  currency: string | null;
};

/** What is known from outside the text. A hint that is not valid is ignored. */
export type MoneyHints = {
  /** ISO 4217. It settles an ambiguous sign and never overrides a clear one. */
  currency?: string;
  /** BCP 47, such as `de-CH`; `de_CH` is accepted too. */
  locale?: string;
};

export type FoundMoney = Money & {
  /** `text.slice(start, end)` is the amount together with its clue. */
  start: number;
  end: number;
  /** The sign, code or word as written. */
  clue: string;
};
