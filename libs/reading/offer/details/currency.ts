import { currenciesOf, isCurrencyCode, settleCurrency } from '#base/money';
import type { Page } from '#reading/page';
import { isStanding, sameAmount } from '../price/candidate.js';
import type { Scene } from '../scene.js';
import { hintsOf } from '../territory.js';
import { clue, type Detail, type Finder } from './detail.js';
import type { View as WholeView } from './view.js';

/** A tile of a listing has this much too. */
type View = Scene & Pick<WholeView, 'chosen' | 'shown'>;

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

/** The sign or word by the price, or else by another amount, and the currencies that it can stand for. */
function signOf({ chosen, shown, fragments }: View) {
  const same = fragments.filter((one) => chosen && sameAmount(one, chosen));
  const sign = [shown, ...same, ...fragments.filter(isStanding)].find((one) => one?.clue)?.clue ?? null;
  const possible = sign ? currenciesOf(sign) : [];
  const fits = (code: string) => !sign || possible.includes(code);
  return { sign, possible, fits, isSilent: !sign || DASH_FOR_CENTS.test(sign) };
}

function declaredCodes({ claims, offers, chosen }: View): string[] {
  const agreeing = claims.filter((claim) => claim.isOfMainProduct && chosen && sameAmount(claim, chosen));
  return [...agreeing, ...offers].flatMap(({ currency }) => currency ?? []);
}

/** A rule that speaks only where there is a price, and a sign that has a code. */
function narrowing(
  name: string,
  reason: string,
  find: (view: View, sign: ReturnType<typeof signOf>) => string | null | undefined,
): Finder<string, View> {
  return {
    name,
    reason,
    isLastResort: true,
    offers(view) {
      const found = signOf(view);
      const hasCode = !found.sign || found.possible.length > 0;
      return [!!view.chosen && hasCode && clue(find(view, found), found.sign)];
    },
  };
}

export const CURRENCY: Detail<string, View> = {
  finders: [
    {
      name: 'declared-with-price',
      reason: 'The data that gives the price gives this currency.',
      offers: ({ chosen, shown }) => [!shown && clue(chosen?.currency)],
    },
    {
      name: 'local-word',
      reason: "The word by the price means it in the page's language.",
      isLastResort: true,
      offers(view) {
        const { sign, possible } = signOf(view);
        const hints = hintsOf(view.territory.locale, declaredCodes(view)[0]);
        return [!!view.chosen && !!sign && possible.length === 0 && clue(settleCurrency(sign, hints), sign)];
      },
    },
    narrowing('clear-sign', 'The sign by the price stands for no other currency.', (_, { possible }) =>
      possible.length === 1 ? possible[0] : null,
    ),
    narrowing(
      'declared',
      "The shop's profile or the markup names it, and the sign allows it.",
      (view, { isSilent, fits }) =>
        [view.tuning.currency ?? [], declaredCodes(view)].flat().find((code) => isSilent || fits(code)),
    ),
    narrowing('set-in-scripts', "The page's scripts set it, and the sign allows it.", ({ page }, { fits }) =>
      soleOf(settingsIn(page, fits)),
    ),
    narrowing(
      'mentioned',
      "Of the sign's currencies, the page's text names only this one.",
      ({ page, territory }, { isSilent, fits, possible }) =>
        // A shop with a country of its own mentions other currencies only in passing.
        !isSilent && (territory.currencies.find(fits) ?? 'USD') === 'USD'
          ? soleOf(mentionsIn(page, possible))
          : null,
    ),
    narrowing(
      'of-the-country',
      "The page's address and language suggest it.",
      ({ territory }, { sign, fits }) =>
        sign
          ? (territory.currencies.find(fits) ?? settleCurrency(sign, hintsOf(territory.locale, null)))
          : territory.currencies.slice(0, 1).find((code) => !UNSAFE_TO_ASSUME.has(code)),
    ),
  ],
};
