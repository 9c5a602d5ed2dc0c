export { formatMoney } from '#base/money';

export function formatPercent(percent: number, { isSigned = false, decimals = 1 } = {}): string {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return percent.toLocaleString(undefined, {
    style: 'unit',
    unit: 'percent',
    signDisplay: isSigned ? 'exceptZero' : 'auto',
    ...digits,
  });
}

/** The API has rounded it to two decimals, and a second rounding could move it. */
export const formatGap = (percent: number, isSigned = false) =>
  formatPercent(percent, { isSigned, decimals: 2 });

export const percentChange = (from: string, to: string) => (Number(to) / Number(from) - 1) * 100;

export const countOf = (count: number, one: string, many = `${one}s`) =>
  `${count.toLocaleString()} ${count === 1 ? one : many}`;
