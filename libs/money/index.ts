export { compareAmounts, normalizeAmount } from '../base/money/amount.js';
export { currenciesOf, settleCurrency } from '../base/money/clue.js';
export { currencyOfRegion, isCurrencyCode } from '../base/money/currency.js';
export { findMoney } from '../base/money/find.js';
export { parseMachineAmount } from '../base/money/machine.js';
export type { FoundMoney, Money, MoneyHints } from '../base/money/money.js';
export { parseMoney } from '../base/money/parse.js';
export { currencyOfSigns, isSign, readTyped } from '../base/money/written.js';
