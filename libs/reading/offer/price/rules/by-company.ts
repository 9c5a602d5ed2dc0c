import { currenciesOf } from '#base/money';
import { fold } from '#base/text';
import { namePattern } from '#reading/page';
import type { Scene } from '../../scene.js';
import type { Fragment } from '../../visible/fragments.js';
import { NET_OF_TAX, TAX, WITH_TAX } from '../../vocabulary/charges.js';
import { RANGE } from '../../vocabulary/reference.js';
import { isStanding, ratio, sameAmount } from '../candidate.js';
import { BY_PAIRING } from './by-pairing.js';
import { CONDITIONAL } from './conditional.js';
import { isQualified, isTaxFactor, MAX_TAX_FACTOR, PERCENTAGE } from './plain.js';
import {
  FORMER_NAME,
  isRegular,
  MAX_LABEL_CHARS,
  MAX_PLAIN_LINE_CHARS,
  NEARBY_CHARS,
  PRICE_BOX_CHARS,
  rivalsOf,
  SALE_NAME,
  seriesOf,
} from './rivals.js';
import type { DiscardRule } from './rule.js';

const NET_NAME = namePattern(
  'netto?',
  '(?:ex|exc|excl|excluding|without)-(?:vat|tax|gst|btw)',
  'tax-excl(?:uded)?',
);
const MIN_OPTIONS = 3;
// In characters of visible text, tuned on the corpus.
const LEGEND_CHARS = 100;

function isNet({ before, after, names }: Fragment): boolean {
  return NET_OF_TAX.within.test(before) || NET_OF_TAX.within.test(after.slice(0, 30)) || NET_NAME.test(names);
}

/** Whether a legend for two bare amounts speaks of a price with tax and of one without. */
function namesBothTaxes(net: Fragment, gross: Fragment, { page }: Scene): boolean {
  const near = fold(
    page.visible.text.slice(Math.max(0, net.position - LEGEND_CHARS), net.position + LEGEND_CHARS),
  );
  return (
    !isNet(gross) &&
    Math.abs(gross.position - net.position) < LEGEND_CHARS &&
    NET_OF_TAX.within.test(near) &&
    WITH_TAX.within.test(near) &&
    !isGross(net)
  );
}

function isGross({ before, after }: Fragment): boolean {
  return WITH_TAX.within.test(`${before} ${after}`);
}

/** Rules that judge an amount by the others that still stand beside it. */
export const BY_COMPANY: DiscardRule<Fragment>[] = [
  {
    name: 'second-currency',
    finds: 'other-terms',
    reason: "It is the price beside it again, in another currency than the shop's own.",
    discards: (fragment, { fragments, claims, tuning, territory }) => {
      const at = fragments.indexOf(fragment) - Number(fragment.convertsPrevious);
      const pair = fragments.slice(Math.max(0, at), at + 2);
      if (!pair[1]?.convertsPrevious || !pair.every(isStanding)) return false;
      const own = [tuning.currency, ...claims.map(({ currency }) => currency), ...territory.currencies]
        .map((code) => code && pair.find(({ clue }) => currenciesOf(clue ?? '').includes(code)))
        .find(Boolean);
      return fragment !== (own || pair[0]);
    },
  },
  {
    name: 'glued-pair',
    reason:
      'It is a former and a present price with nothing between them; the page shows the second alone too.',
    discards: ({ isGlued, amount }, { fragments, claims }) =>
      isGlued &&
      [...fragments.filter(isStanding), ...claims].some((other) =>
        sameAmount(other, { amount: amount.slice(-2) }),
      ) &&
      !claims.some((claim) => sameAmount(claim, { amount })),
  },
  ...CONDITIONAL,
  {
    name: 'top-of-range',
    reason: 'It is the upper end of a range of prices.',
    discards: (fragment, { fragments }) => {
      const bottom = fragments[fragments.indexOf(fragment) - 1];
      return (
        !!bottom &&
        RANGE.whole.test(bottom.next) &&
        fragment.position - bottom.position < MAX_PLAIN_LINE_CHARS &&
        ratio(bottom, fragment) < 1
      );
    },
  },
  {
    name: 'option-not-repeated',
    reason: 'It is one of a row of priced options, and the price above the buy button repeats another.',
    discards: (fragment, scene) => {
      const options = seriesOf(fragment, scene).filter(isStanding);
      if (options.length < MIN_OPTIONS) return false;
      const repeats = scene.fragments.filter(
        (other) =>
          other.position < (scene.button?.position ?? 0) &&
          isStanding(other) &&
          !options.includes(other) &&
          options.some((option) => sameAmount(option, other)),
      );
      return (
        repeats.some((other) => !isQualified(other)) && !repeats.some((other) => sameAmount(other, fragment))
      );
    },
  },
  {
    name: 'share-of-total',
    reason: 'It follows a count such as "12x", and that many times it is the price beside it.',
    discards: (fragment, scene) => {
      const lead = scene.page.visible.text.slice(
        Math.max(0, fragment.position - MAX_LABEL_CHARS),
        fragment.position,
      );
      const count = Number(/(\d+) ?[x×]\D*$/.exec(lead)?.[1]);
      return (
        count > 1 &&
        rivalsOf(fragment, scene, PRICE_BOX_CHARS).some(
          (total) => Math.abs(ratio(total, fragment) - count) < 0.02,
        )
      );
    },
  },
  {
    name: 'tax-amount',
    reason: 'It is the tax within the price that stands beside it.',
    discards: (fragment, scene) =>
      TAX.ending.test(fragment.before.replace(PERCENTAGE, '')) &&
      rivalsOf(fragment, scene, PRICE_BOX_CHARS).some((gross) =>
        isTaxFactor(1 / (1 - ratio(fragment, gross))),
      ),
  },
  {
    name: 'net-of-tax',
    finds: 'net',
    reason: 'It leaves out the tax, and the price with tax stands beside it.',
    discards: (fragment, scene) =>
      rivalsOf(fragment, scene, NEARBY_CHARS).some((other) => {
        const factor = ratio(other, fragment);
        if (factor <= 1 || factor > MAX_TAX_FACTOR) return false;
        return (
          isNet(fragment) ||
          (isTaxFactor(factor) && namesBothTaxes(fragment, other, scene)) ||
          (isTaxFactor(factor) &&
            isGross(other) &&
            !isGross(fragment) &&
            !isRegular(other) &&
            !FORMER_NAME.test(other.names) &&
            !SALE_NAME.test(fragment.names))
        );
      }),
  },
  ...BY_PAIRING,
];
