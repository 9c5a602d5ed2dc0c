/** A shop's or a user's text, without the characters that would steer a terminal or start a new line. */
export function plain(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]+/gu, ' ');
}

/** Rows as aligned columns. */
export function table(rows: (string | null)[][], indent = ''): string {
  const cells = rows.map((row) => row.map((cell) => plain(cell ?? '')));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  return cells
    .map(
      (row) =>
        indent +
        row
          .map((cell, column) => cell.padEnd(widths[column] ?? 0))
          .join('  ')
          .trimEnd(),
    )
    .join('\n');
}

export function money(amount: string | null, currency: string | null): string | null {
  return amount && `${amount} ${currency ?? '(currency unknown)'}`;
}
