import { gtinKey } from '#base/gtin';

export interface Identity {
  sku: string | null;
  gtin: string | null;
}

/** Whether two readings show one product; 'unknown' if they share no known identifier. */
export function compareIdentities(a: Identity, b: Identity): 'same' | 'different' | 'unknown' {
  const verdict = (isSame: boolean) => (isSame ? 'same' : 'different');
  // A shop may renumber its goods, but the GTIN is the maker's.
  if (a.gtin !== null && b.gtin !== null) return verdict(gtinKey(a.gtin) === gtinKey(b.gtin));
  if (a.sku !== null && b.sku !== null) return verdict(a.sku.toLowerCase() === b.sku.toLowerCase());
  return 'unknown';
}

export const mayBeSameProduct = (a: Identity, b: Identity) => compareIdentities(a, b) !== 'different';
