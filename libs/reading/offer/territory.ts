import { currencyOfRegion, type MoneyHints } from '#base/money';
import type { Page } from '#reading/page';

/** Where a page sells, as far as its language and address tell. */
export interface Territory {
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

export function territoryOf(page: Page): Territory {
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
