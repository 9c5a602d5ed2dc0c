import type { Availability } from '#reading/model';
import { type Element, fold, lengthOf, lineage, namePattern, namesOf, plainText, runAt } from '#reading/page';
import { PLATFORMS } from '../platforms/platforms.js';
import type { Scene } from '../scene.js';
import { choiceAt } from '../visible/choices.js';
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
import type { Zone } from './zone.js';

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

/** What the short lines in the product's zone say about its stock, in order. */
function statementsIn({ page, regions, title, button }: Scene, zone: Zone): Availability[] {
  const canBuy = !!button?.isEnabled;
  const { visible } = page;
  return [...visible.text.slice(zone.start, zone.end).matchAll(/[^\n]+/g)].flatMap(({ 0: line, index }) => {
    if (line.length > MAX_STATEMENT_CHARS) return [];
    const words = fold(plainText(line));
    const [clause = ''] = words.split(/[.!]\s|,\s|\s[-–—]\s(?=\p{L}+ \p{L})/u, 1);
    const asksToWait = NOTIFY.within.test(words) && !/pri[cxsj]|preis|cen[aey]/.test(words);
    const stated = NOT_A_STATEMENT.within.test(clause)
      ? null
      : (availabilityIn(clause) ?? (NOT_A_STATEMENT.within.test(words) ? null : availabilityIn(words)));
    const said = stated ?? (asksToWait && !canBuy ? 'OutOfStock' : null);
    if (!said) return [];
    const { element } = runAt(visible, zone.start + index);
    const isOfAnOption = (box: Element) =>
      box.tagName === 'select' ||
      (canBuy && lengthOf(visible, box) < MAX_PICKER_CHARS && OPTION_NAME.test(namesOf(box)));
    const isAside =
      regions.of(element) ||
      choiceAt(page, element, title) === 'unselected' ||
      lineage(element).some(isOfAnOption);
    return isAside ? [] : said;
  });
}

function declaredAvailability({ offers }: Scene): Availability | null {
  const stated = offers.flatMap(({ availability, terms }) => (terms === 'used' ? [] : (availability ?? [])));
  return stated.find((availability) => availability !== 'OutOfStock') ?? stated[0] ?? null;
}

/**
 * Whether the main product can be bought. Shops leave stock messages in the page for a script to hide, so a
 * message counts against a working buy button only when no markup sides with the button.
 */
export function judgeAvailability(scene: Scene, zone: Zone, hasPrice: boolean): Availability | null {
  const { button, claims } = scene;
  const declared = declaredAvailability(scene);
  // The visible page may be that of the default variant.
  if (declared && claims.some(({ variant }) => variant === 'in-url')) return declared;
  const statements = statementsIn(scene, zone);
  const label = button && availabilityIn(button.label);
  if (label && label !== 'InStock') return label;
  const canBuy = !!button?.isEnabled;
  const [said] = statements;
  if (said === 'OutOfStock') {
    const isContradicted =
      canBuy && (statements.includes('InStock') || (declared !== null && declared !== 'OutOfStock'));
    if (!isContradicted) return 'OutOfStock';
  } else if (said && (canBuy || declared !== 'OutOfStock')) {
    return said === 'InStock' && declared && declared !== 'OutOfStock' ? declared : said;
  }
  return declared ?? (canBuy && hasPrice ? 'InStock' : null);
}
