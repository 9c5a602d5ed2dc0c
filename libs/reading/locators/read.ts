import { createHash } from 'node:crypto';
import type { Availability, Explanation, Footing, Locating, Offer, PageOptions } from '#reading/model';
import { conclude, isFormerPrice, type Outcome, type Rule, type Scratch, withinLimits } from '#reading/offer';
import { dismantle, learnPattern, type Pattern, siteNameOf, stylesheetUrlsOf } from '#reading/page';
import { type Field, type Guide, pointsAtPrices, type Rules, type Template } from '#reading/rules';
import { BARE } from './amounts.js';
import { awaitsPrice } from './awaits-price.js';
import { type Finding, findingOf } from './finding.js';
import { automaticPrice } from './learn.js';
import { type Lesson, openLesson } from './lesson.js';
import { SALE_IN_DATA } from './sale-keys.js';
import { bestVote, isFirm } from './vote.js';

export interface GuidedReading {
  offer: Offer;
  explanation: Explanation;
  footing?: Footing;
  pattern: Pattern | null;
  /** Of a page in doubt: they may settle it. */
  stylesheetUrls: string[];
  /** What the page calls its shop. */
  siteName: string | null;
  awaitsPrice: boolean;
  locating: Locating;
}

const RULES = {
  selector: { name: 'selector', reason: 'A hand-written selector points at it.' },
  taught: { name: 'taught', reason: 'The locators that were learned from examples point at it.' },
  ownMiss: {
    name: 'own-rule-misses',
    reason: "The watch's own selector or example finds no price on the page.",
  },
  shopMiss: { name: 'locators-miss', reason: "The shop's locators find no price on the page." },
  disputed: {
    name: 'locators-disputed',
    reason: 'The locators point at one amount, and the rest of the page speaks for another.',
  },
  off: {
    name: 'automatic-off',
    reason: "Automatic extraction is off in the shop's profile, and nothing was taught.",
  },
};
// Pages that have no price of their own, whatever a locator finds there.
const isPriceless = ({ finds }: Rule) => finds === 'listing' || finds === 'no-own-price';

interface Pointed {
  findings: Finding[];
  /** Null for a hand-written selector. */
  template: Template | null;
}

function pointedBy(lesson: Lesson, field: Field, rules: Rules | null): Pointed | null {
  // Whoever writes a selector overrules every discarding rule but those that tell a former price.
  const despite = [
    BARE.name,
    SALE_IN_DATA,
    ...lesson.scene.fragments.flatMap((one) => (isFormerPrice(one) ? [] : (one.discardedBy?.name ?? []))),
  ];
  for (const locator of rules?.selectors[field] ?? []) {
    const finding =
      findingOf(lesson, field, locator, { despite: [SALE_IN_DATA], words: [] }) ??
      findingOf(lesson, field, locator, { despite, words: [] });
    if (finding) return { findings: [finding], template: null };
  }
  return bestVote(lesson, field, rules?.taught[field] ?? []);
}

/** Whether the page gives a reason to doubt taught locators that their examples did not overrule. */
function isDisputed(lesson: Lesson, { template, findings }: Pointed, automatic: boolean): boolean {
  const { rule } = lesson.automatic;
  const price = automaticPrice(lesson);
  if (!template || template.despite.includes(rule.name) || price === findings[0]?.value) return false;
  // The visible price is that of the default variant.
  if (isPriceless(rule) || rule.finds === 'named-variant') return true;
  return automatic && template.corroborated && price !== null;
}

/** `by` is the locator that has overruled automatic extraction, if one has. */
function judgePrice(lesson: Lesson, guide: Guide): { outcome: Outcome; locating: Locating; by?: unknown } {
  const { automatic } = lesson;
  const none = (rule: Rule): Outcome => ({ status: 'no-price', rule, chosen: null });
  const isOwn = pointsAtPrices(guide.own);
  const rules = isOwn ? guide.own : guide.shop;
  if (automatic.status === 'blocked' || automatic.status === 'gone')
    return { outcome: automatic, locating: null };
  if (!pointsAtPrices(rules))
    return { outcome: guide.automatic ? automatic : none(RULES.off), locating: null };

  const found = pointedBy(lesson, 'price', rules);
  // A page that is sold out may have lost its price, and loose locators then find the next amount.
  const isStray =
    found?.template &&
    !isFirm(lesson, found.findings, found.template) &&
    conclude(lesson.scene, none(RULES.shopMiss)).offer.availability === 'OutOfStock';
  const pointed = isStray ? null : found;
  const chosen = pointed?.findings[0]?.candidate;
  if (pointed && chosen && !isDisputed(lesson, pointed, guide.automatic)) {
    const rule = pointed.template ? RULES.taught : RULES.selector;
    return {
      outcome: { status: 'ok', rule, chosen },
      locating: isOwn ? null : 'found',
      by:
        automaticPrice(lesson) === pointed.findings[0]?.value
          ? undefined
          : (pointed.template?.locators[0] ?? rules?.selectors.price),
    };
  }
  const isVariant = automatic.rule.finds === 'named-variant';
  if (isPriceless(automatic.rule) || (pointed && isVariant && guide.automatic))
    return { outcome: automatic, locating: null };
  // A watch has a rule of its own because the others misread it, so they are no fallback.
  const fallsBack = !isOwn && !pointed && guide.automatic && automatic.chosen;
  const outcome = fallsBack
    ? automatic
    : none(pointed ? RULES.disputed : isOwn ? RULES.ownMiss : RULES.shopMiss);
  return { outcome, locating: isOwn ? null : 'lost' };
}

/** Automatic extraction reads one place for as long as it is tuned alike, and kept from the same. */
function placeOf(
  by: unknown,
  { isDiverted }: Lesson,
  { own, shop, tuning: { settled, ...tuning } }: Guide,
): string {
  const way = by ? { by } : { avoided: isDiverted && [own?.avoid, shop?.avoid] };
  return createHash('sha256')
    .update(JSON.stringify([way, Object.values(tuning).flat().filter(Boolean)]))
    .digest('base64url')
    .slice(0, 16);
}

export function readLesson(lesson: Lesson, guide: Guide): Scratch & { locating: Locating } {
  const { outcome, locating, by } = judgePrice(lesson, guide);
  const read = conclude(lesson.scene, outcome);
  if (read.footing) read.footing.place = placeOf(by, lesson, guide);
  if (outcome.status === 'blocked' || outcome.status === 'gone') return { ...read, locating };

  const [title, stock] = (['title', 'availability'] as const).map(
    (field) => (pointedBy(lesson, field, guide.own) ?? pointedBy(lesson, field, guide.shop))?.findings[0],
  );
  const offer = {
    ...read.offer,
    title: title?.value ?? read.offer.title,
    availability: (stock?.value as Availability | undefined) ?? read.offer.availability,
  };
  // Many shops take the price off a page that is sold out.
  const isSoldOut = offer.price === null && offer.availability === 'OutOfStock';
  return { ...read, offer, locating: isSoldOut ? null : locating };
}

/** Reads a page from scratch, by a user's rules where there are some. */
export function readGuided(bytes: Uint8Array, options: PageOptions, guide: Guide): GuidedReading {
  const { priced, ...read } = withinLimits(() => {
    const lesson = openLesson(bytes, options, guide);
    const result = readLesson(lesson, guide);
    return { ...result, awaitsPrice: awaitsPrice(lesson, result) };
  });
  const siteName = priced && siteNameOf(priced);
  const stylesheetUrls = priced && read.offer.doubts.length > 0 ? stylesheetUrlsOf(priced) : [];
  const pattern = priced && learnPattern(bytes, options, priced);
  if (priced) dismantle(priced);
  return { locating: null, awaitsPrice: false, ...read, siteName, stylesheetUrls, pattern };
}
