import { memoized } from '#base/memo';
import { fold } from '#base/text';
import { contains, type Element, lastAtOrBefore, lengthOf, lineage, namePattern, namesOf, type Page, shownText, startOf, tagged } from '#reading/page';
import { ADVERT, OTHER_SELLERS, RELATED } from '../vocabulary/conditions.js';
import { SOLD_BY } from '../vocabulary/labels.js';
import { cardTest } from './cards.js';
import type { Title } from './title.js';

/** A part of the page that is not about the main product. */
export type Region = 'other-products' | 'other-sellers' | 'advert' | 'cart' | 'chrome' | 'reviews' | 'extras';

export interface Regions {
  of(element: Element): Region | null;
}

const NAMED_REGIONS: [Region, RegExp][] = [
  ['advert', namePattern('ads?', 'advert(?:s|isement|ising)?', 'sponsored', 'adsbygoogle')],
  [
    'cart',
    namePattern(
      '(?:mini|header|side|top|drawer|block|widget-shopping)-(?:cart|basket|bag)',
      '(?:cart|basket|bag)-(?:drawer|preview|dropdown|flyout|popup|summary|total|subtotal|items?|contents?|widget|sidebar)(?<!to-\\w+-\\w+)',
    ),
  ],
  [
    'other-products',
    namePattern(
      'related|recommend(?:ed|ations?)(?!-(?:retail-)?price)|recos?|up-sells?|cross-sell(?:s|ing)?|x-sell|similar|recently',
      'also-(?:bought|like|viewed)|bought-together|alternatives|accessories|complementary|best-sellers?|suggestions?',
    ),
  ],
  ['other-sellers', namePattern('(?:other|more)-(?:sellers?|offers|buying-choices)')],
  [
    'extras',
    namePattern(
      'warrant(?:y|ies)',
      '(?:protection|service|care)-plans?',
      'insurance',
      'gift-wrap(?:ping)?',
      'add-ons?',
    ),
  ],
  ['reviews', namePattern('(?:review|comment|question|answer)s?-(?:body|text|content|list|item)')],
  [
    'chrome',
    namePattern(
      'announcement(?:-bar)?',
      '(?:site|page|global|main)-footer',
      'mega-menu',
      'cookies?',
      'newsletter',
      'facets?',
      'filters',
      'refinements?',
      'price-filter',
    ),
  ],
];
const MAX_HEADING_CHARS = 80;

/** Sorts the elements around the title into regions. Nothing that holds the title or the confirmed price is set aside. */
export function findRegions(
  page: Page,
  title: Title | null,
  priceStarts: number[],
  confirmedPrice: Element | null,
): Regions {
  const { visible } = page;
  const isCard = cardTest(page, priceStarts);
  const holdsTitle = (element: Element) => !!title && contains(element, title.element);
  const headings = tagged(page, 'h1', 'h2', 'h3', 'h4').filter((element) => lengthOf(visible, element) > 0,
  );
  const headingIndexes = headings.map(({ index }) => index);
  const namedRegion = memoized((names: string) => NAMED_REGIONS.find(([, pattern]) => pattern.test(names))?.[0] ?? null);
  const captionRegion = memoized(readCaption);
  const regionOf = memoized(ownRegion);

  function readCaption(caption: Element): Region | null {
    if (lengthOf(visible, caption) > MAX_HEADING_CHARS || holdsTitle(caption)) return null;
    const words = fold(shownText(visible, caption));
    if (ADVERT.whole.test(words)) return 'advert';
    const isHeading = lineage(caption)
      .slice(0, 2)
      .some(
        (near) =>
          /^(?:h[2-6]|legend|caption|summary)$/.test(near.tagName) || /title|head/.test(namesOf(near)),
      );
    const isSellerColumn =
      [caption, caption.next as Element | null].every((cell) => cell?.tagName === 'th') &&
      SOLD_BY.whole.test(words);
    if (isSellerColumn || (isHeading && OTHER_SELLERS.within.test(words))) return 'other-sellers';
    return isHeading && RELATED.within.test(words) ? 'other-products' : null;
  }

  /** Another product is named or pictured before its price. */
  function opensWithMainPrice(box: Element): boolean {
    const first = priceStarts[lastAtOrBefore(priceStarts, (title?.end ?? 0) - 1) + 1];
    if (first === undefined || first < startOf(visible, box) || first > startOf(visible, box) + 1)
      return false;
    return !page.elements
      .slice(box.index, box.lastIndex + 1)
      .some(({ tagName }) => tagName === 'a' || tagName === 'img');
  }

  function ownRegion(element: Element): Region | null {
    const { tagName, parent } = element;
    if (tagName === 'body' || tagName === 'html' || tagName === 'main') return null;
    // Without a title, a box of more than half the page is its layout, whatever it is called.
    if (!title && lengthOf(visible, element) * 2 > visible.text.length) return null;
    const named = namedRegion(namesOf(element));
    if (named && !(/other-|extras/.test(named) && opensWithMainPrice(element))) return named;
    const isTopLevel = () =>
      !lineage(element).some((outer) => /^(?:main|article|section|form)$/.test(outer.tagName));
    const isBeforeTitle = !!title && element.index < title.element.index;
    if (
      tagName === 'nav' ||
      ((tagName === 'footer' || (tagName === 'header' && isBeforeTitle)) && isTopLevel())
    )
      return 'chrome';
    if (isCard(element)) return 'other-products';
    const opening = visible.runs[lastAtOrBefore(visible.starts, startOf(visible, element))]?.element;
    const opensBox = opening && opening !== element && contains(element, opening);
    return (
      (opensBox && captionRegion(opening)) || (parent && holdsTitle(parent) ? underHeading(element) : null)
    );
  }

  /** In flat markup, a heading governs the siblings that follow it. */
  function underHeading(element: Element): Region | null {
    const heading = headings[lastAtOrBefore(headingIndexes, element.index)];
    const followsTitle = heading && title && heading.index > title.element.index;
    return followsTitle && heading.parent === element.parent ? captionRegion(heading) : null;
  }

  return {
    of(element) {
      for (const ancestor of lineage(
        element,
        (outer) => !holdsTitle(outer) && !(confirmedPrice && contains(outer, confirmedPrice)),
      ).reverse()) {
        const region = regionOf(ancestor);
        if (region) return region;
      }
      return null;
    },
  };
}
