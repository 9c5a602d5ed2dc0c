const formatters = new Map<string, Intl.NumberFormat>();

function formatterOf(currency: string | null | undefined, decimals: number, locale?: string) {
  const style = currency ? ({ style: 'currency', currency } as const) : {};
  const usual = new Intl.NumberFormat(locale, style).resolvedOptions().minimumFractionDigits ?? 0;
  const digits = Math.max(usual, decimals);
  return new Intl.NumberFormat(locale, {
    ...style,
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

/** Intl takes the decimal string as it is, so no digit passes through a float or is rounded away. */
export function formatMoney(amount: string, currency: string | null | undefined, locale?: string): string {
  const decimals = amount.split('.')[1]?.length ?? 0;
  // Making a formatter costs far more than using one.
  const key = `${currency} ${decimals} ${locale}`;
  const formatter = formatters.get(key) ?? formatterOf(currency, decimals, locale);
  formatters.set(key, formatter);
  return formatter.format(amount as Intl.StringNumericLiteral);
}
