export interface Identity {
  sku: string | null;
  gtin: string | null;
}

/** Whether two readings show one product; 'unknown' if they share no known identifier. */
export function compareIdentities(a: Identity, b: Identity): 'same' | 'different' | 'unknown' {
  const verdict = (isSame: boolean) => (isSame ? 'same' : 'different');
  // A shop may renumber its goods, but the GTIN is the maker's. A UPC is the same with leading zeros.
  if (a.gtin !== null && b.gtin !== null)
    return verdict(a.gtin.padStart(14, '0') === b.gtin.padStart(14, '0'));
  if (a.sku !== null && b.sku !== null) return verdict(a.sku.toLowerCase() === b.sku.toLowerCase());
  return 'unknown';
}

export const mayBeSameProduct = (a: Identity, b: Identity) => compareIdentities(a, b) !== 'different';
