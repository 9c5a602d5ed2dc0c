const LONGEST_DIGITS = 14;

/** What a user may enter: a spreadsheet may have dropped leading zeros, and a catalogue may hold codes of its own. */
export const GTIN_FORM = /^\d{8,14}$/;

/** The same for all spellings of one GTIN: leading zeros do not count, so a UPC equals its EAN. */
export const gtinKey = (gtin: string) => gtin.padStart(LONGEST_DIGITS, '0');

/** The digits of a text from a page, if GS1's lengths and check digit show it to be a GTIN. */
export function checkedGtin(written: string | null | undefined): string | null {
  const digits = written?.replace(/[\s-]/g, '') ?? '';
  if (!GTIN_FORM.test(digits) || [9, 10, 11].includes(digits.length) || Number(digits) === 0) return null;
  const sum = [...digits].reverse().reduce((total, digit, at) => total + Number(digit) * (at % 2 ? 3 : 1), 0);
  return sum % 10 === 0 ? digits : null;
}
