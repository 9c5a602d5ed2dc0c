import { LRUCache } from 'lru-cache';
import { currencyOfRegion, isCurrencyCode } from './currency.js';
import { intlSigns } from './intl-vocabulary.js';
import { buildLexicon, type Lexicon, plainSpelling } from './lexicon.js';
import type { MoneyHints } from './money.js';

type Conventions = {
  lexicon: Lexicon;
  decimalMark: string | null;
  groupMark: string | null;
  /** The currency of the locale's region. */
  homeCurrency: string | null;
  /** The currency for which the locale reserves a sign: in German a plain `$` is the US dollar. */
  reservedSigns: ReadonlyMap<string, string>;
};

/** The hints, checked and looked up. */
export type Context = Conventions & { currency: string | null };

/** Locales come from pages, so the memo is bounded; this is more than the locales that shops really use. */
const MAX_LOCALES = 150;
/** The length that BCP 47 asks implementations to support. */
const MAX_TAG_LENGTH = 35;
const NO_LOCALE = 'und';

function supportedLocale(tag: string): Intl.Locale | null {
  try {
    const [supported] = Intl.NumberFormat.supportedLocalesOf(tag.trim().replaceAll('_', '-'));
    return supported ? new Intl.Locale(supported) : null;
  } catch {
    return null; // Pages carry all sorts in `lang`; a malformed tag is no hint.
  }
}

function conventionsOf(tag: string): Conventions {
  const locale = tag === NO_LOCALE ? null : supportedLocale(tag);
  if (!locale) {
    const lexicon = tag === NO_LOCALE ? buildLexicon(null) : conventions.memo(NO_LOCALE).lexicon;
    return { lexicon, decimalMark: null, groupMark: null, homeCurrency: null, reservedSigns: new Map() };
  }
  const parts = new Intl.NumberFormat(locale.baseName, { numberingSystem: 'latn' }).formatToParts(1234567.5);
  const mark = (kind: string) => parts.find(({ type }) => type === kind)?.value ?? null;
  // Shops everywhere declare plain English, so it does not stand for the United States.
  const region = locale.language === 'en' ? locale.region : locale.maximize().region;
  const signs = region ? intlSigns(locale.baseName, 'symbol') : [];
  return {
    lexicon: buildLexicon(locale.baseName === 'en' ? null : locale.baseName),
    decimalMark: mark('decimal'),
    groupMark: mark('group'),
    homeCurrency: currencyOfRegion(region ?? ''),
    reservedSigns: new Map(
      signs.map(({ spelling, currency }) => [plainSpelling(spelling).toLowerCase(), currency]),
    ),
  };
}

const conventions: LRUCache<string, Conventions> = new LRUCache({
  max: MAX_LOCALES,
  memoMethod: conventionsOf,
});

export function contextOf(hints?: MoneyHints): Context {
  const currency = hints?.currency?.trim().toUpperCase() ?? '';
  const tag = hints?.locale && hints.locale.length <= MAX_TAG_LENGTH ? hints.locale : NO_LOCALE;
  const { lexicon, decimalMark, groupMark, homeCurrency, reservedSigns } = conventions.get(tag) ?? conventions.memo(tag);
  return { lexicon, decimalMark, groupMark, homeCurrency, reservedSigns, currency: isCurrencyCode(currency) ? currency : null };
}
