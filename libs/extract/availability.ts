import type { Availability } from './offer.js';
import { lineage } from './page/element.js';
import { plainText, runAt } from './page/layout.js';
import type { Scene } from './scene.js';
import { choiceAt } from './visible/choices.js';
import { fold } from './vocabulary/phrases.js';
import {
  BACK_ORDER,
  IN_STOCK,
  NOT_A_STATEMENT,
  NOTIFY,
  PRE_ORDER,
  SOLD_OUT,
  SOLD_OUT_ALONE,
} from './vocabulary/stock.js';
import type { Zone } from './zone.js';

const MAX_STATEMENT_CHARS = 110;

function availabilityIn(words: string): Availability | null {
  if (SOLD_OUT.within.test(words) || SOLD_OUT_ALONE.whole.test(words)) return 'OutOfStock';
  if (PRE_ORDER.within.test(words)) return 'PreOrder';
  if (BACK_ORDER.within.test(words)) return 'BackOrder';
  return IN_STOCK.within.test(words) ? 'InStock' : null;
}

/** What the short lines in the product's zone say about its stock, in order. */
function statementsIn({ page, regions, title }: Scene, zone: Zone): Availability[] {
  const { visible } = page;
  return [...visible.text.slice(zone.start, zone.end).matchAll(/[^\n]+/g)].flatMap(({ 0: line, index }) => {
    if (line.length > MAX_STATEMENT_CHARS) return [];
    const words = fold(plainText(line));
    const [sentence = ''] = words.split(/[.!]\s/, 1);
    const said =
      availabilityIn(sentence) ??
      (NOTIFY.starting.test(words) && !/pri[cxsj]|preis/.test(words) ? 'OutOfStock' : null);
    if (!said || (NOT_A_STATEMENT.within.test(sentence) && !NOTIFY.starting.test(words))) return [];
    const { element } = runAt(visible, zone.start + index);
    const isAside =
      regions.of(element) ||
      choiceAt(page, element, title) === 'unselected' ||
      lineage(element).some(({ tagName }) => tagName === 'select');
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
