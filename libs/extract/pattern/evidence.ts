import { isStanding } from '../candidate.js';
import { contains, lineage, openingTag, type Span } from '../page/element.js';
import { lastAtOrBefore, startOf } from '../page/layout.js';
import type { Page } from '../page/page.js';
import { stylesAffecting } from '../page/stylesheet.js';
import type { Run } from '../page/tree.js';
import type { Scene } from '../scene.js';
import type { Grounds } from '../scratch.js';
import type { Zone } from '../zone.js';

/** Source that a reading relied on. */
export interface Evidence extends Span {
  isData: boolean;
  /** What follows is other products or an advert, which may change freely. */
  endsAtAside?: boolean;
}

const READ_META =
  /^(?:og:(?:title|image|url|locale|site_name|price.*|availability|product.*)|product:.*|twitter:(?:label|data)1|content-language)$/i;
const READ_PROPERTY =
  /price|currency|availability|condition|sku|gtin|isbn|productID|^(?:\w+:)?(?:name|image|url|ean)$/i;
// Outside the zone, a few amounts that stood and are not prose could still take the lead.
const MAX_RIVAL_LINE_CHARS = 60;
const MAX_RIVALS = 4;
const RIVAL_CONTEXT_CHARS = 25;
const MAX_STYLE_RULES = 8;
const MAX_RULE_CHARS = 150;

export function evidenceOf(grounds: Grounds): { pieces: Evidence[]; literals: string[] } {
  const { scene, zone, spans } = grounds;
  const { page, fragments, title, button } = scene;
  const rivals = fragments.filter(isStanding).filter(({ lineChars }) => lineChars < MAX_RIVAL_LINE_CHARS);
  const zones = [
    zone,
    ...[...rivals, ...(button ? [button] : [])]
      .filter(({ position }) => position < zone.start || position >= zone.end)
      .slice(0, MAX_RIVALS)
      .map(({ position }) => ({ start: position - 1, end: position + RIVAL_CONTEXT_CHARS })),
  ];
  const shown = zones.flatMap((one) => sourceOf(scene, one));
  const styles = stylesInZone(grounds);
  const switches = styles.dependsOnAncestors && title ? lineage(title.element) : [];
  const markup = [...shown, ...spans, ...headOf(page), ...propertiesOf(scene), ...switches.map(openingTag)];
  const pieces = [
    ...markup.map((span) => ({ ...span, isData: false })),
    ...[...dataOf(scene), ...grounds.data].map((span) => ({ ...span, isData: true })),
  ];
  return { pieces, literals: literalsOf(grounds, styles.written) };
}

/** The source of a stretch of visible text, with the markup around it, but for the insides of other products and adverts. */
function sourceOf({ page, regions }: Scene, zone: Zone): Omit<Evidence, 'isData'>[] {
  const { runs, starts } = page.visible;
  if (runs.length === 0) return [];
  const [first, last] = [
    Math.max(0, lastAtOrBefore(starts, zone.start)),
    lastAtOrBefore(starts, zone.end - 1),
  ];
  const asideOf = (run: Run | undefined) =>
    run && regions.of(run.element) && lineage(run.element).findLast((box) => regions.of(box));
  const spans = [];
  // From the last tag of what comes before to the first tag of what follows, so that nothing can slip in between.
  for (let at = first; at <= last; at++) {
    if (asideOf(runs[at])) continue;
    const run = runs[at] as Run;
    // The zone ends in a margin of text, so at its edges the runs themselves are enough.
    const before = at === first && at > 0 ? { ...run, sourceEnd: run.sourceStart } : runs[at - 1];
    const after = at === last && at < runs.length - 1 ? { ...run, sourceStart: run.sourceEnd } : runs[at + 1];
    const [asideBefore, asideAfter] = [asideOf(before), asideOf(after)];
    spans.push({
      start: asideBefore ? asideBefore.source.end - 1 : (before?.sourceEnd ?? run.element.source.start),
      end: asideAfter ? asideAfter.source.start + 1 : (after?.sourceStart ?? page.html.length),
      endsAtAside: !!asideAfter,
    });
  }
  return spans;
}

function headOf(page: Page): Span[] {
  return page.elements.flatMap((element) => {
    const { tagName, attribs, parent } = element;
    // Nothing may come before it, for the first such tag is the one that counts.
    if (tagName === 'html') return { start: 0, end: openingTag(element).end };
    const isRead =
      (tagName === 'title' && !parent?.hidden) ||
      (tagName === 'link' && attribs.rel === 'canonical') ||
      (tagName === 'meta' &&
        (attribs.charset || READ_META.test(attribs.property ?? attribs.name ?? attribs['http-equiv'] ?? '')));
    return isRead ? openingTag(element) : [];
  });
}

/** Microdata and RDFa of the main product, and the controls that may select one of its variants. */
function propertiesOf({ page, products, regions, claims }: Scene): Span[] {
  const scopes = products.flatMap(({ source, element }) => (source === 'microdata' && element) || []);
  const hasVariants = claims.some((claim) => claim.isOfMainProduct && claim.product.offers.length > 1);
  return page.elements.flatMap((element) => {
    const { itemprop, property, selected, checked, name } = element.attribs;
    if (
      hasVariants &&
      (selected !== undefined || checked !== undefined || (element.tagName === 'input' && name === 'id'))
    ) {
      return regions.of(element) ? [] : element.source;
    }
    if (!READ_PROPERTY.test(itemprop ?? property ?? '') || !scopes.some((scope) => contains(scope, element)))
      return [];
    const owner = lineage(element)
      .slice(1)
      .find(({ attribs }) => attribs.itemtype ?? attribs.typeof);
    const isOfProduct =
      !owner ||
      scopes.includes(owner) ||
      /offer|price/i.test(owner.attribs.itemtype ?? owner.attribs.typeof ?? '');
    return isOfProduct && regions.of(element) !== 'other-products' ? element.source : [];
  });
}

function stylesInZone({ scene: { page }, zone }: Grounds) {
  const inside = page.elements.filter(
    (element) =>
      element.endRun > element.firstRun &&
      startOf(page.visible, element) >= zone.start &&
      startOf(page.visible, element) <= zone.end,
  );
  return stylesAffecting(page.sheet, inside);
}

/** Short texts that must stay as they are: the currency's settings, and the style rules that hide or strike. */
function literalsOf({ scene, settings }: Grounds, styleRules: string[]): string[] {
  const rules = styleRules.filter(
    (rule) =>
      rule.length <= MAX_RULE_CHARS &&
      /^[\s -~]+$/.test(rule) &&
      scene.page.styles.some(({ text }) => text.includes(rule)),
  );
  return [...settings, ...rules.slice(0, MAX_STYLE_RULES)];
}

/** Scripts and attributes that describe the main product. */
function dataOf({ page, products, declared }: Scene): Span[] {
  const described = products.filter(({ source }) => source !== 'microdata' && source !== 'meta');
  const ofOthers = new Set(declared.filter((product) => !products.includes(product)).map(({ span }) => span));
  const unclaimed = page.scripts.filter(
    ({ element, text }) =>
      element.attribs.type?.includes('ld+json') &&
      !ofOthers.has(element.source) &&
      /"(?:offers|price)"/.test(text),
  );
  return [...described.map(({ span }) => span), ...unclaimed.map(({ element }) => element.source)];
}
