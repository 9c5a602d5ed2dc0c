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

/** GS1 leaves these prefixes to shops and regions, so one number can mean anything. */
const IN_HOUSE = /^\d(?:2|0[24]|00000[02])/;

/** What a maker's GTIN names, the same for an item and for a case of it. Null for any other code. */
export function itemOfGtin(gtin: string | null | undefined): string | null {
  const key = gtin && checkedGtin(gtinKey(gtin));
  return key && !IN_HOUSE.test(key) ? key.slice(1, -1) : null;
}
