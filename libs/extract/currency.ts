import { currenciesOf, isCurrencyCode, settleCurrency } from '#money';
import { type Candidate, isStanding, sameAmount } from './candidate.js';
import { hintsOf } from './market.js';
import type { Span } from './page/element.js';
import { runAt } from './page/layout.js';
import type { Page } from './page/page.js';
import type { Scene } from './scene.js';
import type { Fragment } from './visible/fragments.js';

export interface Settled {
  currency: string | null;
  /** The visible text and the settings in scripts that had a say. */
  spans: Span[];
  settings: string[];
}

const SETTING =
  /urrency(?:_?(?:code|iso)){0,2}\\?["']?\s{0,2}[:=]\s{0,2}(?:\{\\?"(?:active|code|iso_code)\\?":)?\\?["']([A-Z]{3})\\?["']/gi;
const CODE = /(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])/g;
const DASH_FOR_CENTS = /^[.,:/][-–—=]+$/;
const MAX_MENTIONS = 3;
// For a number without a sign: `en-US` is every theme's default, and Iranian shops count in tomans.
const UNSAFE_TO_ASSUME = new Set(['USD', 'IRR']);

/** The first setting for each possible currency in the page's scripts; only the active one, if one is called that. */
function settingsIn({ html }: Page, fits: (code: string) => boolean): Map<string, string> {
  const found = new Map<string, string>();
  for (const { 0: setting, 1: code = '' } of html.matchAll(SETTING)) {
    if (!isCurrencyCode(code) || !fits(code)) continue;
    if (setting.includes('active')) return new Map([[code, setting]]);
    if (!found.has(code) && found.size < MAX_MENTIONS) found.set(code, setting);
  }
  return found;
}

/** Where the visible text first spells out each possible code, as in "All prices in NZD". */
function mentionsIn({ visible }: Page, possible: string[]): Map<string, Span> {
  const found = new Map<string, Span>();
  for (const { 0: code, index } of visible.text.matchAll(CODE)) {
    if (!possible.includes(code) || found.has(code) || found.size === MAX_MENTIONS) continue;
    const { sourceStart, sourceEnd } = runAt(visible, index);
    found.set(code, { start: sourceStart, end: sourceEnd });
  }
  return found;
}

function soleKey(map: Map<string, unknown>): string | undefined {
  return map.size === 1 ? [...map.keys()][0] : undefined;
}

/** Settles the chosen price's currency: by its own sign, the markup, the scripts, the text, the address, the language. */
export function currencyOf(scene: Scene, chosen: Candidate, shown: Fragment | undefined): Settled {
  const { page, market, claims, fragments, offers } = scene;
  if (!shown && chosen.currency) return { currency: chosen.currency, spans: [], settings: [] };
  const witness = [
    shown,
    ...fragments.filter((one) => sameAmount(one, chosen)),
    ...fragments.filter(isStanding),
  ].find((one) => one?.clue);
  const clue = witness?.clue ?? null;
  const spans = witness ? [witness.span] : [];
  const agreeing = claims.filter((claim) => claim.isOfMainProduct && sameAmount(claim, chosen));
  const declared = [...agreeing, ...offers].flatMap(({ currency }) => currency ?? []);
  const possible = clue ? currenciesOf(clue) : [];
  // A word that Intl knows only in the page's language, or one without a code, such as the toman.
  if (clue && possible.length === 0)
    return { currency: settleCurrency(clue, hintsOf(market.locale, declared[0])), spans, settings: [] };

  const fits = (code: string) => !clue || possible.includes(code);
  const isSilent = !clue || DASH_FOR_CENTS.test(clue);
  const told = [scene.tuning.currency ?? [], declared].flat();
  const stated = possible.length === 1 ? possible[0] : told.find((code) => isSilent || fits(code));
  if (stated) return { currency: stated, spans, settings: [] };

  const settings = settingsIn(page, fits);
  const mentions = isSilent || settings.size === 1 ? new Map() : mentionsIn(page, possible);
  const local = market.currencies.find(fits);
  // A shop with a country of its own mentions other currencies only in passing.
  const mentioned = !local || local === 'USD' ? soleKey(mentions) : undefined;
  const implied = clue
    ? (local ?? settleCurrency(clue, hintsOf(market.locale, null)))
    : (market.currencies.slice(0, 1).find((code) => !UNSAFE_TO_ASSUME.has(code)) ?? null);
  return {
    currency: soleKey(settings) ?? mentioned ?? implied,
    spans: [...spans, ...mentions.values()],
    settings: [...settings.values()],
  };
}
