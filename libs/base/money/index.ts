export { compareAmounts, normalizeAmount } from './amount.js';
export { currenciesOf, settleCurrency } from './clue.js';
export { currencyOfRegion, decimalsOf, isCurrencyCode } from './currency.js';
export { type Expected, readEntered } from './entered.js';
export { findMoney } from './find.js';
export { parseMachineAmount } from './machine.js';
export type { FoundMoney, Money, MoneyHints } from './money.js';
export { parseMoney } from './parse.js';
export { currencyOfSigns, isSign, readTyped } from './written.js';
