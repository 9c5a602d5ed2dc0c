import { fold } from '#base/text';
import type { Availability } from '#reading/model';
import { type Element, isOwnUrl, lengthOf, lineage, namePattern, namesOf, parseUrl } from '#reading/page';
import { choicesIn } from '../markup/variant.js';
import { PLATFORMS } from '../platforms/platforms.js';
import { optionAt } from '../visible/choices.js';
import { type Line, runsOf } from '../visible/lines.js';
import {
  BACK_ORDER,
  IN_STOCK,
  NEGATION,
  NOT_A_STATEMENT,
  NOTIFY,
  PRE_ORDER,
  SOLD_OUT,
  SOLD_OUT_ALONE,
} from '../vocabulary/stock.js';
import { clue, type Detail, type Finder } from './detail.js';
import type { View } from './view.js';

const MAX_STATEMENT_CHARS = 110;
// Beside a working buy button, these are about one size, or wait for a stylesheet to hide them.
const OPTION_NAME = namePattern(
  'badges?',
  'sizes?',
  'swatch(?:es)?',
  'variants',
  ...PLATFORMS.flatMap(({ pickerName }) => pickerName ?? []),
  'visually-hidden',
  'sr-only',
);
const MAX_PICKER_CHARS = 400;
const REMINDER_NAME = namePattern(
  'notify(?:-me)?',
  'remind(?:er|-me)?',
  'back-in-stock',
  '(?:stock|availability)-(?:alert|notif\\w*)',
  'wait-list',
  'restock',
);

function isDenied(words: string): boolean {
  const found = IN_STOCK.within.exec(words);
  return !!found && NEGATION.ending.test(words.slice(0, found.index));
}

/** What folded words say about the stock. */
export function availabilityIn(words: string): Availability | null {
  if (
    SOLD_OUT.within.test(words) ||
    SOLD_OUT_ALONE.whole.test(words.replace(/^[^:]{0,20}:/, '')) ||
    isDenied(words)
  )
    return 'OutOfStock';
  if (PRE_ORDER.within.test(words)) return 'PreOrder';
  if (BACK_ORDER.within.test(words)) return 'BackOrder';
  return IN_STOCK.within.test(words) ? 'InStock' : null;
}

const canBuy = ({ button }: View) => !!button?.isEnabled;

/** A link that says "sold out" speaks of where it leads: another product, or another variant of this one. */
function leadsAway({ page }: View, { tagName, attribs: { href } }: Element): boolean {
  if (tagName !== 'a' || !href) return false;
  const own = choicesIn(page.url);
  return (
    !isOwnUrl(page, href) ||
    [...choicesIn(parseUrl(href.split('#')[0], page.url))].some((choice) => !own.has(choice))
  );
}

/** The zone's short lines that are about the product as it is selected. */
function ownLines(view: View, says: (line: Line) => boolean) {
  const { page, title, lines } = view;
  return lines.filter((line) => {
    const { text, words } = line;
    if (text.length > MAX_STATEMENT_CHARS || !says(line)) return false;
    // A row of options is one line.
    const element =
      runsOf(page.visible, line).find((run) => availabilityIn(fold(run.text)))?.element ?? line.element;
    const isOfAnOption = (box: Element) =>
      box.tagName === 'select' ||
      (canBuy(view) && lengthOf(page.visible, box) < MAX_PICKER_CHARS && OPTION_NAME.test(namesOf(box)));
    const isOfAnother = (box: Element) =>
      availabilityIn(words) === 'OutOfStock' && !NOTIFY.within.test(words) && leadsAway(view, box);
    return (
      optionAt(page, element, title).choice !== 'unselected' &&
      !lineage(element).some((box) => isOfAnOption(box) || isOfAnother(box))
    );
  });
}

function statedIn(words: string): Availability | null {
  const [clause = ''] = words.split(/[.!]\s|,\s|\s[-–—]\s(?=\p{L}+ \p{L})/u, 1);
  if (NOT_A_STATEMENT.within.test(clause)) return null;
  return availabilityIn(clause) ?? (NOT_A_STATEMENT.within.test(words) ? null : availabilityIn(words));
}

const statementsIn = (view: View) =>
  ownLines(view, ({ words }) => statedIn(words) !== null).map(({ words, text }) =>
    clue(statedIn(words), text),
  );

function declaredAvailability({ offers }: View): Availability | null {
  const [plain, used] = [false, true].map((isUsed) =>
    offers.flatMap(({ availability, terms }) => ((terms === 'used') === isUsed ? (availability ?? []) : [])),
  ) as [Availability[], Availability[]];
  const stated = offers.every(({ terms }) => terms === 'used') ? used : plain;
  return stated.find((availability) => availability !== 'OutOfStock') ?? stated[0] ?? null;
}

function reminders(view: View) {
  const isAboutPrice = (words: string) => /pri[cxsj]|preis|cen[aey]|prezz|precio|цен/.test(words);
  const isNamed = (element: Element) =>
    lineage(element)
      .slice(0, 2)
      .some(
        (box) => box.tagName === 'button' && REMINDER_NAME.test(namesOf(box)) && !isAboutPrice(namesOf(box)),
      );
  return ownLines(
    view,
    ({ words, element }) => (NOTIFY.within.test(words) || isNamed(element)) && !isAboutPrice(words),
  );
}

const STATED: Finder<Availability> = {
  name: 'stated',
  reason: 'A line by the price or the buy button says so.',
  offers: statementsIn,
};

export const AVAILABILITY: Detail<Availability> = {
  finders: [
    {
      name: 'declared-for-variant',
      reason:
        'The markup says so of the variant that the URL names; the visible page may be that of another.',
      offers: (view) => [
        view.claims.some(({ variant }) => variant === 'in-url') && clue(declaredAvailability(view)),
      ],
    },
    {
      name: 'on-the-button',
      reason: 'The buy button says so.',
      offers({ button }) {
        const said = button && availabilityIn(button.label);
        return [said !== 'InStock' && clue(said, button?.label)];
      },
    },
    STATED,
    {
      name: 'unavailable-and-disabled',
      reason: 'The buy button is disabled, and a line ends in "not available".',
      offers: (view) =>
        view.button && !canBuy(view)
          ? ownLines(
              view,
              ({ words }) => SOLD_OUT_ALONE.ending.test(words) && !NOT_A_STATEMENT.within.test(words),
            ).map(({ text }) => clue('OutOfStock', text))
          : [],
    },
    {
      name: 'reminder-instead',
      reason: 'The page offers a reminder, and no way to buy.',
      offers: (view) => (canBuy(view) ? [] : reminders(view).map(({ text }) => clue('OutOfStock', text))),
    },
    { name: 'declared', reason: 'The markup says so.', offers: (view) => [clue(declaredAvailability(view))] },
    {
      name: 'working-button',
      reason: 'The page has a price and a buy button that works.',
      offers: (view) => [canBuy(view) && !!view.chosen && clue('InStock', view.button?.label)],
    },
  ],
  sieves: [
    {
      name: 'left-for-a-script',
      reason:
        'Shops leave such a message for a script to hide, and the markup or another line sides with the buy button.',
      discards: (value, view, finder) =>
        finder === STATED &&
        value === 'OutOfStock' &&
        canBuy(view) &&
        ((declaredAvailability(view) ?? value) !== value ||
          statementsIn(view).some((said) => said?.value === 'InStock')),
    },
    {
      name: 'nothing-to-buy',
      reason: 'There is no way to buy, and the markup says sold out or the page offers a reminder.',
      discards: (value, view, finder) =>
        finder === STATED &&
        value === 'InStock' &&
        !canBuy(view) &&
        (declaredAvailability(view) === 'OutOfStock' ||
          reminders(view).some(({ element }) =>
            lineage(element)
              .slice(0, 2)
              .some(({ tagName }) => tagName === 'button'),
          )),
    },
    {
      name: 'declared-more-exactly',
      reason: 'The markup says that it can be ordered, but ships later.',
      discards: (value, view, finder) =>
        finder === STATED && value === 'InStock' && /Order/.test(declaredAvailability(view) ?? ''),
    },
  ],
};
