import { tagged } from '#reading/page';
import { isTaxedAtCheckout } from '#base/money';
import { ratio, sameAmount } from '../price/candidate.js';
import { isAboutShipping } from '../price/rules/by-wording.js';
import { isTaxFactor } from '../price/rules/plain.js';
import { linesIn } from '../visible/lines.js';
import { ALL_PRICES, NET_OF_TAX, TAX, WITH_TAX } from '../vocabulary/charges.js';
import { type Clue, clue, type Detail } from './detail.js';
import { amountsOn, declaredForPrice, type View } from './view.js';

const INCLUDING =
  /(?<![a-z])(?:inc|incl\w*|inkl\w*|including|includes?|enthalt\w*|compris\w*|vcetne|vc|zawiera\w*|sisalta\w*|sis|compres\w*|dahil\w*|включ\w*)(?![a-z])/;
const EXCLUDING =
  /(?<![a-z])(?:ex|exc|excl\w*|exkl\w*|ekskl\w*|zzgl|zuzugl\w*|plus|without|not includ\w*|no inclu\w*|non inclus\w*|hors|esclus\w*)(?![a-z])|\+/;
// In characters of visible text: how far apart "including" and "VAT" may stand, and how much of a page's end is small print.
const PHRASE_CHARS = 24;
const SMALL_PRINT_CHARS = 3000;
const MAX_LINE_CHARS = 250;

/** What folded words say about tax. "Incl. VAT plus shipping" includes it. */
function taxIn(words: string): boolean | null {
  const [isGross, isNet] = [WITH_TAX, NET_OF_TAX].map(({ within }) =>
    within.test(words.replace(/net(?:to)? ?(?:w|gew|inh|cont|vol|q)\w*|\.net\b|\bnet\b(?! price|$)/g, '')),
  );
  if (isGross || isNet) return isGross === isNet ? null : !!isGross;
  const tax = TAX.within.exec(words);
  if (!tax) return null;
  const lead =
    words
      .slice(Math.max(0, tax.index - PHRASE_CHARS), tax.index)
      .split(/[,;|]|shipping|versand/)
      .at(-1) ?? '';
  const tail = words.slice(tax.index + tax[0].length).slice(0, PHRASE_CHARS / 2);
  if (EXCLUDING.test(lead) || /^ (?:not|no|non) inclu|^ (?:excluded|extra|esclus)/.test(tail)) return false;
  return INCLUDING.test(lead) || /^ (?:inclu[dis]|inbegr|compris|ingar)/.test(tail) ? true : null;
}

function ifAgreed(clues: (Clue<boolean> | null)[]) {
  const said = clues.filter((one) => one !== null);
  return new Set(said.map(({ value }) => value)).size === 1 ? said : [];
}

const netBeside = ({ fragments, chosen }: View) =>
  fragments.find((net) => chosen && net.discardedBy?.finds === 'net' && isTaxFactor(ratio(chosen, net)));

/**
 * WooCommerce declares how prices are entered, and so "without tax" also for a shop that shows them with it, or
 * charges none. Only where tax is added at the checkout is that true of the price as well.
 */
const isEntrySetting = ({ page, offer }: View, isIncluded: boolean | undefined) =>
  isIncluded === false &&
  !isTaxedAtCheckout(offer.currency) &&
  tagged(page, 'body').some(({ attribs }) => /\bwoocommerce\b/.test(attribs.class ?? ''),
  );

export const TAX_INCLUDED: Detail<boolean> = {
  finders: [
    {
      name: 'by-the-price',
      reason: 'The words by the price, or its footnote, say so.',
      offers: ({ fragments, chosen }) =>
        fragments
          .filter((one) => chosen && !one.discardedBy && sameAmount(one, chosen))
          .map(({ before, after, note, text }) => clue(taxIn(`${before} | ${after}`) ?? taxIn(note), text)),
    },
    {
      name: 'net-beside',
      reason: 'The same price without tax stands beside it.',
      offers(view) {
        const net = netBeside(view);
        return [net && clue(true, net.text)];
      },
    },
    {
      name: 'stated',
      reason: 'A line by the price or the buy button says so.',
      offers(view) {
        const lines = view.lines.filter(
          (line) => view.chosen && amountsOn(view, line).every(isAboutShipping),
        );
        const said = (some: typeof lines) =>
          ifAgreed(some.map(({ words, text }) => clue(taxIn(words), text)));
        // A line with a shipping charge may be speaking of that charge's tax.
        return [...said(lines), ...said(lines.filter((line) => amountsOn(view, line).length === 0))];
      },
    },
    {
      name: 'declared',
      reason: 'The markup says so of this price.',
      offers: (view) =>
        [declaredForPrice(view, 'taxIncluded')].map(
          (found) =>
            Number(view.priced[0]?.amount) === Number(view.chosen?.amount) &&
            !isEntrySetting(view, found?.value) &&
            found,
        ),
    },
    {
      name: 'small-print',
      reason: 'The page says so of all its prices.',
      isLastResort: true,
      offers({ page: { visible }, chosen }) {
        const end = chosen ? visible.text.length : 0;
        const lines = linesIn(visible, { start: Math.max(0, end - SMALL_PRINT_CHARS), end }, MAX_LINE_CHARS);
        return ifAgreed(
          lines
            .filter(({ words }) => ALL_PRICES.within.test(words))
            .map(({ words, text }) => clue(taxIn(words), text)),
        );
      },
    },
  ],
};
