import { currenciesOf, isCurrencyCode, settleCurrency } from '#base/money';
import type { Page } from '#reading/page';
import { type Candidate, isStanding, sameAmount } from '../price/candidate.js';
import type { Scene } from '../scene.js';
import type { Fragment } from '../visible/fragments.js';
import { hintsOf } from './territory.js';

const SETTING =
  /urrency(?:_?(?:code|iso)){0,2}\\?["']?\s{0,2}[:=]\s{0,2}(?:\{\\?"(?:active|code|iso_code)\\?":)?\\?["'][A-Z]{3}\\?["']/gi;
const CODE = /(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])/g;
const DASH_FOR_CENTS = /^[.,:/][-–—=]+$/;
// For a number without a sign: `en-US` is every theme's default, and Iranian shops count in tomans.
const UNSAFE_TO_ASSUME = new Set(['USD', 'IRR']);

/** The possible currencies that the page's scripts set; only the active one, if one is called that. */
function settingsIn({ source }: Page, fits: (code: string) => boolean): Set<string> {
  const found = new Set<string>();
  for (const setting of source.search(SETTING)) {
    const code = setting.replace(/\W+$/, '').slice(-3);
    if (!isCurrencyCode(code) || !fits(code)) continue;
    if (setting.includes('active')) return new Set([code]);
    found.add(code);
  }
  return found;
}

/** The possible codes that the visible text spells out, as in "All prices in NZD". */
function mentionsIn({ visible }: Page, possible: string[]): Set<string> {
  return new Set(visible.text.match(CODE)?.filter((code) => possible.includes(code)));
}

function soleOf(codes: Set<string>): string | undefined {
  return codes.size === 1 ? [...codes][0] : undefined;
}

/** Settles the chosen price's currency: by its own sign, the markup, the scripts, the text, the address, the language. */
export function currencyOf(scene: Scene, chosen: Candidate, shown: Fragment | undefined): string | null {
  const { page, territory, claims, fragments, offers } = scene;
  if (!shown && chosen.currency) return chosen.currency;
  const witness = [
    shown,
    ...fragments.filter((one) => sameAmount(one, chosen)),
    ...fragments.filter(isStanding),
  ].find((one) => one?.clue);
  const clue = witness?.clue ?? null;
  const agreeing = claims.filter((claim) => claim.isOfMainProduct && sameAmount(claim, chosen));
  const declared = [...agreeing, ...offers].flatMap(({ currency }) => currency ?? []);
  const possible = clue ? currenciesOf(clue) : [];
  // A word that Intl knows only in the page's language, or one without a code, such as the toman.
  if (clue && possible.length === 0) return settleCurrency(clue, hintsOf(territory.locale, declared[0]));

  const fits = (code: string) => !clue || possible.includes(code);
  const isSilent = !clue || DASH_FOR_CENTS.test(clue);
  const told = [scene.tuning.currency ?? [], declared].flat();
  const stated = possible.length === 1 ? possible[0] : told.find((code) => isSilent || fits(code));
  if (stated) return stated;

  const settings = settingsIn(page, fits);
  const mentions = isSilent || settings.size === 1 ? new Set<string>() : mentionsIn(page, possible);
  const local = territory.currencies.find(fits);
  // A shop with a country of its own mentions other currencies only in passing.
  const mentioned = !local || local === 'USD' ? soleOf(mentions) : undefined;
  const implied = clue
    ? (local ?? settleCurrency(clue, hintsOf(territory.locale, null)))
    : (territory.currencies.slice(0, 1).find((code) => !UNSAFE_TO_ASSUME.has(code)) ?? null);
  return soleOf(settings) ?? mentioned ?? implied;
}
