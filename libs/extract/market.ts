import { currenciesOf, currencyOfRegion, isCurrencyCode, type MoneyHints, settleCurrency } from '#money';
import type { Span } from './page/element.js';
import type { Page } from './page/page.js';

/** Where a page sells, as far as its language and address tell. */
export interface Market {
  locale: string | undefined;
  /** The currencies that the address and the language suggest, the surest first. */
  currencies: string[];
}

// Country domains that are sold worldwide for their letters.
const VANITY_DOMAINS = new Set('ac ai cc co fm gg io la ly me nu sh so to tv ws'.split(' '));
const SCRIPT_LANGUAGES: [RegExp, string][] = [
  [/[\u3041-\u30ff]{3}/, 'ja'],
  [/[\uac00-\ud7a3]{2}/, 'ko'],
];
const SAMPLED_CHARS = 3000;

export function marketOf(page: Page): Market {
  const sample = page.documentTitle + page.visible.text.slice(0, SAMPLED_CHARS);
  const declared = /^([a-z]{2,3})(?:[-_](han[st]))?(?:[-_]([a-z]{2}))?(?![a-z])/i.exec(page.language ?? '');
  const language =
    declared?.[1]?.toLowerCase() ?? SCRIPT_LANGUAGES.find(([script]) => script.test(sample))?.[1];
  const ogRegion = /^[a-z]{2}[-_]([a-z]{2})$/i.exec(page.meta.get('og:locale') ?? '')?.[1];
  const written = declared?.[3] ?? (declared?.[2]?.toLowerCase() === 'hant' ? 'TW' : ogRegion);
  const [pathRegion, domainRegion] = [regionOfPath(page.url), regionOfDomain(page.url)];
  // Themes come with `en-US`, so the address knows the country better.
  const regions = [pathRegion, domainRegion, written].flatMap((region) =>
    region && currencyOfRegion(region) ? region.toUpperCase().replace('UK', 'GB') : [],
  );
  const tongue = language ?? (regions[0] && new Intl.Locale(`und-${regions[0]}`).maximize().language);
  const currencies = regions.flatMap((region) => currencyOfRegion(region) ?? []);
  // An English page that names no country anywhere means the US dollar by `$`.
  const isAmerican = language ? language === 'en' : /\.com$/.test(page.url?.hostname ?? '');
  if (isAmerican && regions.length === 0 && page.url) currencies.push('USD');
  return { locale: tongue && [tongue, regions[0]].filter(Boolean).join('-'), currencies };
}

function regionOfDomain(url: URL | null): string | undefined {
  const [, second, top] = /(?:\.(com|co|net))?\.([a-z]{2})$/.exec(url?.hostname ?? '') ?? [];
  return top && (second || !VANITY_DOMAINS.has(top)) ? top : undefined;
}

/** `/en-ca/…`, `/ca/en/…`, `/au/…` and `au.shop.example`. */
function regionOfPath(url: URL | null): string | undefined {
  const path = url?.pathname.toLowerCase() ?? '';
  return (
    /^\/(?:en|fr|es|de|zh|ar|pt|nl|it|sv|da|nb|no)[-_]([a-z]{2})\//.exec(path)?.[1] ??
    /^\/(us|ca|au|nz|sg|hk|tw|mx|cl|jp|dk|se|no)\//.exec(path)?.[1] ??
    /^(us|ca|au|nz|sg|hk|tw|mx|cl|jp|dk|se|no)\.[^.]+\.[^.]/.exec(url?.hostname ?? '')?.[1]
  );
}

export function hintsOf(locale: string | undefined, currency: string | null | undefined): MoneyHints {
  return { ...(currency ? { currency } : {}), ...(locale ? { locale } : {}) };
}

const CURRENCY_SETTING =
  /urrency(?:_?(?:code|iso)){0,2}\\?["']?\s{0,2}[:=]\s{0,2}(?:\{\\?"(?:active|code|iso_code)\\?":)?\\?["']([A-Z]{3})\\?["']/gi;
const MAX_SETTINGS = 40;

/** The one currency among `possible` that the page's scripts are set to, and where they first say so. */
export function currencyInScripts(page: Page, possible: string[]): { currency: string; span: Span } | null {
  const found = new Map<string, Span>();
  let seen = 0;
  for (const { 0: setting, 1: code = '', index } of page.html.matchAll(CURRENCY_SETTING)) {
    const isPossible = isCurrencyCode(code) && (possible.length === 0 || possible.includes(code));
    const span = { start: index, end: index + setting.length };
    if (isPossible && setting.includes('active')) return { currency: code, span };
    if (isPossible && !found.has(code)) found.set(code, span);
    if (++seen === MAX_SETTINGS) break;
  }
  const [only] = found;
  return only && found.size === 1 ? { currency: only[0], span: only[1] } : null;
}

/** The currency of an amount written with `clue`, or with none. `declared` are the codes in the page's markup. */
export function settle(page: Page, market: Market, clue: string | null, declared: string[]) {
  const possible = clue ? currenciesOf(clue) : [];
  const fits = (code: string) => possible.length === 0 || possible.includes(code);
  const isSilent = !clue || /^[.,:/][-–—=]+$/.test(clue);
  // A word that Intl knows only in the page's language, or one without a code, such as the toman.
  if (clue && possible.length === 0)
    return { currency: settleCurrency(clue, hintsOf(market.locale, declared[0])) };
  const stated = possible.length === 1 ? possible[0] : declared.find((code) => isSilent || fits(code));
  if (stated) return { currency: stated };
  const scripted = currencyInScripts(page, possible);
  if (scripted) return scripted;
  const spelledOut = new Set(
    page.visible.text.match(/(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])/g)?.filter((code) => possible.includes(code)),
  );
  const local = market.currencies.find(fits);
  if (spelledOut.size === 1 && !isSilent && (!local || local === 'USD'))
    return { currency: [...spelledOut][0] ?? null };
  return { currency: clue ? (local ?? settleCurrency(clue, hintsOf(market.locale, null))) : null };
}
