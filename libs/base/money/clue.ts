import { type Context, contextOf } from './context.js';
import { type Clue, plainSpelling } from './lexicon.js';
import type { MoneyHints } from './money.js';

function lookUp(written: string, { lexicon }: Context): Clue | undefined {
  const plain = plainSpelling(written).replace(/^([,.:/])-+$/, '$1-');
  const key = plain.toLowerCase();
  const clues = [key, key.replace(/\.$/, '')].flatMap(
    (wanted) => lexicon.byStart.get(wanted.slice(0, 2))?.filter((clue) => clue.key === wanted) ?? [],
  );
  // The caller says that this is a clue, so another capitalisation will do.
  return clues.find(({ exact }) => exact === null || exact === plain) ?? clues[0];
}

/** Whether a sign usually stands before its amount. */
export function usuallyLeads({ key }: Clue): boolean {
  return /[$£¥₹₩₱₦]|^(rs|rp|rm)\.?$/.test(key);
}

/** The hinted currency that the clue can stand for, if any. */
export function hintedCurrency(clue: Clue, { currency, homeCurrency }: Context): string | null {
  return [currency, homeCurrency].find((code) => code && clue.currencies.includes(code)) ?? null;
}

export function currencyOfClue(clue: Clue | null, context: Context): string | null {
  if (!clue) return context.currency;
  // A dash names no currency, so it cannot contradict the hint.
  if (clue.kind === 'dash' && context.currency) return context.currency;
  return hintedCurrency(clue, context) ?? context.reservedSigns.get(clue.key) ?? clue.usual;
}

/** Every currency that a sign, code or word can stand for. */
export function currenciesOf(clue: string): string[] {
  return [...(lookUp(clue, contextOf())?.currencies ?? [])];
}

/** The currency that a clue means, given the hints. Without a clue it is the hinted currency. */
export function settleCurrency(clue: string | null, hints?: MoneyHints): string | null {
  const context = contextOf(hints);
  if (!clue) return context.currency;
  const known = lookUp(clue, context);
  return known ? currencyOfClue(known, context) : null;
}
