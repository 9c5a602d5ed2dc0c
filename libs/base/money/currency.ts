import countryToCurrency from 'country-to-currency';
import iso4217 from 'currency-codes';

/** Most currencies have cents, so an unknown one is written as if it had. */
const USUAL_DECIMALS = 2;
/** Metals, bond units, accounting funds and test codes: in ISO 4217, but nothing is priced in them. */
const NOT_TENDER = /^(X(A[GU]|B[A-D]|DR|P[DT]|SU|TS|UA|XX)|BOV|CH[EW]|COU|MXV|USN|UY[IW])$/;
/** Newer than the package's edition of the standard, or withdrawn but still seen in shops. */
const ALSO_TENDER = ['XCG', 'HRK', 'SLL', 'ZWL'];

const DECIMALS: ReadonlyMap<string, number> = new Map([
  ...ALSO_TENDER.map((code) => [code, USUAL_DECIMALS] as const),
  ...iso4217.data
    .filter(({ code }) => !NOT_TENDER.test(code))
    .map(({ code, digits }) => [code, digits] as const),
]);
const BY_REGION: ReadonlyMap<string, string> = new Map(Object.entries(countryToCurrency));

export const CURRENCY_CODES: readonly string[] = [...DECIMALS.keys()];

/** Whether the text is exactly the upper-case ISO 4217 code of a currency. */
export function isCurrencyCode(text: string): boolean {
  return DECIMALS.has(text);
}

export function decimalsOf(currency: string | null): number {
  return DECIMALS.get(currency ?? '') ?? USUAL_DECIMALS;
}

/** The currency of an ISO 3166 region or a country's top-level domain, in either case. */
export function currencyOfRegion(region: string): string | null {
  const code = region.toUpperCase();
  return BY_REGION.get(code === 'UK' ? 'GB' : code) ?? null;
}

/** Whether prices in it are shown before a sales tax that depends on the buyer. */
export const isTaxedAtCheckout = (currency: string | null) => currency === 'USD' || currency === 'CAD';
