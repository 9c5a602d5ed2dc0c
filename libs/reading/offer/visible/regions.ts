import { memoized } from '#base/memo';
import { fold } from '#base/text';
import {
  contains,
  type Element,
  lastAtOrBefore,
  lengthOf,
  lineage,
  namePattern,
  namesOf,
  type Page,
  shownText,
  startOf,
  tagged,
} from '#reading/page';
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
  return new PageRegions(page, title, priceStarts, confirmedPrice);
}

const regionNamed = (names: string) => NAMED_REGIONS.find(([, pattern]) => pattern.test(names))?.[0] ?? null;

// Methods keep their compiled code from page to page, which closures do not.
class PageRegions implements Regions {
  readonly #priceStarts: number[];
  readonly #confirmedPrice: Element | null;
  readonly #isCard: (element: Element) => boolean;
  readonly #headings: Element[];
  readonly #headingIndexes: number[];
  readonly #namedRegion = memoized(regionNamed);
  readonly #captionRegion = memoized(this.#readCaption.bind(this));
  readonly #regionOf = memoized(this.#ownRegion.bind(this));

  constructor(
    private readonly page: Page,
    private readonly title: Title | null,
    priceStarts: number[],
    confirmedPrice: Element | null,
  ) {
    this.#priceStarts = priceStarts;
    this.#confirmedPrice = confirmedPrice;
    this.#isCard = cardTest(page, priceStarts);
    this.#headings = tagged(page, 'h1', 'h2', 'h3', 'h4').filter(
      (element) => lengthOf(page.visible, element) > 0,
    );
    this.#headingIndexes = this.#headings.map(({ index }) => index);
  }

  of(element: Element): Region | null {
    const price = this.#confirmedPrice;
    const boxes = lineage(element, (outer) => !this.#holdsTitle(outer) && !(price && contains(outer, price)));
    for (const box of boxes.reverse()) {
      const region = this.#regionOf(box);
      if (region) return region;
    }
    return null;
  }

  #holdsTitle(element: Element): boolean {
    return !!this.title && contains(element, this.title.element);
  }

  #readCaption(caption: Element): Region | null {
    const { visible } = this.page;
    if (lengthOf(visible, caption) > MAX_HEADING_CHARS || this.#holdsTitle(caption)) return null;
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
  #opensWithMainPrice(box: Element): boolean {
    const { page, title } = this;
    const { visible } = page;
    const first = this.#priceStarts[lastAtOrBefore(this.#priceStarts, (title?.end ?? 0) - 1) + 1];
    if (first === undefined || first < startOf(visible, box) || first > startOf(visible, box) + 1)
      return false;
    return !page.elements
      .slice(box.index, box.lastIndex + 1)
      .some(({ tagName }) => tagName === 'a' || tagName === 'img');
  }

  #ownRegion(element: Element): Region | null {
    const { page, title } = this;
    const { visible } = page;
    const { tagName, parent } = element;
    if (tagName === 'body' || tagName === 'html' || tagName === 'main') return null;
    // Without a title, a box of more than half the page is its layout, whatever it is called.
    if (!title && lengthOf(visible, element) * 2 > visible.text.length) return null;
    const named = this.#namedRegion(namesOf(element));
    if (named && !(/other-|extras/.test(named) && this.#opensWithMainPrice(element))) return named;
    const isTopLevel = () =>
      !lineage(element).some((outer) => /^(?:main|article|section|form)$/.test(outer.tagName));
    const isBeforeTitle = !!title && element.index < title.element.index;
    if (
      tagName === 'nav' ||
      ((tagName === 'footer' || (tagName === 'header' && isBeforeTitle)) && isTopLevel())
    )
      return 'chrome';
    if (this.#isCard(element)) return 'other-products';
    const opening = visible.runs[lastAtOrBefore(visible.starts, startOf(visible, element))]?.element;
    const opensBox = opening && opening !== element && contains(element, opening);
    return (
      (opensBox && this.#captionRegion(opening)) ||
      (parent && this.#holdsTitle(parent) ? this.#underHeading(element) : null)
    );
  }

  /** In flat markup, a heading governs the siblings that follow it. */
  #underHeading(element: Element): Region | null {
    const { title } = this;
    const heading = this.#headings[lastAtOrBefore(this.#headingIndexes, element.index)];
    const followsTitle = heading && title && heading.index > title.element.index;
    return followsTitle && heading.parent === element.parent ? this.#captionRegion(heading) : null;
  }
}
